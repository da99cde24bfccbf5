/* Running a plan's tests side by side, into a report. Host only. */
#pragma once
#include "player/report/results.h"
#include "player/suite/plan.h"

/* Called on the thread of suite_run(): as each test gets its result, before any video is made; and for each
 * note that making the video adds. */
typedef void ResultHandler(const TestResult *test, void *user);
typedef void NoteHandler(const TestResult *test, const char *note, void *user);

typedef struct SuiteOptions {
    const char *out;       /* the report's folder */
    const char *game;      /* a folder with another build of the programs, or NULL */
    const char *label;     /* of the build, or NULL */
    bool game_was_fetched; /* so that the label alone finds it again */
    int jobs, repeat;      /* at least 1 */
    uint64_t seed;
    bool seed_is_forced; /* over a header's own */
    bool vary_seed;      /* each repetition takes the next seed, unless the test's comes from its header */
    bool watch, no_shortcuts, no_video, fail_fast;
    const Secrets *secrets;   /* as in ReplayOptions */
    ResultHandler *on_result; /* may be NULL */
    NoteHandler *on_note;     /* may be NULL */
    void *user;
    MarkHandler *on_mark; /* of each attempt, on its thread; may be NULL */
    void *mark_user;
} SuiteOptions;

/* Every test of PLAN gets a result, even after session_interrupt_all(). From the start on, the folder
 * holds a valid report, which calls itself unfinished until it is. Returns NULL and sets ERROR if the
 * report cannot be written. */
Results *suite_run(const Config *config, const Plan *plan, const SuiteOptions *options, GError **error);
