#include "tools/service/upload.h"
#include "common/client.h"
#include "common/error.h"
#include "common/files.h"
#include "common/nap.h"
#include "player/history/history.h"
#include "player/report/merge.h"
#include "tools/service/hook.h"

#include <dirent.h>

#define CHANGES_FILE "changes.json"
#define FIRST_PAUSE_SECONDS 0.25
enum { TRIES = 3, HTTP_TOO_LARGE = 413 };

static char *withheld_token;

void upload_withhold_token(void)
{
    withheld_token = g_strdup(secret_variable(TOKEN_VARIABLE));
    g_unsetenv(TOKEN_VARIABLE);
}

static const char *token(void)
{
    return withheld_token ?: secret_variable(TOKEN_VARIABLE);
}

static bool check_url(const Config *config, GError **error)
{
    return config->service.url ||
           FAIL(error, ERROR_USAGE, "%s needs service.url, the address of `retake serve`", config->file);
}

bool upload_check(const Config *config, GError **error)
{
    return check_url(config, error) &&
           (token() || FAIL(error, ERROR_USAGE, "an upload needs the service's token in $" TOKEN_VARIABLE));
}

/* Every call may be repeated: the service knows a run that it has seen. */
static Answer *ask_service(const Config *config, const char *path, HttpCall call, GError **error)
{
    g_autofree char *url = g_build_path("/", config->service.url, path, NULL);
    call.url = url;
    call.token = token();
    for (int try = 1; try < TRIES && !session_was_interrupted(); try++) {
        g_autoptr(Answer) answer = client_call(&call, NULL);
        if (answer && answer->status < 500)
            return g_steal_pointer(&answer);
        nap(FIRST_PAUSE_SECONDS * try * try);
    }
    return client_call(&call, error);
}

/* A file that is gone or too large stays out; the service then shows the run without it. */
static bool send_file(const Config *config, int64_t run, const char *folder, const char *relative,
                      GError **error)
{
    g_autoptr(GBytes) bytes = attachment_load(folder, relative);
    if (!bytes)
        return true;
    g_autofree char *escaped = g_uri_escape_string(relative, "/", false);
    g_autofree char *path = g_strdup_printf("api/runs/%" G_GINT64_FORMAT "/files/%s", run, escaped);
    g_autoptr(Answer) answer = ask_service(config, path, (HttpCall){"PUT", .bytes = bytes}, error);
    return answer && (answer->status == HTTP_TOO_LARGE || answer_is_good(answer, error));
}

static bool send_files(const Config *config, int64_t run, const Results *results, const char *folder,
                       GError **error)
{
    for (guint i = 0; i < results->tests->len; i++) {
        g_autoptr(GPtrArray) paths = test_attachment_paths(results->tests->pdata[i]);
        for (guint j = 0; j < paths->len; j++)
            if (!send_file(config, run, folder, *(char **)paths->pdata[j], error))
                return false;
    }
    return true;
}

/* TROUBLES has the tests that went wrong, in their order. */
static void adopt_pasts(Results *results, const json_t *troubles)
{
    g_autoptr(Results) known = results_from_json(troubles, NULL);
    for (guint i = 0, next = 0; known && i < results->tests->len && next < known->tests->len; i++) {
        TestResult *ours = results->tests->pdata[i], *theirs = known->tests->pdata[next];
        if (!g_str_equal(ours->name, theirs->name))
            continue;
        results->tests->pdata[i] = theirs;
        known->tests->pdata[next++] = ours;
    }
}

static char *send_run(const Config *config, Results *results, const char *folder, json_t *changes,
                      GError **error)
{
    g_autoptr(json_t) body = results_to_json(results);
    json_object_set(body, "changes", changes);
    g_autoptr(Answer) answer = ask_service(config, "api/runs", (HttpCall){"POST", .json = body}, error);
    if (!answer || !answer_is_good(answer, error))
        return NULL;
    int64_t run = row_integer(answer->json, "id");
    if (!run)
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "the answer is not from `retake serve`");
    if (!run || !send_files(config, run, results, folder, error))
        return NULL;
    adopt_pasts(results, json_object_get(answer->json, "troubles"));
    return run_address(config, run);
}

