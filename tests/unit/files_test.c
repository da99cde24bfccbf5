#include "common/files.h"
#include "common/work_folder.h"
#include "tests/support/unit.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A write past the limit on the size of files ends the process. */
static void die_while_saving(const char *path)
{
    pid_t saver = fork();
    if (saver == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
        _exit(file_save(path, "new", -1, NULL));
    }
    int status;
    ck_assert(waitpid(saver, &status, 0) == saver && WIFSIGNALED(status));
}

TEST(a_kill_while_saving_leaves_the_old_file_and_no_other)
{
    g_autoptr(WorkFolder) folder = work_folder_new(NULL);
    g_autofree char *path = g_build_filename(folder->path, "script.lua", NULL), *text = NULL;
    ck_assert(file_save(path, "old", -1, NULL));
    die_while_saving(path);
    ck_assert(g_file_get_contents(path, &text, NULL, NULL));
    ck_assert_str_eq(text, "old");
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    ck_assert_str_eq(g_dir_read_name(listing), "script.lua");
    ck_assert_ptr_null(g_dir_read_name(listing));
}

TEST(a_read_only_folder_is_removed)
{
    enum { NOBODY = 65534 };
    /* Root may write anywhere. It stays root in a namespace that has no other user. */
    ck_assert(setuid(NOBODY) == 0 || errno == EPERM || errno == EINVAL);
    char folder[] = "/tmp/retake-files-XXXXXX";
    g_autofree char *saves = g_build_filename(g_mkdtemp(folder), "saves", NULL);
    g_autofree char *slot = g_build_filename(saves, "slot", NULL);
    ck_assert(file_save(slot, "", -1, NULL) && chmod(saves, 0555) == 0);
    folder_remove(folder);
    ck_assert(!g_file_test(folder, G_FILE_TEST_EXISTS));
}
