/* The project's tests, each with its latest result, whether that came from the studio or from `retake run`.
 */
#include "common/files.h"
#include "player/report/causes.h"
#include "player/report/report.h"
#include "player/suite/catalog.h"
#include "player/suite/sets.h"
#include "tools/studio/internal.h"

#include <sys/stat.h>

#define RUNS_FOLDER STUDIO_FOLDER "/runs"
#define COMMAND_RUN "last" /* the id of the run in REPORT_DEFAULT_FOLDER */

typedef struct Run {
    char *id;
    int64_t time_ns;
    bool is_needed;
} Run;

typedef struct Library {
    GArray *runs;        /* Run, newest first */
    json_t *results;     /* the latest of each test, as in results.json, with its `run` */
    json_t *by_file;     /* a script's file -> the results of its cases */
    GHashTable *sources; /* a script's file -> its Run */
} Library;

static char *run_folder(const Studio *studio, const char *id)
{
    if (g_str_equal(id, COMMAND_RUN))
        return g_build_filename(studio->root, REPORT_DEFAULT_FOLDER, NULL);
    return g_build_filename(studio->root, RUNS_FOLDER, id, NULL);
}

/* 0 if it is missing. */
static int64_t modified_ns(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtim.tv_sec * NS_PER_SECOND + status.st_mtim.tv_nsec : 0;
}

static void add_run(const Studio *studio, GArray *runs, const char *id)
{
    g_autofree char *folder = run_folder(studio, id);
    g_autofree char *file = g_build_filename(folder, RESULTS_FILE, NULL);
    if (project_check_path(studio, file, NULL))
        g_array_append_vals(runs, &(Run){g_strdup(id), modified_ns(file)}, 1);
}

static void run_clear(void *run)
{
    g_free(((Run *)run)->id);
}

static int compare_newest_first(const void *left, const void *right)
{
    const Run *a = left, *b = right;
    return (a->time_ns < b->time_ns) - (a->time_ns > b->time_ns);
}

static GArray *list_runs(const Studio *studio)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_array_set_clear_func(runs, run_clear);
    add_run(studio, runs, COMMAND_RUN);
    g_autofree char *folder = g_build_filename(studio->root, RUNS_FOLDER, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *id; entries && (id = g_dir_read_name(entries));)
        add_run(studio, runs, id);
    g_array_sort(runs, compare_newest_first);
    return runs;
}

/* Moves to LATEST the results in RUN of scripts that are still there and have no newer one. */
static void take_results(const Studio *studio, Library *library, Run *run, Results *latest)
{
    g_autofree char *folder = run_folder(studio, run->id);
    g_autoptr(Results) results = results_load(folder, NULL);
    for (guint i = results ? results->tests->len : 0; i-- > 0;) {
        const TestResult *test = results->tests->pdata[i];
        const Run *source = test->file ? g_hash_table_lookup(library->sources, test->file) : NULL;
        g_autofree char *path = g_build_filename(studio->root, test->file, NULL);
        if (!test->file || (source && source != run) || !g_strcmp0(test->kind, KIND_NOT_RUN) ||
            !modified_ns(path))
            continue;
        run->is_needed = true;
        g_hash_table_insert(library->sources, g_strdup(test->file), run);
        g_ptr_array_add(latest->tests, g_ptr_array_steal_index(results->tests, i));
    }
}

static Library *library_new(const Studio *studio, GArray *runs)
{
    Library *library = g_new(Library, 1);
    *library =
        (Library){runs, NULL, json_object(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(Results) latest = results_new();
    for (guint i = 0; i < runs->len; i++)
        take_results(studio, library, &g_array_index(runs, Run, i), latest);
    causes_group(latest);
    library->results = results_to_json(latest);
    for (guint i = latest->tests->len; i-- > 0;) {
        json_t *test = json_array_get(json_object_get(library->results, "tests"), i);
        const char *file = ((TestResult *)latest->tests->pdata[i])->file;
        json_object_set_new(test, "run", json_text(((Run *)g_hash_table_lookup(library->sources, file))->id));
        if (!json_object_get(library->by_file, file))
            json_object_set_new(library->by_file, file, json_array());
        json_array_append(json_object_get(library->by_file, file), test);
    }
    return library;
}

void library_free(Library *library)
{
    g_array_unref(library->runs);
    json_decref(library->results);
    json_decref(library->by_file);
    g_hash_table_unref(library->sources);
    g_free(library);
}

static const Library *current_library(Studio *studio)
{
    g_autoptr(GArray) runs = list_runs(studio);
    const GArray *known = studio->library ? studio->library->runs : NULL;
    bool is_same = known && known->len == runs->len;
    for (guint i = 0; is_same && i < runs->len; i++)
        is_same = g_array_index(known, Run, i).time_ns == g_array_index(runs, Run, i).time_ns;
    if (!is_same) {
        g_clear_pointer(&studio->library, library_free);
        studio->library = library_new(studio, g_steal_pointer(&runs));
    }
    return studio->library;
}

char *library_next_run(Studio *studio)
{
    HOLD_LOCK(&studio->lock);
    const GArray *runs = current_library(studio)->runs;
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = &g_array_index(runs, Run, i);
        g_autofree char *folder = run_folder(studio, run->id);
        if (!run->is_needed && !g_str_equal(run->id, COMMAND_RUN))
            folder_remove(folder);
    }
    g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, g_get_real_time());
    return run_folder(studio, id);
}