/* A project that is not under version control has none. */
static json_t *list_changes(const Config *config, const char *build)
{
    json_t *changes = json_array();
    g_autofree char *output =
        build && *config->changes ? hook_run(config, config->changes, build, "", NULL) : NULL;
    g_auto(GStrv) lines = g_strsplit(output ?: "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit_set(g_strstrip(*line), " \t", 3);
        if (g_strv_length(words) >= 2)
            json_array_append_new(changes,
                                  json_pack("{so so so}", "id", json_text(words[0]), "author",
                                            json_text(words[1]), "subject", json_text(words[2] ?: "")));
    }
    return changes;
}

static bool keep_copy(const Config *config, const Results *results, const char *folder, const json_t *changes)
{
    g_autofree char *fingerprint = run_fingerprint(results);
    g_autofree char *copy =
        g_strdup_printf("%s/" UNSENT_FOLDER "/%012ld-%.12s", config->root, (long)time(NULL), fingerprint);
    g_autofree char *changes_path = g_build_filename(copy, CHANGES_FILE, NULL);
    g_autoptr(Results) copied = merge_reports((char *[]){(char *)folder, NULL}, copy, NULL);
    /* Saved last, it marks the copy as whole. */
    if (copied && json_file_save(changes, changes_path, NULL))
        return true;
    folder_remove(copy);
    return false;
}

char *upload_report(const Config *config, Results *results, const char *folder, GError **error)
{
    g_autoptr(json_t) changes = list_changes(config, results->build);
    g_autoptr(GError) problem = NULL;
    char *address = send_run(config, results, folder, changes, &problem);
    if (!address)
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "cannot upload to %s: %s; %s", config->service.url,
                    problem->message,
                    keep_copy(config, results, folder, changes)
                        ? "the next upload, or `retake upload`, sends the copy in " UNSENT_FOLDER
                        : "send it later with `retake upload REPORT`");
    return address;
}

static bool send_copy(const Config *config, const char *copy, const char *changes_path, GError **error)
{
    g_autoptr(json_t) changes = json_file_load(changes_path, error);
    g_autoptr(Results) results = changes ? results_load(copy, error) : NULL;
    g_autofree char *address = results ? send_run(config, results, copy, changes, error) : NULL;
    if (address)
        folder_remove(copy);
    else
        g_prefix_error(error, "cannot upload %s: ", copy);
    return address != NULL;
}

bool upload_unsent(const Config *config, int *sent, GError **error)
{
    g_autofree char *folder = g_build_filename(config->root, UNSENT_FOLDER, NULL);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool all_went = true;
    for (int i = 0; i < count; i++) {
        g_autofree struct dirent *entry = entries[i];
        g_autofree char *copy = g_build_filename(folder, entry->d_name, NULL);
        g_autofree char *changes_path = g_build_filename(copy, CHANGES_FILE, NULL);
        if (entry->d_name[0] == '.' || !g_file_test(changes_path, G_FILE_TEST_EXISTS))
            continue;
        bool went = send_copy(config, copy, changes_path, all_went ? error : NULL);
        all_went &= went;
        *sent += went;
    }
    free(entries);
    return all_went;
}

static json_t *past_from_service(const Config *config, GError **error)
{
    g_autoptr(Answer) answer = ask_service(config, "api/tests", (HttpCall){0}, error);
    if (answer && answer_is_good(answer, error) &&
        (json_is_array(answer->json) || FAIL(error, ERROR_MACHINE, "the answer is not from `retake serve`")))
        return json_incref(answer->json);
    g_prefix_error(error, "%s: ", config->service.url);
    return NULL;
}

json_t *past_of_tests(const Config *config, bool from_service, const char *prefix, GError **error)
{
    if (from_service)
        return check_url(config, error) ? past_from_service(config, error) : NULL;
    g_autoptr(Database) database = database_open(config->history_file, error);
    g_autoptr(json_t) tests = database ? history_tests(database, prefix) : NULL;
    return database && database_check(database, error) ? g_steal_pointer(&tests) : NULL;
}
