#include "common/files.h"
#include "common/error.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>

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

void folder_remove(const char *path)
{
    nftw(path, remove_node, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool file_save(const char *path, const void *bytes, gssize size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) problem = NULL;
    return folder_make(folder, error) &&
           (g_file_set_contents(path, bytes, size, &problem) ||
            FAIL(error, ERROR_MACHINE, "cannot save %s: %s", path, problem->message));
}

char *file_inside(const char *folder, const char *path)
{
    g_autofree char *base = realpath(folder, NULL), *real = realpath(path, NULL);
    return base && real && g_str_has_prefix(real, base) && real[strlen(base)] == '/' ? g_steal_pointer(&real)
                                                                                     : NULL;
}