/* `retake run` keeps only its last report, so a pass here may be older than a failure that is gone. */
static bool is_overtaken(const json_t *cases, GHashTable *last_failed)
{
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        if (g_str_equal(member_text(result, "status"), status_name(STATUS_PASSED)) &&
            g_hash_table_contains(last_failed, member_text(result, "name")))
            return true;
    }
    return false;
}

static GHashTable *load_last_failed(const Config *config)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char **list = last_failed_load(config);
    for (char **name = list; *name; name++)
        g_hash_table_add(names, *name);
    return names;
}

/* What a row of the list needs, from the case that did worst. */
static json_t *summarise(const Library *library, const CatalogEntry *entry, GHashTable *last_failed)
{
    static const char *const keys[] = {"status", "title", "tags", "known_bug", "wall_seconds"};
    const json_t *cases = json_object_get(library->by_file, entry->file), *worst = NULL;
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (!worst || g_str_equal(member_text(worst, "status"), "passed"))
            worst = json_array_get(cases, i);
    json_t *row = json_pack("{so}", "name", json_text(entry->name));
    if (is_overtaken(cases, last_failed))
        return row;
    for (size_t i = 0; worst && i < G_N_ELEMENTS(keys); i++)
        json_object_set(row, keys[i], json_object_get(worst, keys[i]));
    const Run *source = g_hash_table_lookup(library->sources, entry->file);
    if (source && modified_ns(entry->path) > source->time_ns)
        json_object_set_new(row, "edited", json_true());
    return row;
}

bool library_get_tests(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    g_autoptr(Config) config = project_config(studio, error);
    if (!config)
        return false;
    g_autoptr(Catalog) catalog = catalog_new(config);
    g_autoptr(GHashTable) last_failed = load_last_failed(config);
    HOLD_LOCK(&studio->lock);
    const Library *library = current_library(studio);
    json_t *tests = json_array();
    for (guint i = 0; i < catalog_entries(catalog)->len; i++) {
        const CatalogEntry *entry = catalog_entries(catalog)->pdata[i];
        if (project_check_path(studio, entry->path, NULL))
            json_array_append_new(tests, summarise(library, entry, last_failed));
    }
    return http_reply_json(
        request, STATUS_OK,
        json_pack("{so sO*}", "tests", tests, "causes", json_object_get(library->results, "causes")));
}

bool library_get_results(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    g_autoptr(Config) config = project_config(studio, error);
    if (!config)
        return false;
    g_autoptr(GHashTable) last_failed = load_last_failed(config);
    g_autofree char *file = g_strconcat("tests/", http_argument(request, "name"), ".lua", NULL);
    HOLD_LOCK(&studio->lock);
    json_t *cases = json_object_get(current_library(studio)->by_file, file);
    return http_reply_json(request, STATUS_OK,
                           cases && !is_overtaken(cases, last_failed) ? json_incref(cases) : json_array());
}

bool library_get_attachment(HttpRequest *request, void *studio, GError **error)
{
    const char *id = http_argument(request, "run");
    if (!g_str_equal(id, COMMAND_RUN) && !g_ascii_string_to_unsigned(id, 10, 0, G_MAXUINT64, NULL, NULL))
        return HTTP_FAIL(error, STATUS_NOT_FOUND, "there is no such run");
    g_autofree char *folder = run_folder(studio, id);
    return project_check_path(studio, folder, error) &&
           http_reply_file(request, folder, http_argument(request, "path"), error);
}
