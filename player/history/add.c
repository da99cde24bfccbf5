/* Writing to the history. */
#include "common/sorting.h"
#include "player/history/history.h"
#include "player/history/schema.h"
#include "player/report/causes.h"

#include <math.h>
#include <zlib.h>

typedef struct Adding {
    Database *database;
    const Results *results;
    int64_t run, started;
    GHashTable *cause_of; /* a test's name -> the id of its cause */
} Adding;

/* Sorted, since a copy of a report may have its tests in another order. */
char *run_fingerprint(const Results *results)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(lines, g_strdup_printf("%s %s %lld", results->build ?: "", results->started ?: "",
                                           llround(results->wall_seconds * 1e6)));
    for (guint i = 0; i < results->tests->len; i++) {
        const TestResult *test = results->tests->pdata[i];
        g_ptr_array_add(lines, g_strdup_printf("%s %d %lld", test->name, test->status,
                                               llround(test->wall_seconds * 1e6)));
    }
    g_ptr_array_sort(lines, compare_strings);
    g_ptr_array_add(lines, NULL);
    g_autofree char *facts = g_strjoinv("\n", (char **)lines->pdata);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts, -1);
}

bool test_has_verdict(const TestResult *test)
{
    return test->status != STATUS_SKIPPED && g_strcmp0(test->kind, KIND_MACHINE) != 0 &&
           g_strcmp0(test->kind, KIND_MISSING) != 0;
}

const char *run_verdict(const Results *results)
{
    for (guint i = 0; i < results->tests->len; i++)
        if (test_has_verdict(results->tests->pdata[i]) && test_fails_build(results->tests->pdata[i]))
            return "failed";
    return results_exit_status(results) || !results->tests->len ? "incomplete" : "passed";
}

/* A machine whose clock is ahead must not keep its run the latest. */
static int64_t start_of(const Results *results)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) started = g_date_time_new_from_iso8601(results->started ?: "", utc);
    return started ? MIN(g_date_time_to_unix(started), time(NULL)) : time(NULL);
}

static void set_text(char **field, const json_t *row, const char *column)
{
    g_free(*field);
    *field = g_strdup(row_text(row, column));
}

/* The outcomes of the test ?1 before the run ?3, which started at ?2. */
#define EARLIER "FROM outcomes WHERE test = ?1 AND (started, run) < (?2, ?3)"

static void tell_past(const Adding *adding, int64_t id, TestResult *test)
{
    g_autoptr(json_t) past = database_row(
        adding->database,
        "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', since, 'unixepoch') AS since, since_build,"
        " (SELECT strftime('%Y-%m-%dT%H:%M:%SZ', started, 'unixepoch') " EARLIER
        "  AND status = 'passed'" NEWEST_FIRST " LIMIT 1) AS last_pass, runs, flaky"
        " FROM outcomes, (SELECT count(*) AS runs, sum(status = 'flaky') AS flaky FROM (SELECT status"
        "  FROM outcomes WHERE test = ?1 AND (started, run) <= (?2, ?3)" NEWEST_FIRST " LIMIT ?4))"
        /* Of a test that was never seen before, nothing is known. */
        " WHERE test = ?1 AND started = ?2 AND run = ?3 AND runs > 1",
        "llli", id, adding->started, adding->run, HISTORY_RECENT_RUNS);
    set_text(&test->since, past, "since");
    set_text(&test->since_build, past, "since_build");
    set_text(&test->last_pass, past, "last_pass");
    test->recent_runs = (int)row_integer(past, "runs");
    test->recent_flaky = (int)row_integer(past, "flaky");
}

static void add_outcome(const Adding *adding, TestResult *test)
{
    int64_t id = database_run(adding->database,
                              "INSERT INTO tests (name, owner, stage) VALUES (?, ?, ?) ON CONFLICT (name)"
                              " DO UPDATE SET owner = excluded.owner, stage = excluded.stage RETURNING id",
                              "sss", test->name, test->owner, test->stage);
    const char *cause = g_hash_table_lookup(adding->cause_of, test->name);
    g_autoptr(json_t) previous =
        cause ? database_row(adding->database,
                             "SELECT cause, since, since_build " EARLIER NEWEST_FIRST " LIMIT 1", "lll", id,
                             adding->started, adding->run)
              : NULL;
    bool goes_on = cause && g_strcmp0(cause, row_text(previous, "cause")) == 0;
    const char *since_build = (goes_on ? row_text(previous, "since_build") : NULL) ?: adding->results->build;
    database_run(adding->database,
                 "INSERT OR IGNORE INTO outcomes VALUES (?1, ?2, ?3, ?4, ?5 / nullif(?6, 0), ?7,"
                 " iif(?7 NOTNULL, ?8, NULL), iif(?7 NOTNULL, ?9, NULL))",
                 "lllsfisls", id, adding->started, adding->run, status_name(test->status), test->wall_seconds,
                 test->attempts, cause, goes_on ? row_integer(previous, "since") : adding->started,
                 since_build);
    if (cause)
        tell_past(adding, id, test);
}

