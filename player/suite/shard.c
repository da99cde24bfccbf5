#include "player/suite/shard.h"
#include "common/error.h"
#include "player/report/results.h"

enum { MAX_SHARDS = 10000 };

/* Even a test that was timed at 0 must weigh something, or all such would go to one shard. */
static const double least_seconds = 0.001;

/* Tests that must stay together. */
typedef struct Bundle {
    double seconds;
    int shard;
} Bundle;

static bool parse_shard(const char *text, guint64 *index, guint64 *count, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) == 2 && g_ascii_string_to_unsigned(parts[1], 10, 1, MAX_SHARDS, count, NULL) &&
        g_ascii_string_to_unsigned(parts[0], 10, 1, *count, index, NULL))
        return true;
    return FAIL(error, ERROR_USAGE, "a shard is I/N with I from 1 to N (at most %d), such as 2/8, not \"%s\"",
                MAX_SHARDS, text);
}

static json_t *timings_of_results(const json_t *json, GError **error)
{
    g_autoptr(Results) results = results_from_json(json, error);
    json_t *timings = results ? json_object() : NULL;
    for (guint i = 0; results && i < results->tests->len; i++) {
        const TestResult *test = results->tests->pdata[i];
        if (test->attempts > 0)
            json_object_set_new(timings, test->name, json_real(test->wall_seconds / test->attempts));
    }
    return timings;
}

static json_t *load_timings(const char *path, GError **error)
{
    g_autoptr(json_t) json = path ? json_file_load(path, error) : json_object();
    if (!json)
        return NULL;
    if (json_is_array(json_object_get(json, "tests")))
        return timings_of_results(json, error);
    const char *name;
    json_t *seconds;
    bool valid = json_is_object(json);
    json_object_foreach(json, name, seconds) valid = valid && json_is_number(seconds);
    if (valid)
        return g_steal_pointer(&json);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                "%s: timings must be a results.json, or seconds by name, such as {\"login\": 1.5}", path);
    return NULL;
}

static double mean_seconds(json_t *timings)
{
    double sum = 0;
    const char *name;
    json_t *seconds;
    json_object_foreach(timings, name, seconds) sum += json_number_value(seconds);
    return sum / (double)MAX(json_object_size(timings), 1);
}

typedef struct Bundling {
    json_t *timings;
    double unknown_seconds;
    GHashTable *bundle_of; /* PlannedTest -> Bundle */
} Bundling;

static void gather(const Bundling *bundling, PlannedTest *first, Bundle *bundle)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, first);
    for (guint i = 0; i < reached->len; i++) {
        PlannedTest *test = reached->pdata[i];
        if (!g_hash_table_insert(bundling->bundle_of, test, bundle))
            continue;
        const json_t *timed = json_object_get(bundling->timings, test->name);
        bundle->seconds += MAX(timed ? json_number_value(timed) : bundling->unknown_seconds, least_seconds);
        g_ptr_array_extend(reached, test->needs, NULL, NULL);
        g_ptr_array_extend(reached, test->dependents, NULL, NULL);
    }
}

static int longest_first(const void *a, const void *b)
{
    double first = (*(Bundle *const *)a)->seconds, second = (*(Bundle *const *)b)->seconds;
    return (first < second) - (first > second);
}

/* The longest bundle goes to the shard with the least so far. The sort is stable, so names break ties. */
static void deal(GPtrArray *bundles, int count)
{
    g_autofree double *loads = g_new0(double, count);
    g_ptr_array_sort(bundles, longest_first);
    for (guint i = 0; i < bundles->len; i++) {
        Bundle *bundle = bundles->pdata[i];
        for (int shard = 1; shard < count; shard++)
            if (loads[shard] < loads[bundle->shard])
                bundle->shard = shard;
        loads[bundle->shard] += bundle->seconds;
    }
}

bool shard_keep(Plan *plan, const char *shard, const char *timings_path, GError **error)
{
    guint64 index, count;
    g_autoptr(json_t) timings =
        parse_shard(shard, &index, &count, error) ? load_timings(timings_path, error) : NULL;
    if (!timings)
        return false;
    g_autoptr(GHashTable) bundle_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) bundles = g_ptr_array_new_with_free_func(g_free);
    const Bundling bundling = {timings, mean_seconds(timings), bundle_of};
    for (guint i = 0; i < plan->tests->len; i++) {
        PlannedTest *test = plan->tests->pdata[i];
        g_ptr_array_add(plan->selected, g_strdup(test->name));
        if (g_hash_table_contains(bundle_of, test))
            continue;
        g_ptr_array_add(bundles, g_new0(Bundle, 1));
        gather(&bundling, test, bundles->pdata[bundles->len - 1]);
    }
    deal(bundles, (int)count);
    gsize all_count;
    g_autofree void **all = g_ptr_array_steal(plan->tests, &all_count);
    for (gsize i = 0; i < all_count; i++) {
        if (((Bundle *)g_hash_table_lookup(bundle_of, all[i]))->shard == (int)index - 1)
            g_ptr_array_add(plan->tests, all[i]);
        else
            planned_test_free(all[i]);
    }
    plan->shard = g_strdup_printf("%d/%d", (int)index, (int)count);
    return true;
}
