#include "tools/retake/command.h"

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "tools/retake/commands.def"
#undef COMMAND
    NULL,
};

bool check_jobs_option(int jobs, GError **error)
{
    enum { MAX_JOBS = 1024 };
    return jobs == UNSET || (jobs >= 1 && jobs <= MAX_JOBS) ||
           FAIL(error, ERROR_USAGE, "--jobs must be from 1 to %d", MAX_JOBS);
}

bool check_game_option(const char *folder, GError **error)
{
    if (!folder || g_file_test(folder, G_FILE_TEST_IS_DIR))
        return true;
    return FAIL(error, ERROR_USAGE, "--game %s: %s", folder,
                g_file_test(folder, G_FILE_TEST_EXISTS)
                    ? "that is a file; give the folder that holds the build"
                    : "there is no such folder");
}
