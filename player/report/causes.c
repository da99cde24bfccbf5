#include "player/report/causes.h"
#include "player/report/symptoms.h"

enum { ID_LENGTH = 16, LONGEST_SUMMARY = 200 };

static char *id_of(const Symptom *symptom)
{
    char *id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, symptom->key, -1);
    id[ID_LENGTH] = '\0';
    return id;
}

char *cause_id(const TestResult *test)
{
    g_autoptr(GPtrArray) symptoms = symptoms_of(test);
    return id_of(symptoms->pdata[0]);
}

static int votes_for(GHashTable *votes, const Symptom *symptom)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(votes, symptom->key));
}

static void vote(GHashTable *votes, const GPtrArray *symptoms)
{
    g_autoptr(GHashTable) cast = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < symptoms->len; i++) {
        const Symptom *symptom = symptoms->pdata[i];
        if (g_hash_table_add(cast, symptom->key))
            g_hash_table_insert(votes, symptom->key, GINT_TO_POINTER(votes_for(votes, symptom) + 1));
    }
}

/* One fault breaks several checks, and tests differ in which of them they make. */
static const Symptom *most_shared(GHashTable *votes, const GPtrArray *symptoms)
{
    const Symptom *best = symptoms->pdata[0];
    for (guint i = 1; i < symptoms->len; i++)
        if (votes_for(votes, symptoms->pdata[i]) > votes_for(votes, best))
            best = symptoms->pdata[i];
    return best;
}

static CauseGroup *group_for(const Symptom *symptom)
{
    CauseGroup *group = cause_group_new();
    g_autofree char *summary = g_utf8_make_valid(symptom->summary, -1);
    g_autofree char *start = g_utf8_substring(summary, 0, MIN(g_utf8_strlen(summary, -1), LONGEST_SUMMARY));
    group->id = id_of(symptom);
    group->summary = g_strconcat(start, g_str_equal(start, summary) ? "" : "…", NULL);
    return group;
}

/* OLDEST maps a group to its test that has failed this way for longest. */
static void consider_oldest(GHashTable *oldest, CauseGroup *group, const TestResult *test)
{
    const TestResult *so_far = g_hash_table_lookup(oldest, group);
    if (test->since_build && (!so_far || g_strcmp0(test->since, so_far->since) < 0))
        g_hash_table_insert(oldest, group, (void *)test);
}

static void say_since(void *cause, void *oldest, void *unused)
{
    CauseGroup *group = cause;
    g_autofree char *summary = group->summary;
    group->summary = g_strconcat(summary, ", since build ", ((const TestResult *)oldest)->since_build, NULL);
}

/* What fails the build comes before known bugs, then the larger group first. */
static int most_urgent_first(const void *a, const void *b, void *urgent)
{
    const CauseGroup *first = *(CauseGroup *const *)a, *second = *(CauseGroup *const *)b;
    int order = g_hash_table_contains(urgent, second) - g_hash_table_contains(urgent, first);
    return order ? order : (int)second->tests->len - (int)first->tests->len;
}

void causes_group(Results *results)
{
    g_autoptr(GHashTable) symptoms =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) votes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->tests->len; i++) {
        TestResult *test = results->tests->pdata[i];
        if (!test_went_wrong(test))
            continue;
        g_hash_table_insert(symptoms, test, symptoms_of(test));
        vote(votes, g_hash_table_lookup(symptoms, test));
    }

    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) urgent = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) oldest = g_hash_table_new(NULL, NULL);
    g_ptr_array_set_size(results->causes, 0);
    for (guint i = 0; i < results->tests->len; i++) {
        const TestResult *test = results->tests->pdata[i];
        if (!test_went_wrong(test))
            continue;
        const Symptom *symptom = most_shared(votes, g_hash_table_lookup(symptoms, test));
        CauseGroup *group = g_hash_table_lookup(groups, symptom->key);
        if (!group) {
            g_hash_table_insert(groups, symptom->key, group = group_for(symptom));
            g_ptr_array_add(results->causes, group);
        }
        g_ptr_array_add(group->tests, g_strdup(test->name));
        consider_oldest(oldest, group, test);
        if (test_fails_build(test))
            g_hash_table_add(urgent, group);
    }
    g_hash_table_foreach(oldest, say_since, NULL);
    g_ptr_array_sort_with_data(results->causes, most_urgent_first, urgent);
}
