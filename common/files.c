#include "common/files.h"
#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_OPEN_FOLDERS = 16 };

bool folder_make(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           FAIL(error, ERROR_MACHINE, "cannot make the folder %s: %s", path, g_strerror(errno));
}

static int remove_node(const char *path, const struct stat *status, int type, struct FTW *place)
{
    remove(path);
    return 0;
}

static int unlock_folder(const char *path, const struct stat *status, int type, struct FTW *place)
{
    if (type == FTW_D || type == FTW_DNR)
        chmod(path, S_IRWXU);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_node, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    /* What is left may be in a folder that a game made read-only. */
    if (nftw(path, unlock_folder, MAX_OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT) == 0)
        nftw(path, remove_node, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* GLib's temporary file has a name while it is written and synced, so a kill would leave it for good. */
static bool replace_from_nameless(const char *folder, const char *path, const void *bytes, size_t size,
                                  int mode)
{
    int file = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (file < 0)
        return false;
    g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", file);
    g_autofree char *named = g_strdup_printf("%s.%d", path, gettid());
    bool is_named = write(file, bytes, size) == (ssize_t)size &&
                    (access(path, F_OK) != 0 || fsync(file) == 0) &&
                    linkat(AT_FDCWD, handle, AT_FDCWD, named, AT_SYMLINK_FOLLOW) == 0;
    bool is_in_place = is_named && rename(named, path) == 0;
    if (is_named && !is_in_place)
        unlink(named);
    close(file);
    return is_in_place;
}

bool file_save_with_mode(const char *path, const void *bytes, gssize size, int mode, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) problem = NULL;
    /* NFS has no nameless files, and it is GLib that says what went wrong. */
    return folder_make(folder, error) &&
           (replace_from_nameless(folder, path, bytes, size < 0 ? strlen(bytes) : (size_t)size, mode) ||
            g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, mode, &problem) ||
            FAIL(error, ERROR_MACHINE, "cannot save %s: %s", path, problem->message));
}

bool file_save(const char *path, const void *bytes, gssize size, GError **error)
{
    return file_save_with_mode(path, bytes, size, 0666, error);
}

char *file_inside(const char *folder, const char *path)
{
    g_autofree char *base = realpath(folder, NULL), *real = realpath(path, NULL);
    return base && real && g_str_has_prefix(real, base) && real[strlen(base)] == '/' ? g_steal_pointer(&real)
                                                                                     : NULL;
}
