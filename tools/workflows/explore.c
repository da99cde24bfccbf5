#include "common/error.h"
#include "common/files.h"
#include "common/plural.h"
#include "player/invariants.h"
#include "player/report/evidence.h"
#include "player/report/report.h"
#include "player/suite/catalog.h"
#include "tools/workflows/explore_internal.h"

#define FIELDS_SEEN ".retake/fields-seen.json"

enum { MOST_FINDINGS = 60 };

void exploration_tell(const Exploration *exploration, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    exploration->options->on_progress(words);
}

typedef struct Batch {
    const Crawl *crawl;
    const GPtrArray *items;
    WitnessMaker *make;
    GPtrArray *witnesses;
} Batch;

static void prove_one(void *number, void *data)
{
    Batch *batch = data;
    guint index = GPOINTER_TO_UINT(number) - 1;
    batch->witnesses->pdata[index] = batch->make(batch->crawl, batch->items->pdata[index]);
}

GPtrArray *exploration_prove_each(const Exploration *exploration, const GPtrArray *items, WitnessMaker *make)
{
    Batch batch = {&exploration->crawl, items, make,
                   g_ptr_array_new_with_free_func((GDestroyNotify)witness_free)};
    g_ptr_array_set_size(batch.witnesses, (int)items->len);
    GThreadPool *pool = g_thread_pool_new(prove_one, &batch, exploration->options->jobs, false, NULL);
    for (guint i = 0; i < items->len; i++)
        g_thread_pool_push(pool, GUINT_TO_POINTER(i + 1), NULL);
    g_thread_pool_free(pool, false, true);
    return batch.witnesses;
}

bool exploration_warn(Exploration *exploration, const Witness *witness, const char *words, GError **error)
{
    g_autofree char *folder = g_build_filename(exploration->options->out, REPORT_ATTACHMENTS, NULL);
    g_autofree char *name = finding_save(&exploration->crawl, witness, folder, error);
    if (name)
        g_ptr_array_add(exploration->results->warnings,
                        g_strdup_printf("%s (%s/%s.lua)", words, folder, name));
    return name != NULL;
}

static char *reproducing_command(const Exploration *exploration, const char *name)
{
    const char *build = exploration->options->build;
    g_autofree char *quoted = build ? g_shell_quote(build) : NULL;
    return g_strconcat("retake run ", name, build ? " --game " : NULL, quoted, NULL);
}

static bool add_finding(Exploration *exploration, const Sighting *sighting, const Witness *witness,
                        GError **error)
{
    const Crawl *crawl = &exploration->crawl;
    char *name = finding_save(crawl, witness, exploration->tests_folder, error);
    if (!name)
        return false;
    TestResult *test = test_result_new();
    g_ptr_array_add(exploration->results->tests, test);
    evidence_describe(test, witness->replay);
    test->name = name;
    test->file = g_strdup_printf("tests/%s.lua", name);
    test->title = g_strdup(sighting->defect->words);
    test->status = STATUS_FAILED;
    test->attempts = test->failed_attempts = 1;
    test->seed = (int64_t)witness->replay->seed;
    test->game_seconds = witness->replay->game_seconds;
    test->wall_seconds = witness->replay->wall_seconds;
    test->reproduce = reproducing_command(exploration, name);
    g_ptr_array_add(test->tags, g_strdup(defect_kind_name(sighting->defect->kind)));
    for (guint i = 0; i < sighting->also->len; i++)
        g_ptr_array_add(test->notes,
                        g_strconcat("Probably of the same cause: ", sighting->also->pdata[i], NULL));
    GString *reason = g_string_new(test->reason);
    g_string_replace(reason, witness->script->file, test->file, 1);
    g_free(test->reason);
    test->reason = g_string_free(reason, false);
    evidence_save(test, witness->replay, witness->screenshot, exploration->options->out);
    g_autofree char *copy = g_strdup_printf("%s/%s.lua", exploration->options->out, name);
    return file_save(copy, witness->script->source, -1, error);
}

/* A bad number shows as text too, and a crash is often announced in the log. */
static DefectKind root_kind(DefectKind kind)
{
    return kind == DEFECT_RAW_TEXT ? DEFECT_NAN : kind == DEFECT_LOG ? DEFECT_CRASH : kind;
}

/* Drops the witness of each sighting that takes the very steps of a graver one of its sort. */
static void glue(const GPtrArray *sightings, GPtrArray *witnesses)
{
    for (guint i = 0; i < witnesses->len; i++) {
        for (guint j = 0; j < witnesses->len && witnesses->pdata[i]; j++) {
            const Witness *mine = witnesses->pdata[i], *other = witnesses->pdata[j];
            const Defect *defect = ((Sighting *)sightings->pdata[i])->defect;
            Sighting *graver = sightings->pdata[j];
            DefectKind kind = graver->defect->kind;
            bool is_graver =
                kind == defect->kind ? j < i && kind != DEFECT_INVARIANT : kind == root_kind(defect->kind);
            if (!other || !is_graver || !g_str_equal(mine->steps, other->steps))
                continue;
            g_ptr_array_add(graver->also, g_strdup(defect->words));
            g_clear_pointer((Witness **)&witnesses->pdata[i], witness_free);
        }
    }
}

static Witness *prove_sighting(const Crawl *crawl, void *sighting)
{
    return finding_prove(crawl, sighting);
}

static int gravest_first(const void *a, const void *b)
{
    return (int)(*(Sighting *const *)a)->defect->kind - (int)(*(Sighting *const *)b)->defect->kind;
}

