/* Reading the history. */
#include "player/history/history.h"
#include "player/history/schema.h"

#include <zlib.h>

/* A test that was deleted or renamed stops running, and its cause must not stay open for ever. */
enum { OPEN_DAYS = 7 };

Results *history_results(Database *database, int64_t run)
{
    uLongf size = database_run(database, "SELECT size FROM reports WHERE run = ?", "l", run);
    g_autoptr(GBytes) deflated =
        database_blob(database, "SELECT deflated_json FROM reports WHERE run = ?", "l", run);
    g_autofree char *text = g_try_malloc(size);
    if (!deflated || !text ||
        uncompress((Bytef *)text, &size, g_bytes_get_data(deflated, NULL), g_bytes_get_size(deflated)) !=
            Z_OK)
        return NULL;
    g_autoptr(json_t) json = json_loadb(text, size, 0, NULL);
    return results_from_json(json, NULL);
}

json_t *history_runs(Database *database, int64_t before, int count)
{
    return database_rows(database,
                         "SELECT id, build, revision, started, wall_seconds, verdict, tests, passed, failed,"
                         " flaky, causes FROM runs"
                         " WHERE ?1 = 0 OR (started, id) < (SELECT started, id FROM runs WHERE id = ?1)"
                         " ORDER BY started DESC, id DESC LIMIT ?2",
                         "li", before, count);
}

json_t *history_builds(Database *database, const char *label, int count)
{
    return database_rows(database,
                         "SELECT * FROM builds WHERE ?1 ISNULL OR build = ?1"
                         " ORDER BY started DESC, run DESC LIMIT ?2",
                         "si", label, count);
}

#define OF_TEST " FROM outcomes WHERE test = tests.id"
#define TESTS_WITH_LATEST                                              \
    " FROM tests CROSS JOIN outcomes latest ON latest.test = tests.id" \
    " AND (latest.started, latest.run) = (SELECT started, run" OF_TEST NEWEST_FIRST " LIMIT 1)"
#define AFTER_LAST_TROUBLE                                                                                 \
    " AND started > coalesce((SELECT started" OF_TEST " AND status != 'passed'" NEWEST_FIRST " LIMIT 1), " \
    "-1)"

static json_t *tests_between(Database *database, const char *first, const char *last)
{
    /* clang-format off */
    return database_rows(database,
        "SELECT name, owner, stage, latest.status, latest.run, latest.started AS last_run,"
        " latest.since, latest.since_build,"
        " (SELECT started" OF_TEST " AND status = 'passed'" NEWEST_FIRST " LIMIT 1) AS last_pass,"
        " (SELECT round(avg(seconds), 4)"
        "  FROM (SELECT seconds" OF_TEST " AND seconds NOTNULL" NEWEST_FIRST " LIMIT ?2)) AS mean_seconds,"
        " (SELECT round(avg(status = 'flaky'), 4)"
        "  FROM (SELECT status" OF_TEST NEWEST_FIRST " LIMIT ?3)) AS flake_rate,"
        " (SELECT group_concat(iif(status = 'flaky', 'k', substr(status, 1, 1)), '')"
        "  FROM (SELECT status" OF_TEST NEWEST_FIRST " LIMIT ?3)) AS recent,"
        " iif(stage = 'staging', (SELECT min(started)" OF_TEST AFTER_LAST_TROUBLE "), NULL) AS stable_since,"
        " iif(stage = 'staging', (SELECT count(*)" OF_TEST AFTER_LAST_TROUBLE "), NULL) AS stable_runs"
        TESTS_WITH_LATEST " WHERE name BETWEEN ?1 AND ?4 ORDER BY name",
        "siis", first, HISTORY_TIMED_RUNS, HISTORY_RECENT_RUNS, last);
    /* clang-format on */
}

json_t *history_tests(Database *database, const char *prefix)
{
    g_autofree char *last = g_strconcat(prefix, "\U0010ffff", NULL);
    return tests_between(database, prefix, last);
}

json_t *history_test(Database *database, const char *name)
{
    g_autoptr(json_t) tests = tests_between(database, name, name);
    return json_incref(json_array_get(tests, 0));
}

json_t *history_outcomes(Database *database, const char *name)
{
    return database_rows(
        database,
        "SELECT run, build, runs.started, status, seconds,"
        " substr(summary, 1, instr(summary || ', since build ', ', since build ') - 1) AS cause FROM outcomes"
        " JOIN runs ON runs.id = run LEFT JOIN causes ON causes.id = cause"
        " WHERE test = (SELECT id FROM tests WHERE name = ?) ORDER BY 3 DESC, 1 DESC",
        "s", name);
}

json_t *history_open_causes(Database *database)
{
    return database_rows(
        database,
        "SELECT causes.id, summary, count(*) AS tests, sum(stage IS 'staging') AS staging,"
        " min(name) AS example, min(since) AS since, max(run) AS run, url AS ticket" TESTS_WITH_LATEST
        " JOIN causes ON causes.id = latest.cause LEFT JOIN tickets ON tickets.cause = causes.id"
        " WHERE latest.started > (SELECT max(started) FROM runs) - ?"
        " GROUP BY causes.id ORDER BY staging = count(*), count(*) DESC, summary",
        "i", OPEN_DAYS * SECONDS_PER_DAY);
}

json_t *history_timings(const json_t *tests)
{
    json_t *timings = json_object();
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        json_t *seconds = json_object_get(test, "mean_seconds");
        if (json_is_number(seconds))
            json_object_set(timings, row_text(test, "name"), seconds);
    }
    return timings;
}
