#include "codegen/roles.h"

/* A smaller id could as well be an index or an amount. */
enum { MIN_DISTINCT_ID = 32 };

static void name_in_values(GArray *history, int64_t id, const char *role)
{
    for (guint i = 0; i < history->len; i++) {
        Value *value = &g_array_index(history, Sample, i).value;
        if (value->kind == VALUE_INT && value->integer == id)
            *value = (Value){VALUE_STRING, .string = g_strdup(role)};
    }
}

static void name_player(Take *take, int64_t id, const char *role, bool in_values)
{
    GHashTable *histories = take->timeline->histories;
    g_autofree char *pattern = g_strdup_printf("(?<![0-9])%" G_GINT64_FORMAT "(?![0-9])", id);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(histories, NULL);
    for (char **path = paths; *path; path++) {
        GArray *history = g_hash_table_lookup(histories, *path);
        if (path_after(*path, PATH_TEXT))
            continue;
        if (in_values && !path_is_player_id(*path))
            name_in_values(history, id, role);
        if (!g_regex_match(regex, *path, 0, NULL))
            continue;
        g_hash_table_insert(histories, g_regex_replace_literal(regex, *path, -1, 0, role, 0, NULL),
                            g_array_ref(history));
        g_hash_table_remove(histories, *path);
    }
}

static char *role_of(int client)
{
    return g_strdup_printf("{player%d}", client + 1);
}

static const GArray *ids_of(const Take *take, int client)
{
    g_autofree char *path = g_strconcat(process_prefix(client), PATH_ME, NULL);
    return take_history(take, path);
}

void roles_name(Take *take)
{
    for (int client = 0; client < MAX_CLIENTS; client++) {
        const GArray *ids = ids_of(take, client);
        g_autofree char *role = client ? role_of(client) : g_strdup("{me}");
        for (guint i = 0; ids && i < ids->len; i++) {
            const Value *id = &g_array_index(ids, Sample, i).value;
            if (id->kind == VALUE_INT && id->integer >= MIN_DISTINCT_ID)
                name_player(take, id->integer, role, ids_of(take, 1) != NULL);
        }
    }
}

char *roles_for(const char *text, int client)
{
    GString *said = g_string_new(text);
    g_autofree char *first = role_of(0), *own = role_of(client);
    if (client > 0) {
        g_string_replace(said, "{me}", first, 0);
        g_string_replace(said, own, "{me}", 0);
    }
    return g_string_free(said, false);
}

char *path_for(const char *path, int client)
{
    int owner = path_process(path);
    g_autofree char *said = roles_for(owner == client ? path + strlen(process_prefix(client)) : path, client);
    return g_strconcat(owner == 0 && client > 0 ? "client1." : "", said, NULL);
}
