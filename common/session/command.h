/* What exactly to run for a configured program. Host only. */
#pragma once
#include "common/config.h"

typedef struct Command {
    char *program; /* absolute */
    char **argv;
    char *cwd;
    bool from_build; /* some of it was found in the other build */
} Command;

/* Finds PROGRAM's files, in BUILD first unless it is NULL, and fills in {port}. EXTRA_ARGS may be NULL.
 * Fails, naming the configuration's line, if there is nothing there that Retake could run. */
bool command_resolve(Command *command, const Config *config, const ProgramConfig *program,
                     char *const *extra_args, const char *build, int port, GError **error);
void command_clear(Command *command);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Command, command_clear)
