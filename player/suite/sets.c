#include "player/suite/sets.h"
#include "common/error.h"
#include "common/suggest.h"

static char **load_list(const char *path, GError **error)
{
    g_autoptr(json_t) json = json_file_load(path, error);
    if (!json)
        return NULL;
    g_auto(GStrv) list = g_new0(char *, json_array_size(json) + 1);
    for (size_t i = 0; i < json_array_size(json) && json_is_string(json_array_get(json, i)); i++)
        list[i] = g_strdup(json_string_value(json_array_get(json, i)));
    if (json_is_array(json) && g_strv_length(list) == json_array_size(json))
        return g_steal_pointer(&list);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                "%s: a set must be a list of strings, such as [\"login\", \"shop/*\", \"tag:smoke\"]", path);
    return NULL;
}

char **set_selectors(const Config *config, const char *set, GError **error)
{
    if (g_hash_table_contains(config->sets, set))
        return g_strdupv(g_hash_table_lookup(config->sets, set));
    if (g_str_has_suffix(set, ".json") || strchr(set, '/'))
        return load_list(set, error);
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(config->sets, NULL);
    g_autofree char *suggestion = suggest_phrase(set, names);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s has no set \"%s\"%s", config->file, set, suggestion);
    return NULL;
}

static char *last_failed_path(const Config *config)
{
    return g_build_filename(config->root, ".retake", "last-failed.json", NULL);
}

char **last_failed_load(const Config *config)
{
    g_autofree char *path = last_failed_path(config);
    return load_list(path, NULL) ?: g_new0(char *, 1);
}

void last_failed_save(const Config *config, const Results *results)
{
    g_autoptr(json_t) failed = json_array();
    g_autoptr(GHashTable) judged = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->tests->len; i++) {
        const TestResult *test = results->tests->pdata[i];
        if (g_strcmp0(test->kind, KIND_NOT_RUN) == 0)
            continue;
        g_hash_table_add(judged, g_strdup(test->name));
        /* While its script was broken, a case went by the script's name. */
        g_hash_table_add(judged, g_strndup(test->name, strcspn(test->name, "[")));
        if (test->status != STATUS_PASSED)
            json_array_append_new(failed, json_text(test->name));
    }
    g_auto(GStrv) earlier = last_failed_load(config);
    for (char **name = earlier; *name; name++)
        if (!g_hash_table_contains(judged, *name))
            json_array_append_new(failed, json_string(*name));
    g_autofree char *path = last_failed_path(config);
    json_file_save(failed, path, NULL);
}
