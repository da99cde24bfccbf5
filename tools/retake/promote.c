#include "common/files.h"
#include "common/printable.h"
#include "player/history/stage.h"
#include "player/suite/plan.h"
#include "tools/retake/command.h"
#include "tools/service/upload.h"

#include <stdio.h>

static struct {
    gboolean force, dry_run, service;
    const char *to;
} given = {.to = STAGE_CORE};

/* clang-format off */
static const GOptionEntry entries[] = {
    {"to", 0, 0, G_OPTION_ARG_STRING, &given.to, "The new stage (default: core)", "core|blocker"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &given.force, "Promote whatever the history says"},
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &given.dry_run, "Only say what would be promoted"},
    {"service", 0, 0, G_OPTION_ARG_NONE, &given.service, "Judge by the history at service.url, not this project's"},
    {NULL},
};
/* clang-format on */

typedef struct Promotion {
    const Config *config;
    Catalog *catalog;
    json_t *pasts; /* by name */
    bool tests_were_named;
} Promotion;

static bool is_in_staging(const Promotion *promotion, const Script *script)
{
    return g_strcmp0(stage_of(promotion->config, &script->header), STAGE_STAGING) == 0;
}

/* A script is promoted whole, so each of its cases must be stable. */
static char *instability(const Promotion *promotion, const Script *script)
{
    char **cases = script->header.cases, *objection = NULL;
    if (!*cases)
        return stage_objection(promotion->config, json_object_get(promotion->pasts, script->name));
    for (; *cases && !objection; cases++) {
        g_autofree char *name = g_strdup_printf("%s[%s]", script->name, *cases);
        objection = stage_objection(promotion->config, json_object_get(promotion->pasts, name));
    }
    return objection;
}

/* What is unstable in that test is likely to be so in this one too. */
static char *untrusted_need(const Promotion *promotion, const Script *script, GHashTable *ready)
{
    for (char **name = script->header.depends; *name; name++) {
        CatalogEntry *need = catalog_find(promotion->catalog, *name);
        if (need)
            catalog_load_entry(promotion->catalog, need);
        if (need && need->script && is_in_staging(promotion, need->script) &&
            !g_hash_table_contains(ready, need->script))
            return g_strdup_printf("it depends on %s, which stays in staging", *name);
    }
    return NULL;
}

static bool stays(const Script *script, char *objection)
{
    g_autofree char *line = objection ? g_strdup_printf("%s stays: %s", script->name, objection) : NULL;
    g_autofree char *safe = printable(line);
    if (objection)
        puts(safe);
    g_free(objection);
    return line != NULL;
}

/* The scripts of PLAN that have a stage to gain, each once. Only a name lifts one that is in core. */
static GPtrArray *candidates_of(const Promotion *promotion, const Plan *plan)
{
    GPtrArray *scripts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->tests->len; i++) {
        const Script *script = ((const PlannedTest *)plan->tests->pdata[i])->script;
        if (!script || !g_hash_table_add(seen, (void *)script))
            continue;
        bool becomes_blocker =
            promotion->tests_were_named && g_str_equal(given.to, STAGE_BLOCKER) && !script->header.blocker;
        if (is_in_staging(promotion, script) || becomes_blocker)
            g_ptr_array_add(scripts, (void *)script);
    }
    return scripts;
}

static GHashTable *choose_ready(const Promotion *promotion, const GPtrArray *candidates)
{
    GHashTable *ready = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        const Script *script = candidates->pdata[i];
        if (given.force || !is_in_staging(promotion, script) ||
            !stays(script, instability(promotion, script)))
            g_hash_table_add(ready, (void *)script);
    }
    for (guint before = 0; !given.force && before != g_hash_table_size(ready);) {
        before = g_hash_table_size(ready);
        for (guint i = 0; i < candidates->len; i++) {
            const Script *script = candidates->pdata[i];
            if (g_hash_table_contains(ready, script) &&
                stays(script, untrusted_need(promotion, script, ready)))
                g_hash_table_remove(ready, script);
        }
    }
    return ready;
}

static bool promote(const Config *config, const Script *script, GError **error)
{
    g_autofree char *link = g_canonicalize_filename(script->file, config->root);
    g_autofree char *path = realpath(link, NULL), *source = NULL, *name = printable(script->name);
    g_autofree char *changed = g_file_get_contents(path ?: link, &source, NULL, error)
                                   ? stage_rewrite(source, given.to, error)
                                   : NULL;
    if (!changed || (!given.dry_run && !file_save(path, changed, -1, error))) {
        g_prefix_error(error, "%s: ", script->file);
        return false;
    }
    printf("%s %s %s\n", name, given.dry_run ? "would move to" : "moves to", given.to);
    return true;
}

static int promote_plan(const Promotion *promotion, const Plan *plan, GError **error)
{
    g_autoptr(GPtrArray) candidates = candidates_of(promotion, plan);
    g_autoptr(GHashTable) ready = choose_ready(promotion, candidates);
    if (!candidates->len)
        puts(promotion->tests_were_named ? "None of those tests is in staging." : "No test is in staging.");
    for (guint i = 0; i < candidates->len; i++)
        if (g_hash_table_contains(ready, candidates->pdata[i]) &&
            !promote(promotion->config, candidates->pdata[i], error))
            return ERROR_USAGE;
    return promotion->tests_were_named && g_hash_table_size(ready) < candidates->len ? ERROR_FAILED : 0;
}

static int run(char **operands, GError **error)
{
    if (!g_str_equal(given.to, STAGE_CORE) && !g_str_equal(given.to, STAGE_BLOCKER)) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "--to must be core or blocker, not \"%s\"", given.to);
        return ERROR_USAGE;
    }
    g_autoptr(Config) config = config_find(".", error);
    g_autoptr(Plan) plan = config ? plan_new(config, &(Selection){operands}, error) : NULL;
    g_autoptr(json_t) tests = plan ? past_of_tests(config, given.service, "", error) : NULL;
    if (!tests)
        return ERROR_USAGE;
    g_autoptr(json_t) pasts = json_object();
    for (size_t i = 0; i < json_array_size(tests); i++)
        json_object_set(pasts, row_text(json_array_get(tests, i), "name"), json_array_get(tests, i));
    return promote_plan(&(Promotion){config, plan->catalog, pasts, *operands != NULL}, plan, error);
}

const Command promote_command = {
    .name = "promote",
    .operands = "[NAME|PATH…]",
    .summary = "Move stable tests out of staging",
    .details = "Writes the new stage into the header of each test that has only passed for a week. The exit\n"
               "status is 1 if a test that was named has to stay.\n\n"
               "Examples:\n"
               "  retake promote --service           all that the farm has found stable\n"
               "  retake promote login --to blocker\n",
    .options = entries,
    .max_operands = ANY_NUMBER,
    .run = run,
};
