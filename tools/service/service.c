#include "tools/service/service.h"
#include "common/error.h"
#include "common/files.h"
#include "common/libraries.h"
#include "player/report/report-resources.h"
#include "player/report/report.h"
#include "tools/service/announce.h"
#include "tools/service/dashboard-resources.h"

enum {
    MAX_RUN_BYTES = 128 << 20,
    MAX_FILE_BYTES = 64 << 20,
    DEFAULT_COUNT = 100,
    MAX_COUNT = 1000,
    LONGEST_LABEL = 200
};

/* A request, with a connection of its own to the history. */
typedef struct Visit {
    HttpRequest *request;
    const Service *service;
    Database *database;
} Visit;

/* Defines the HttpHandler NAME, which sends what the function body that follows returns. That is NULL with
 * ERROR set, or NULL alone for 404. */
#define JSON_HANDLER(name)                                                \
    static json_t *name##_json(const Visit *visit, GError **error);       \
    static bool name(HttpRequest *request, void *service, GError **error) \
    {                                                                     \
        return send_json(request, service, name##_json, error);           \
    }                                                                     \
    static json_t *name##_json(const Visit *visit, GError **error)

static bool send_json(HttpRequest *request, const Service *service, json_t *(*make)(const Visit *, GError **),
                      GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(Database) database = database_open(service->config->history_file, &problem);
    if (!database)
        return HTTP_FAIL(error, MHD_HTTP_INTERNAL_SERVER_ERROR, "%s", problem->message);
    g_autoptr(json_t) json = make(&(Visit){request, service, database}, error);
    if (*error || !database_check(database, error))
        return false;
    return json ? http_reply_json(request, MHD_HTTP_OK, g_steal_pointer(&json))
                : HTTP_FAIL(error, MHD_HTTP_NOT_FOUND, "the history has no such thing");
}

static int64_t number_of(const HttpRequest *request, const char *name)
{
    gint64 number = 0;
    g_ascii_string_to_signed(http_argument(request, name) ?: "", 10, 0, G_MAXINT64, &number, NULL);
    return number;
}

static int count_of(const HttpRequest *request)
{
    return (int)MIN(number_of(request, "count") ?: DEFAULT_COUNT, MAX_COUNT);
}

static char *files_of(const Service *service, int64_t run)
{
    return g_strdup_printf("%s/%" G_GINT64_FORMAT, service->files, run);
}

JSON_HANDLER(get_project)
{
    const Config *config = visit->service->config;
    g_autofree char *name = g_path_get_basename(config->root);
    return json_pack("{so}", "name", json_text(name));
}

JSON_HANDLER(list_runs)
{
    return history_runs(visit->database, number_of(visit->request, "before"), count_of(visit->request));
}

/* A run that was recorded on this machine, and not uploaded, has no files here. */
static void drop_missing_files(TestResult *test, const char *folder)
{
    g_autoptr(GPtrArray) paths = test_attachment_paths(test);
    for (guint i = 0; i < paths->len; i++) {
        char **relative = paths->pdata[i];
        g_autofree char *path = g_build_filename(folder, *relative, NULL);
        if (strstr(path + strlen(folder), "/../") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_clear_pointer(relative, g_free);
    }
}

JSON_HANDLER(get_run)
{
    int64_t run = number_of(visit->request, "run");
    g_autoptr(Results) results = history_results(visit->database, run);
    g_autofree char *folder = files_of(visit->service, run);
    for (guint i = 0; results && i < results->tests->len; i++)
        drop_missing_files(results->tests->pdata[i], folder);
    return results ? results_to_json(results) : NULL;
}

JSON_HANDLER(list_builds)
{
    return history_builds(visit->database, NULL, count_of(visit->request));
}

JSON_HANDLER(get_build)
{
    g_autoptr(json_t) builds = history_builds(visit->database, http_argument(visit->request, "label"), 1);
    return json_incref(json_array_get(builds, 0));
}

JSON_HANDLER(list_tests)
{
    return history_tests(visit->database, "");
}

JSON_HANDLER(get_test)
{
    const char *name = http_argument(visit->request, "name");
    json_t *test = history_test(visit->database, name);
    json_object_set_new(test, "outcomes", history_outcomes(visit->database, name));
    return test;
}

JSON_HANDLER(get_timings)
{
    g_autoptr(json_t) tests = history_tests(visit->database, "");
    return history_timings(tests);
}

JSON_HANDLER(list_causes)
{
    return history_open_causes(visit->database);
}

JSON_HANDLER(list_outbox)
{
    return outbox_list(visit->database);
}

JSON_HANDLER(retry_outbox)
{
    outbox_release(visit->database);
    outbox_wake(visit->service->outbox);
    return outbox_list(visit->database);
}

/* A label becomes an argument of the tag command, and part of a subject. */
static bool check_run(const Results *results, GError **error)
{
    if (results->shard)
        return FAIL(error, ERROR_USAGE, "this is only a shard; merge the shards first");
    if (results->build && (strlen(results->build) > LONGEST_LABEL ||
                           !g_regex_match_simple("^[^-\\p{Cc}]\\P{Cc}*\\z", results->build, 0, 0)))
        return FAIL(error, ERROR_USAGE,
                    "a build's label must have 1 to %d bytes, no control character and no leading dash",
                    LONGEST_LABEL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->tests->len; i++) {
        char *name = ((TestResult *)results->tests->pdata[i])->name;
        if (!g_hash_table_add(names, name))
            return FAIL(error, ERROR_USAGE, "the test %s is there twice", name);
    }
    return results->tests->len || FAIL(error, ERROR_USAGE, "the run has no test");
}

static bool has_run(Database *database, int64_t run)
{
    return database_run(database, "SELECT 1 FROM runs WHERE id = ?", "l", run);
}

static void remove_forgotten_files(const Visit *visit)
{
    g_autoptr(GDir) folder = g_dir_open(visit->service->files, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        int64_t run = g_ascii_strtoll(name, NULL, 10);
        g_autofree char *path = files_of(visit->service, run);
        if (!has_run(visit->database, run) && database_check(visit->database, NULL))
            folder_remove(path);
    }
}

/* The tests that went wrong, with their past, for the uploader's own report. */
static json_t *receipt(int64_t run, const Results *results)
{
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    for (guint i = 0; i < results->tests->len; i++)
        if (test_went_wrong(results->tests->pdata[i]))
            g_ptr_array_add(wrong, results->tests->pdata[i]);
    Results troubles = *results;
    troubles.tests = wrong;
    return json_pack("{sI ss so}", "id", (json_int_t)run, "verdict", run_verdict(results), "troubles",
                     results_to_json(&troubles));
}

JSON_HANDLER(add_run)
{
    const Config *config = visit->service->config;
    const json_t *body = http_json(visit->request, error);
    g_autoptr(Results) results = body ? results_from_json(body, error) : NULL;
    if (!results || !check_run(results, error))
        return NULL;
    database_begin(visit->database);
    history_forget(visit->database, config->history_days);
    int64_t run = history_add(visit->database, results);
    if (results->build)
        announce_run(visit->database, config, run, results, json_object_get(body, "changes"));
    if (!database_commit(visit->database, error))
        return NULL;
    outbox_wake(visit->service->outbox);
    remove_forgotten_files(visit);
    return receipt(run, results);
}

JSON_HANDLER(put_file)
{
    int64_t run = number_of(visit->request, "run");
    g_autofree char *folder = files_of(visit->service, run);
    g_autofree char *allowed = g_strconcat(folder, "/" REPORT_ATTACHMENTS "/", NULL);
    g_autofree char *path = g_canonicalize_filename(http_argument(visit->request, "path"), folder);
    const GByteArray *body = http_body(visit->request);
    if (!has_run(visit->database, run))
        return NULL;
    if (!g_str_has_prefix(path, allowed))
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "a run's files are under " REPORT_ATTACHMENTS "/");
    else if (file_save(path, (const char *)body->data ?: "", body->len, error))
        return json_object();
    return NULL;
}

static bool get_file(HttpRequest *request, void *service, GError **error)
{
    g_autofree char *folder = files_of(service, number_of(request, "run"));
    return http_reply_file(request, folder, http_argument(request, "path"), error);
}

static bool get_page(HttpRequest *request, void *service, GError **error)
{
    return http_reply_resource(request, dashboard_get_resource(), "/retake/dashboard/index.html", error);
}

static bool get_asset(HttpRequest *request, void *service, GError **error)
{
    const char *path = http_argument(request, "path");
    g_autofree char *resource = g_strconcat("/retake/", path, NULL);
    return http_reply_resource(
        request, g_str_has_prefix(path, "report/") ? report_get_resource() : dashboard_get_resource(),
        resource, error);
}

const HttpRoute service_routes[] = {
    {"GET", "/api/project", get_project},
    {"GET", "/api/runs", list_runs},
    {"POST", "/api/runs", add_run, MAX_RUN_BYTES},
    {"GET", "/api/runs/:run", get_run},
    {"GET", "/api/runs/:run/files/:path*", get_file},
    {"PUT", "/api/runs/:run/files/:path*", put_file, MAX_FILE_BYTES},
    {"GET", "/api/builds", list_builds},
    {"GET", "/api/builds/:label*", get_build},
    {"GET", "/api/tests", list_tests},
    {"GET", "/api/tests/:name*", get_test},
    {"GET", "/api/timings", get_timings},
    {"GET", "/api/causes", list_causes},
    {"GET", "/api/outbox", list_outbox},
    {"POST", "/api/outbox/retry", retry_outbox},
    {"GET", "/assets/:path*", get_asset},
    {"GET", "/", get_page},
    {"GET", "/runs/:run", get_page},
    {"GET", "/tests", get_page},
    {"GET", "/tests/:name*", get_page},
    {NULL},
};
