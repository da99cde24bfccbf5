/* What a run of many tests found: plain data, the same in memory and in results.json. Host only.
 * Each record owns all that it points to. A text may be NULL; a list never is. Paths of attachments are
 * relative to the report's folder. docs/nightly.md describes the JSON. */
#pragma once
#include "common/json_file.h"
#include "player/replay.h"

#define RESULTS_FILE "results.json"
enum { RESULTS_VERSION = 1, STATUS_COUNT = STATUS_ERROR + 1 };

/* Kinds of trouble that are not a replay's Cause. */
#define KIND_START "start"     /* the game could not be started as configured */
#define KIND_MACHINE "machine" /* Retake or the machine failed */
#define KIND_NOT_RUN "not_run" /* the run stopped first */
#define KIND_DEPENDENCY "dependency"
#define KIND_MISSING "missing" /* from a merge */

#define STAGE_STAGING "staging" /* a failure there fails no build */
#define STAGE_CORE "core"
#define STAGE_BLOCKER "blocker"

typedef struct StepResult {
    int line;
    char *action;
    double begin_seconds, end_seconds;
    bool passed;
    char *picture;
} StepResult;

/* A check that did not hold. */
typedef struct Difference {
    int line;
    char *subject, *expected, *actual, *before;
    char *picture;
} Difference;

typedef struct Attachments {
    char *screenshot, *video, *log, *state, *backtrace;
} Attachments;

typedef struct TestResult {
    char *name, *file, *title, *owner;
    GPtrArray *tags; /* char * */
    Status status;
    int attempts, failed_attempts;
    double game_seconds, wall_seconds; /* of all attempts */
    int64_t seed;                      /* of the first failure, else of the first attempt */
    char *known_bug;                   /* a ticket that excuses a failure */
    char *stage;                       /* one of the STAGE_ names */
    GPtrArray *notes;                  /* char *: for whoever reads the report */

    /* About the first failure. */
    char *kind; /* a Cause's name, or one of the KIND_ names */
    char *reason;
    int line, step;
    char *backtrace;
    char *reproduce;        /* a shell command */
    GPtrArray *steps;       /* StepResult */
    GPtrArray *differences; /* Difference */
    Attachments attachments;

    /* From the history, if it went wrong and has run before. Times are ISO 8601. */
    char *since, *since_build; /* the first of its latest runs with this cause */
    char *last_pass;
    int recent_runs, recent_flaky;
} TestResult;

/* Tests that failed for one reason. */
typedef struct CauseGroup {
    char *id; /* the same for the same cause in any run */
    char *summary;
    GPtrArray *tests; /* char *: their names */
} CauseGroup;

/* One screen that an exploration reached. */
typedef struct ScreenResult {
    char *name, *picture;
    int moves;           /* that were made on it */
    bool is_untested;    /* no test of the project gets there */
    GPtrArray *leads_to; /* char *: the names of others */
} ScreenResult;

typedef struct Results {
    char *project; /* its folder's name */
    char *build;   /* the label */
    char *started; /* ISO 8601, UTC */
    double wall_seconds;
    char *stopped;       /* why some tests did not run; NULL if all did */
    char *shard;         /* "I/N" */
    GPtrArray *selected; /* char *: in a shard, the names of the tests of all shards */
    GPtrArray *tests;    /* TestResult */
    GPtrArray *causes;   /* CauseGroup, the most urgent first */

    /* Of an exploration, whose tests are its findings. */
    int actions;
    GPtrArray *screens;  /* ScreenResult, the start first */
    GPtrArray *warnings; /* char * */
} Results;

/* An empty record; free it with g_ptr_array_unref() of the list that it is added to. */
StepResult *step_result_new(void);
Difference *difference_new(void);
CauseGroup *cause_group_new(void);
ScreenResult *screen_result_new(void);

TestResult *test_result_new(void);
void test_result_free(TestResult *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestResult, test_result_free)

Results *results_new(void);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

json_t *results_to_json(const Results *results);

/* The text of that JSON, with a line for each test. */
GString *results_dump(const Results *results);

/* Returns NULL and sets ERROR for JSON that is no results.json, or a newer one. */
Results *results_from_json(const json_t *json, GError **error);

/* PATH is a results.json or its folder. */
Results *results_load(const char *path, GError **error);

const char *status_name(Status status);
const char *cause_name(Cause cause);

/* Failed, flaky or broken, whether or not a known bug or staging excuses it. */
bool test_went_wrong(const TestResult *test);

/* The same, and not excused. */
bool test_fails_build(const TestResult *test);

/* It went wrong, and only its stage excuses that. */
bool test_failed_in_staging(const TestResult *test);

/* The step with that NUMBER, from 1, or NULL. */
StepResult *test_step(const TestResult *test, int number);

/* A char ** for each path of a file that TEST has, pictures of steps and differences included. */
GPtrArray *test_attachment_paths(TestResult *test);

/* What the reports count: each test is in exactly one of these. */
typedef struct Tally {
    int by_status[STATUS_COUNT];
    int known_bugs, staging; /* went wrong, and are excused */
} Tally;

Tally results_tally(const Results *results);

/* 0, or an ErrorCode. A run that was cut short never gives 0. */
int results_exit_status(const Results *results);