static bool report_sightings(Exploration *exploration, GError **error)
{
    GPtrArray *sightings = exploration->crawl.sightings, *warnings = exploration->results->warnings;
    g_ptr_array_sort(sightings, gravest_first);
    if (sightings->len > MOST_FINDINGS)
        g_ptr_array_add(warnings,
                        g_strdup_printf("%u lesser defects were left out", sightings->len - MOST_FINDINGS));
    g_ptr_array_set_size(sightings, (int)MIN(sightings->len, MOST_FINDINGS));
    for (guint i = 0; i < sightings->len; i++)
        exploration_tell(exploration, "  seen: %s", ((Sighting *)sightings->pdata[i])->defect->words);
    if (sightings->len)
        exploration_tell(exploration, "Shrinking and confirming %u finding%s", sightings->len,
                         plural(sightings->len));
    g_autoptr(GPtrArray) witnesses = exploration_prove_each(exploration, sightings, prove_sighting);
    for (guint i = 0; i < witnesses->len; i++) {
        if (!witnesses->pdata[i])
            g_ptr_array_add(warnings, g_strconcat("seen, but not confirmed by a replay: ",
                                                  ((Sighting *)sightings->pdata[i])->defect->words, NULL));
    }
    glue(sightings, witnesses);
    for (guint i = 0; i < witnesses->len; i++) {
        const Sighting *sighting = sightings->pdata[i];
        const Witness *witness = witnesses->pdata[i];
        DefectKind kind = sighting->defect->kind;
        bool is_own_doing =
            witness && witness->types_odd_text && (kind == DEFECT_CUT_OFF || kind == DEFECT_OVERLAP);
        g_autofree char *words = g_strconcat("after overlong or odd text, ", sighting->defect->words, NULL);
        if (witness && !(is_own_doing ? exploration_warn(exploration, witness, words, error)
                                      : add_finding(exploration, sighting, witness, error)))
            return false;
    }
    return true;
}

static Script *load_start(const Config *config, const char *from, GError **error)
{
    if (!from)
        return script_new(config, "explore", "", "", error);
    g_autoptr(Catalog) catalog = catalog_new(config);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (!catalog_match(catalog, from, found, error))
        return NULL;
    if (found->len == 1)
        return script_load(config, ((CatalogEntry *)found->pdata[0])->path, error);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s means %u tests; name one to start from", from,
                found->len);
    return NULL;
}

static bool save_fields(const Exploration *exploration, GError **error)
{
    json_t *fields = exploration->crawl.atlas->fields, *field;
    const char *name;
    json_object_foreach(fields, name, field) exploration_tell(
        exploration, "  field %s: %s", name, json_string_value(json_object_get(field, "type")));
    g_autofree char *path = g_build_filename(exploration->crawl.config->root, FIELDS_SEEN, NULL);
    return json_object_size(fields) == 0 || json_file_save(fields, path, error);
}

static bool run_stages(Exploration *exploration, GError **error)
{
    Crawl *crawl = &exploration->crawl;
    if (!report_prepare(exploration->options->out, error) || !crawl_run(crawl, error))
        return false;
    exploration->results->actions = crawl->actions;
    guint screens = crawl->atlas->screens->len;
    exploration_tell(exploration, "%d actions in %d game%s (%.0f game-seconds) reached %u screen%s",
                     crawl->actions, crawl->games, plural(crawl->games), crawl->game_seconds, screens,
                     plural(screens));
    /* The first interrupt ends the crawl, and what it has met is still worth having. */
    if (session_was_interrupted())
        exploration->results->stopped = g_strdup("the exploration was interrupted");
    session_clear_interrupt();
    return save_fields(exploration, error) && report_sightings(exploration, error) &&
           exploration_survey_screens(exploration, error);
}

Results *explore(const Config *config, const ExploreOptions *options, GError **error)
{
    g_autoptr(Invariants) invariants = invariants_new(config, error);
    g_autoptr(Dictionary) dictionary = invariants ? dictionary_load(config, error) : NULL;
    g_autoptr(Script) start = dictionary ? load_start(config, options->from, error) : NULL;
    if (!start)
        return NULL;
    int64_t start_us = g_get_monotonic_time();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autoptr(Results) results = results_new();
    g_autofree char *tests_folder = g_build_filename(config->root, "tests", NULL);
    results->project = g_path_get_basename(config->root);
    results->started = g_date_time_format_iso8601(now);
    Crawl crawl = {config,
                   dictionary,
                   start,
                   options->build,
                   options->seed,
                   options->actions,
                   options->seconds ? start_us + (int64_t)options->seconds * G_USEC_PER_SEC : 0,
                   options->jobs,
                   options->is_random};
    Exploration exploration = {options, crawl, results, tests_folder};
    bool went_well = run_stages(&exploration, error);
    crawl_clear(&exploration.crawl);
    results->wall_seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
    return went_well && report_write(results, options->out, error) ? g_steal_pointer(&results) : NULL;
}

bool explore_correct_field(const Config *config, const char *correction, GError **error)
{
    const char *equals = strrchr(correction, '=');
    if (!equals)
        return FAIL(error, ERROR_USAGE, "--field must be written FIELD=TYPE, not \"%s\"", correction);
    g_autofree char *name = g_strndup(correction, (gsize)(equals - correction));
    g_autofree char *path = g_build_filename(config->root, FIELDS_SEEN, NULL);
    g_autoptr(json_t) fields = json_file_load(path, NULL);
    const json_t *clues = json_object_get(json_object_get(fields, name), "clues");
    if (!clues)
        return FAIL(error, ERROR_USAGE, "the last exploration met no field called \"%s\"", name);
    g_autoptr(Dictionary) dictionary = dictionary_load(config, error);
    return dictionary && dictionary_correct(dictionary, clues, equals + 1, error);
}
