#include "common/work_folder.h"

#include "common/error.h"
#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPLATE "retake-work-XXXXXX"
#define PATTERN "retake-work-??????"

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_abandoned(const char *path)
{
    int lock = open_folder(path);
    if (lock < 0)
        return;
    struct stat status;
    if (fstat(lock, &status) == 0 && status.st_uid == geteuid() && flock(lock, LOCK_EX | LOCK_NB) == 0)
        folder_remove(path);
    close(lock);
}

static void *sweep(void *unused)
{
    g_autoptr(GDir) temporary = g_dir_open(g_get_tmp_dir(), 0, NULL);
    for (const char *name; temporary && (name = g_dir_read_name(temporary));) {
        if (!g_pattern_match_simple(PATTERN, name))
            continue;
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
        remove_if_abandoned(path);
    }
    return NULL;
}

WorkFolder *work_folder_new(GError **error)
{
    static GOnce swept = G_ONCE_INIT;
    g_once(&swept, sweep, NULL);
    /* Another process's sweep can take the folder before it is locked. */
    for (;;) {
        g_autofree char *made = g_dir_make_tmp(TEMPLATE, error);
        if (!made)
            return NULL;
        char *path = g_canonicalize_filename(made, NULL);
        g_autoptr(WorkFolder) folder = g_memdup2(&(WorkFolder){path, open_folder(path)}, sizeof(WorkFolder));
        if (folder->lock < 0 && errno != ENOENT) {
            g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "cannot open %s: %s", path, g_strerror(errno));
            return NULL;
        }
        flock(folder->lock, LOCK_SH);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
}

void work_folder_free(WorkFolder *folder)
{
    folder_remove(folder->path);
    close(folder->lock);
    g_free(folder->path);
    g_free(folder);
}
