#include "player/suite/plan.h"
#include "common/error.h"
#include "player/suite/sets.h"

typedef struct Planning {
    Plan *plan;
    GHashTable *names;    /* of the tests so far */
    GHashTable *by_entry; /* CatalogEntry -> GPtrArray of its PlannedTests */
} Planning;

void planned_test_free(void *data)
{
    PlannedTest *test = data;
    g_ptr_array_unref(test->needs);
    g_ptr_array_unref(test->dependents);
    g_free(test->name);
    g_free(test->file);
    g_free(test->problem);
    g_free(test);
}

const char *planned_test_selector(const PlannedTest *test)
{
    bool is_listed = g_str_has_prefix(test->file, "tests/") && !g_str_has_prefix(test->file, "tests/lib/");
    return is_listed ? test->name : test->file;
}

static void add_test(Planning *planning, const CatalogEntry *entry, int case_index)
{
    const char *case_name = entry->script ? entry->script->header.cases[case_index] : NULL;
    g_autofree char *name =
        case_name ? g_strdup_printf("%s[%s]", entry->name, case_name) : g_strdup(entry->name);
    if (!g_hash_table_add(planning->names, g_strdup(name)))
        return;
    const Script *script = entry->script;
    PlannedTest *test = g_new(PlannedTest, 1);
    *test = (PlannedTest){
        .name = g_steal_pointer(&name),
        .file = g_strdup(entry->file),
        .script = script,
        .case_index = case_index,
        .problem = script ? NULL : g_strdup(entry->problem->message),
        .needs = g_ptr_array_new(),
        .dependents = g_ptr_array_new(),
    };
    g_ptr_array_add(planning->plan->tests, test);
    if (!g_hash_table_contains(planning->by_entry, entry))
        g_hash_table_insert(planning->by_entry, (void *)entry, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(planning->by_entry, entry), test);
}

static void add_entries(Planning *planning, const GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        CatalogEntry *entry = entries->pdata[i];
        catalog_load_entry(planning->plan->catalog, entry);
        int cases = entry->script ? (int)g_strv_length(entry->script->header.cases) : 0;
        for (int index = 0; index < MAX(cases, 1); index++)
            add_test(planning, entry, index);
    }
}

/* Whether SELECTOR is NAME[CASE]. Either part may hold brackets of its own. */
static bool add_case(Planning *planning, const char *selector)
{
    for (const char *open = selector; g_str_has_suffix(selector, "]") && (open = strchr(open + 1, '['));) {
        g_autofree char *name = g_strndup(selector, open - selector);
        g_autofree char *case_name = g_strndup(open + 1, strlen(open) - 2);
        CatalogEntry *entry = catalog_find(planning->plan->catalog, name);
        if (!entry)
            continue;
        catalog_load_entry(planning->plan->catalog, entry);
        for (int index = 0; !entry->script || entry->script->header.cases[index]; index++) {
            if (entry->script && !g_str_equal(entry->script->header.cases[index], case_name))
                continue;
            add_test(planning, entry, index);
            return true;
        }
    }
    return false;
}

static bool add_selector(Planning *planning, const char *selector, GError **error)
{
    if (add_case(planning, selector))
        return true;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (!catalog_match(planning->plan->catalog, selector, found, error))
        return false;
    add_entries(planning, found);
    return true;
}

static bool add_selectors(Planning *planning, char **selectors, GError **error)
{
    for (; selectors && *selectors; selectors++)
        if (!add_selector(planning, *selectors, error))
            return false;
    return true;
}

static bool add_sets(Planning *planning, const Config *config, char **sets, GError **error)
{
    for (; sets && *sets; sets++) {
        g_auto(GStrv) selectors = set_selectors(config, *sets, error);
        if (!selectors)
            return false;
        if (!add_selectors(planning, selectors, error)) {
            g_prefix_error(error, "set %s: ", *sets);
            return false;
        }
    }
    return true;
}

/* Some may have been deleted since. */
static void add_last_failed(Planning *planning, const Config *config)
{
    g_auto(GStrv) names = last_failed_load(config);
    for (char **name = names; *name; name++)
        add_selector(planning, *name, NULL);
}

static bool add_selection(Planning *planning, const Config *config, const Selection *selection,
                          GError **error)
{
    bool wants_all =
        !(selection->selectors && *selection->selectors) && !selection->sets && !selection->last_failed;
    if (wants_all)
        add_entries(planning, catalog_entries(planning->plan->catalog));
    if (selection->last_failed)
        add_last_failed(planning, config);
    if (!add_selectors(planning, selection->selectors, error) ||
        !add_sets(planning, config, selection->sets, error))
        return false;
    if (planning->plan->tests->len)
        return true;
    if (wants_all)
        return FAIL(error, ERROR_USAGE, "no test in %s/tests; make one with: retake record NAME",
                    config->root);
    return FAIL(error, ERROR_USAGE, "no test to run: %s",
                selection->sets ? "the set is empty" : "none failed last time");
}

static void link_dependency(Planning *planning, PlannedTest *test, const char *name)
{
    const CatalogEntry *entry = catalog_find(planning->plan->catalog, name);
    if (!entry && !test->problem) {
        g_autofree char *suggestion = catalog_suggest(planning->plan->catalog, name);
        test->problem =
            g_strdup_printf("%s: it depends on \"%s\", which is no test%s", test->file, name, suggestion);
    }
    const GPtrArray *needed = g_hash_table_lookup(planning->by_entry, entry);
    for (guint i = 0; needed && i < needed->len; i++) {
        g_ptr_array_add(test->needs, needed->pdata[i]);
        g_ptr_array_add(((PlannedTest *)needed->pdata[i])->dependents, test);
    }
}

/* A test that closes a cycle gets a problem, and so waits for nothing. */
static void break_cycles(PlannedTest *test, GHashTable *seen, GHashTable *on_path)
{
    if (!g_hash_table_add(seen, test))
        return;
    g_hash_table_add(on_path, test);
    for (guint i = 0; i < test->needs->len && !test->problem; i++) {
        PlannedTest *needed = test->needs->pdata[i];
        if (g_hash_table_contains(on_path, needed))
            test->problem = g_strdup_printf("%s: it depends on \"%s\", which in turn depends on it",
                                            test->file, needed->name);
        else
            break_cycles(needed, seen, on_path);
    }
    g_hash_table_remove(on_path, test);
}

static void link_tests(Planning *planning)
{
    const GPtrArray *tests = planning->plan->tests;
    for (guint i = 0; i < tests->len; i++) {
        PlannedTest *test = tests->pdata[i];
        for (char **name = test->script ? test->script->header.depends : NULL; name && *name; name++)
            link_dependency(planning, test, *name);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) on_path = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tests->len; i++)
        break_cycles(tests->pdata[i], seen, on_path);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(PlannedTest *const *)a)->name, (*(PlannedTest *const *)b)->name);
}

Plan *plan_new(const Config *config, const Selection *selection, GError **error)
{
    g_autoptr(Plan) plan = g_new0(Plan, 1);
    plan->catalog = catalog_new(config);
    plan->tests = g_ptr_array_new_with_free_func(planned_test_free);
    plan->selected = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_entry =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Planning planning = {plan, names, by_entry};
    if (!add_selection(&planning, config, selection, error))
        return NULL;
    g_ptr_array_sort(plan->tests, compare_names);
    link_tests(&planning);
    return g_steal_pointer(&plan);
}

void plan_free(Plan *plan)
{
    g_ptr_array_unref(plan->tests);
    g_ptr_array_unref(plan->selected);
    catalog_free(plan->catalog);
    g_free(plan->shard);
    g_free(plan);
}
