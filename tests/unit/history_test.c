#include "common/files.h"
#include "player/history/schema.h"
#include "player/history/stage.h"
#include "tests/support/unit.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static Config *config;

static void remove_project(void)
{
    folder_remove(config->root);
}

static Database *open_history(void)
{
    if (!config) {
        config = config_parse(g_dir_make_tmp(NULL, NULL), "game: {command: x}", NULL);
        atexit(remove_project);
    }
    return database_open(config->history_file, NULL);
}

/* A test for each letter: p passed, k flaky, s skipped, and f or g failed in two ways. */
static Results *run_of(const char *letters, int days_ago, double seconds)
{
    Results *results = results_new();
    results->build = g_strdup_printf("b%d", days_ago);
    results->started = g_date_time_format_iso8601(g_date_time_add_days(g_date_time_new_now_utc(), -days_ago));
    for (int i = 0; letters[i]; i++) {
        TestResult *test = test_result_new();
        char letter = letters[i];
        test->name = g_strdup_printf("t%d", i);
        test->status = letter == 'p'   ? STATUS_PASSED
                       : letter == 'k' ? STATUS_FLAKY
                       : letter == 's' ? STATUS_SKIPPED
                                       : STATUS_FAILED;
        test->kind = g_strdup(letter == 'g' ? "hang" : "exit");
        test->reason = g_strdup(test->kind);
        test->attempts = letter == 'k' ? 2 : 1;
        test->wall_seconds = seconds * test->attempts;
        g_ptr_array_add(results->tests, test);
    }
    return results;
}

static Results *record(const char *letters, int days_ago, double seconds)
{
    Results *results = run_of(letters, days_ago, seconds);
    GError *error = NULL;
    ck_assert_msg(history_record(config, results, &error), "%s", error->message);
    return results;
}

#define since_of(results, index) (((TestResult *)(results)->tests->pdata[index])->since_build)

TEST(since_is_the_start_of_the_latest_stretch_with_that_cause)
{
    open_history();
    ck_assert_ptr_null(since_of(record("fffp", 9, 1), 0));
    record("pgsp", 8, 1);
    Results *results = record("ffff", 7, 1);
    ck_assert_str_eq(since_of(results, 0), "b7");
    ck_assert_str_eq(since_of(results, 1), "b7");
    ck_assert_str_eq(since_of(results, 2), "b9");
    ck_assert_contains(((CauseGroup *)results->causes->pdata[0])->summary, ", since build b9");
}

TEST(means_and_flake_rates_are_of_the_latest_runs_whenever_they_arrived)
{
    Database *database = open_history();
    for (int day = 1; day <= 12; day++)
        record(day % 4 ? "p" : "k", day, day <= HISTORY_TIMED_RUNS ? 2 : 100);
    json_t *tests = history_tests(database, "");
    ck_assert_double_eq(row_real(history_timings(tests), "t0"), 2);
    ck_assert_double_eq(row_real(json_array_get(tests, 0), "flake_rate"), 0.25);
    ck_assert_str_eq(row_text(json_array_get(tests, 0), "recent"), "pppkpppkpppk");
}

TEST(old_runs_are_forgotten_with_all_that_only_they_had)
{
    Database *database = open_history();
    record("pf", 200, 1);
    record("p", 180, 1);
    record("p", 0, 1);
    ck_assert_int_eq(json_array_size(history_runs(database, 0, 10)), 2);
    ck_assert_int_eq(json_array_size(history_tests(database, "")), 1);
    ck_assert_ptr_null(history_results(database, 1));
    ck_assert_str_eq(history_results(database, 2)->build, "b180");
}

TEST(a_build_stays_failed_and_an_unfinished_one_has_not_passed)
{
    Database *database = open_history();
    record("f", 2, 1);
    record("p", 2, 2);
    Results *unfinished = run_of("ps", 1, 1);
    unfinished->stopped = "interrupted";
    ck_assert(history_record(config, unfinished, NULL));
    json_t *builds = history_builds(database, NULL, 10);
    ck_assert_str_eq(row_text(json_array_get(builds, 0), "verdict"), "incomplete");
    ck_assert_str_eq(row_text(json_array_get(builds, 1), "verdict"), "failed");
}

