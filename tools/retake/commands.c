#include "tools/retake/command.h"

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "tools/retake/commands.def"
#undef COMMAND
    NULL,
};

bool check_game_option(const char *folder, GError **error)
{
    if (!folder || g_file_test(folder, G_FILE_TEST_IS_DIR))
        return true;
    return FAIL(error, ERROR_USAGE, "--game %s: %s", folder,
                g_file_test(folder, G_FILE_TEST_EXISTS)
                    ? "that is a file; give the folder that holds the build"
                    : "there is no such folder");
}