static void add_outcomes(Adding adding)
{
    const Results *results = adding.results;
    g_autoptr(GHashTable) cause_of = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->causes->len; i++) {
        const CauseGroup *cause = results->causes->pdata[i];
        for (guint j = 0; j < cause->tests->len; j++)
            g_hash_table_insert(cause_of, cause->tests->pdata[j], cause->id);
    }
    adding.cause_of = cause_of;
    for (guint i = 0; i < results->tests->len; i++)
        if (test_has_verdict(results->tests->pdata[i]))
            add_outcome(&adding, results->tests->pdata[i]);
}

static void add_report(const Adding *adding)
{
    g_autoptr(GString) text = results_dump(adding->results);
    uLongf size = compressBound(text->len);
    Bytef *deflated = g_malloc(size);
    compress(deflated, &size, (const Bytef *)text->str, text->len);
    g_autoptr(GBytes) bytes = g_bytes_new_take(deflated, size);
    database_run(adding->database, "INSERT OR IGNORE INTO reports VALUES (?, ?, ?)", "llb", adding->run,
                 (int64_t)text->len, bytes);
    for (guint i = 0; i < adding->results->causes->len; i++) {
        const CauseGroup *cause = adding->results->causes->pdata[i];
        database_run(adding->database,
                     "INSERT INTO causes VALUES (?1, ?2, ?3) ON CONFLICT (id)"
                     " DO UPDATE SET summary = ?2, last_seen = ?3 WHERE last_seen <= ?3",
                     "ssl", cause->id, cause->summary, adding->started);
    }
}

static int64_t add_run(const Adding *adding, const char *fingerprint)
{
    const Results *results = adding->results;
    const Tally tally = results_tally(results);
    const int *counts = tally.by_status;
    return database_run(adding->database,
                        "INSERT INTO runs (fingerprint, build, started, wall_seconds, verdict, tests, passed,"
                        " failed, flaky, causes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                        "sslfsiiiii", fingerprint, results->build, adding->started, results->wall_seconds,
                        run_verdict(results), results->tests->len, counts[STATUS_PASSED],
                        counts[STATUS_FAILED] + counts[STATUS_ERROR], counts[STATUS_FLAKY],
                        results->causes->len);
}

int64_t history_add(Database *database, Results *results)
{
    g_autofree char *fingerprint = run_fingerprint(results);
    g_autoptr(json_t) known =
        database_row(database, "SELECT id, started FROM runs WHERE fingerprint = ?", "s", fingerprint);
    causes_group(results);
    Adding adding = {database, results, .started = known ? row_integer(known, "started") : start_of(results)};
    adding.run = known ? row_integer(known, "id") : add_run(&adding, fingerprint);
    add_outcomes(adding);
    causes_group(results);
    add_report(&adding);
    return adding.run;
}

void history_forget(Database *database, int days)
{
    int64_t oldest = time(NULL) - (int64_t)days * SECONDS_PER_DAY;
    if (!days || !database_run(database, "DELETE FROM runs WHERE started < ? RETURNING id", "l", oldest))
        return;
    database_run(database, "DELETE FROM outcomes WHERE test IN (SELECT id FROM tests) AND started < ?", "l",
                 oldest);
    database_run(database, "DELETE FROM tests WHERE NOT EXISTS (SELECT 1 FROM outcomes WHERE test = id)", "");
    database_run(database, "DELETE FROM causes WHERE last_seen < ?", "l", oldest);
}

bool history_record(const Config *config, Results *results, GError **error)
{
    g_autoptr(Database) database = database_open(config->history_file, error);
    if (!database)
        return false;
    database_begin(database);
    history_forget(database, config->history_days);
    history_add(database, results);
    return database_commit(database, error);
}