TEST(of_runs_that_start_together_the_last_one_added_decides)
{
    Database *database = open_history();
    Results *unfinished = run_of("ps", 1, 1), *whole = run_of("pp", 1, 1);
    unfinished->stopped = "interrupted";
    whole->started = unfinished->started;
    ck_assert(history_record(config, unfinished, NULL) && history_record(config, whole, NULL));
    json_t *build = json_array_get(history_builds(database, NULL, 10), 0);
    ck_assert_str_eq(row_text(build, "verdict"), "passed");
    ck_assert_int_eq(row_integer(build, "run"), 2);
    ck_assert_int_eq(row_integer(build, "runs"), 2);
}

TEST(the_first_version_is_migrated_with_its_runs)
{
    database_close(open_history());
    unlink(config->history_file);
    sqlite3 *old;
    sqlite3_open(config->history_file, &old);
    sqlite3_exec(old, schema_migrations[0], NULL, NULL, NULL);
    sqlite3_exec(old,
                 "PRAGMA user_version = 1; PRAGMA application_id = 0x52744b65;"
                 "INSERT INTO runs VALUES (1, 'x', 'old', 0, 1, 'passed', 1, 1, 0, 0, 0)",
                 NULL, NULL, NULL);
    ck_assert_str_eq(row_text(json_array_get(history_runs(open_history(), 0, 1), 0), "build"), "old");
}

static void assert_sound_with_one_run(void)
{
    Database *database = open_history();
    ck_assert_str_eq(row_text(database_row(database, "PRAGMA integrity_check", ""), "integrity_check"), "ok");
    ck_assert_int_eq(json_array_size(history_runs(database, 0, 10)), 1);
    ck_assert_int_eq(json_array_size(history_tests(database, "")), 1);
}

TEST(a_kill_in_the_midst_of_a_write_leaves_the_history_as_it_was)
{
    database_close(open_history());
    record("p", 1, 1);
    if (fork() == 0) {
        Database *database = open_history();
        /* So that pages reach the file before the commit. */
        database_run(database, "PRAGMA cache_size = 2", "");
        database_begin(database);
        history_add(database, run_of(g_strnfill(2000, 'p'), 0, 1));
        raise(SIGKILL);
    }
    wait(NULL);
    assert_sound_with_one_run();
}

TEST(a_disk_that_takes_no_more_leaves_the_history_as_it_was)
{
    database_close(open_history());
    record("p", 1, 1);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){80 << 10, RLIM_INFINITY});
    GError *error = NULL;
    bool recorded = history_record(config, run_of(g_strnfill(2000, 'p'), 0, 1), &error);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY});
    ck_assert(!recorded);
    ck_assert_contains(error->message, "disk");
    assert_sound_with_one_run();
}

TEST(a_stage_is_written_into_any_header_and_nothing_else_changes)
{
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf-- a\r\ntest \"A\" -- b\r\n",
         "\xef\xbb\xbf-- a\r\ntest(\"A\", { stage = \"core\" }) -- b\r\n"},
        {"test('A')", "test('A', { stage = \"core\" })"},
        {"test('A', {})", "test('A', { stage = \"core\" })"},
        {"test('A', {seed=1})", "test('A', {stage = \"core\", seed=1})"},
        {"test('A', {\n  seed = 1,\n})", "test('A', {\n  stage = \"core\",\n  seed = 1,\n})"},
        {"test('A', { seed = 1, stage = 'staging' })", "test('A', { seed = 1, stage = \"core\" })"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ck_assert_str_eq(stage_rewrite(cases[i][0], "core", NULL), cases[i][1]);
    ck_assert_ptr_null(stage_rewrite("test('A', options)", "core", NULL));
}
