/* Runs over time. Host only. Errors stay in the database until it is checked or committed.
 * Lists are new JSON arrays, the same that the service sends; docs/service.md names their members. */
#pragma once
#include "player/history/database.h"
#include "player/report/results.h"

/* How many of a test's runs its flake rate, and its mean duration, look back on. */
enum { HISTORY_RECENT_RUNS = 30, HISTORY_TIMED_RUNS = 10 };

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

/* Adds a run, inside the caller's transaction, and returns its id. Tells each test that went wrong about
 * its past, and groups the causes anew. A run that is there already is not added again. */
int64_t history_add(Database *database, Results *results);

/* Forgets the runs that started more than DAYS ago; none if DAYS is 0. */
void history_forget(Database *database, int days);

/* Both of those, in the project's history. */
bool history_record(const Config *config, Results *results, GError **error);

/* The same for equal runs and for no others. The caller frees it. */
char *run_fingerprint(const Results *results);

/* "passed", "failed", or "incomplete" if nothing failed but something could not be run. */
const char *run_verdict(const Results *results);

/* Whether TEST passed or went wrong by its own or the game's doing, and not a machine's. */
bool test_has_verdict(const TestResult *test);

/* A run's results as they were added, or NULL. */
Results *history_results(Database *database, int64_t run);

/* The newest COUNT runs that started before the run BEFORE, or of all if that is 0. */
json_t *history_runs(Database *database, int64_t before, int count);

/* The newest COUNT builds, or only the one called LABEL. */
json_t *history_builds(Database *database, const char *label, int count);

/* The tests whose names begin with PREFIX, by name. */
json_t *history_tests(Database *database, const char *prefix);

/* The one of them that is called NAME, or NULL. */
json_t *history_test(Database *database, const char *name);

/* What the test NAME did in each run, the newest first. */
json_t *history_outcomes(Database *database, const char *name);

/* The causes of the tests whose latest outcome went wrong. */
json_t *history_open_causes(Database *database);

/* From history_tests(), an object of seconds by name, as shard_keep() reads it. */
json_t *history_timings(const json_t *tests);
