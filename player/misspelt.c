#include "player/misspelt.h"

#include "common/suggest.h"

typedef struct Search {
    const char *pattern;
    bool covers;
    GHashTable *names; /* every path, and every part that one begins with */
} Search;

static void note_path(const char *path, const Value *value, void *user)
{
    Search *search = user;
    search->covers |= path_matches(search->pattern, path);
    for (size_t length = 0; value->kind != VALUE_PLACES && !search->covers && path[length];) {
        length += strcspn(path + length + 1, ".[") + 1;
        g_hash_table_add(search->names, g_strndup(path, length));
    }
}

char *pattern_meant(const State *state, const char *pattern)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {pattern, .names = names};
    state_foreach(state, note_path, &search);
    g_autofree char *stem = g_strndup(pattern, strcspn(pattern, "*{["));
    if (g_str_has_suffix(stem, "."))
        stem[strlen(stem) - 1] = '\0';
    if (search.covers || !*stem || g_hash_table_contains(names, stem))
        return NULL;
    g_autofree const char **all = (const char **)g_hash_table_get_keys_as_array(names, NULL);
    const char *closest = suggest_closest(stem, all);
    return closest && edit_distance(stem, closest) <= 1 ? g_strdup(closest) : NULL;
}
