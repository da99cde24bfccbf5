/* Replays scripts against tests/programs/puppet.c, in a scratch project that ends with the test. */
#pragma once
#include "player/replay.h"
#include "tests/support/unit.h"

/* What the next replays use. A test may change them first. */
extern ReplayOptions stage_options;
extern const char *stage_yaml;   /* added to retake.yaml */
extern const char *stage_header; /* the header's options */

/* Writes a file of the project, such as "tests/t.files/a.png", and returns its path. */
const char *stage_file(const char *name, const char *contents);
const Config *stage_config(void);

/* Replays BODY as tests/t.lua, from line 2 on, below the header. The puppet gets ORDERS, which are separated
 * by semicolons. The result lasts until the next replay. */
const Replay *stage_run(const char *orders, const char *body);

/* Replays SOURCE, which has a header of its own. */
const Replay *stage_replay(const char *source, const char *orders);

/* Why SOURCE cannot be loaded as tests/t.lua, or NULL. */
const char *stage_load_error(const char *source);

#define ck_assert_passes(run)                                                      \
    do {                                                                           \
        const Replay *passed = (run);                                              \
        ck_assert_msg(passed->status == STATUS_PASSED, "%.3000s", passed->reason); \
    } while (0)

/* Asserts that RUN went wrong for CAUSE at LINE, with WORDS in its reason. */
#define ck_assert_fails(run, wanted_cause, wanted_line, words)                                           \
    do {                                                                                                 \
        const Replay *failed = (run);                                                                    \
        ck_assert_contains(failed->reason, words);                                                       \
        ck_assert_msg(failed->cause == (wanted_cause) && failed->line == (wanted_line), "cause %d: %s",  \
                      failed->cause, failed->reason);                                                    \
        ck_assert_int_eq(failed->status, (wanted_cause) == CAUSE_SCRIPT ? STATUS_ERROR : STATUS_FAILED); \
    } while (0)
