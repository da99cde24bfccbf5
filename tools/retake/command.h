/* A subcommand of `retake`. Each is a file that defines NAME_command, and a row of commands.def. */
#pragma once
#include "common/config.h"
#include "common/error.h"

typedef struct Command {
    const char *name;
    const char *operands;        /* for --help, such as "[NAME|PATH…]" */
    const char *summary;         /* one line */
    const char *details;         /* ends --help: examples; may be NULL */
    const GOptionEntry *options; /* may be NULL */
    int min_operands, max_operands;
    /* OPERANDS is NULL-terminated. Returns the exit status, unless it sets ERROR, which is then printed
     * and decides the status. */
    int (*run)(char **operands, GError **error);
} Command;

enum { ANY_NUMBER = G_MAXINT };

#define COMMAND(name) extern const Command name##_command;
#include "tools/retake/commands.def"
#undef COMMAND

/* All of them, then NULL. */
extern const Command *const commands[];

/* Of a number whose option was not given. */
enum { UNSET = G_MININT };

/* Checks the value of --jobs, which may be UNSET. */
bool check_jobs_option(int jobs, GError **error);

/* Checks the value of --game, which may be NULL. */
bool check_game_option(const char *folder, GError **error);

#define RETAKE_SUMMARY "records a play-through of an SDL2 game, and replays it as a test"
#define RETAKE_STATUSES                                                            \
    "0 all is well; 1 a test failed or was flaky; 2 bad usage, configuration or\n" \
    "script; 3 Retake or the machine failed.\n"
