#include "common/script/view.h"

#include "common/event.h"

#define FIRST_CLIENT "client1."
#define SECRET "secret:"

/* The client that TEXT names by starting with WORD and a digit, or -1. */
static int client_after(const char *word, const char *text)
{
    if (!g_str_has_prefix(text, word))
        return -1;
    int client = text[strlen(word)] - '1';
    return client >= 0 && client < MAX_CLIENTS ? client : -1;
}

const char *path_without_client(const char *path)
{
    size_t length = strlen(FIRST_CLIENT);
    return client_after("client", path) >= 0 && path[length - 1] == '.' ? path + length : path;
}

bool path_is_of_client(const char *path, int client)
{
    const char *prefix = process_prefix(client);
    return g_str_has_prefix(path, prefix) && path + strlen(prefix) == path_without_client(path);
}

static bool append_id(GString *text, const View *view, int client)
{
    g_autofree char *path = g_strconcat(process_prefix(client), PATH_ME, NULL);
    const Value *id = state_get(view->state, path);
    g_autofree char *written = id->kind == VALUE_STRING ? g_strdup(id->string) : value_format(id);
    g_string_append(text, written);
    return id->kind != VALUE_ABSENT;
}

/* Appends what "{NAME}" stands for, which is itself unless NAME has a meaning. */
static bool append_meaning(GString *text, const View *view, const char *name)
{
    if (g_str_equal(name, "me"))
        return append_id(text, view, view->client);
    if (client_after("player", name) >= 0 && strlen(name) == strlen("player1"))
        return append_id(text, view, client_after("player", name));
    const char *secret = g_str_has_prefix(name, SECRET) && view->secrets
                             ? g_hash_table_lookup(secrets_values(view->secrets), name + strlen(SECRET))
                             : NULL;
    g_string_append_printf(text, secret ? "%s" : "{%s}", secret ?: name);
    return true;
}

static void escape_for_pattern(GString *text, gsize from)
{
    for (gsize at = from; at < text->len; at++)
        if (g_ascii_ispunct(text->str[at]))
            g_string_insert_c(text, (gssize)at++, '%');
}

static char *expand(const View *view, const char *text, bool is_pattern)
{
    if (!strchr(text, '{'))
        return g_strdup(text);
    GString *expanded = g_string_new(NULL);
    bool is_known = true;
    while (*text) {
        size_t length = *text == '{' ? strcspn(text + 1, "{}") : 0;
        if (length == 0 || text[length + 1] != '}') {
            g_string_append_c(expanded, *text++);
            continue;
        }
        g_autofree char *name = g_strndup(text + 1, length);
        gsize start = expanded->len;
        is_known &= append_meaning(expanded, view, name);
        if (is_pattern && strncmp(expanded->str + start, text, length + 2) != 0)
            escape_for_pattern(expanded, start);
        text += length + 2;
    }
    return g_string_free(expanded, !is_known);
}

char *view_expand(const View *view, const char *text)
{
    return expand(view, text, false);
}

char *view_expand_pattern(const View *view, const char *pattern)
{
    return expand(view, pattern, true);
}

char *view_path(const View *view, const char *path)
{
    g_autofree char *expanded = view_expand(view, path);
    if (!expanded)
        return NULL;
    if (g_str_has_prefix(expanded, FIRST_CLIENT))
        return g_strdup(path_without_client(expanded));
    if (view->client == 0 || path_without_client(expanded) != expanded || path_is_within(expanded, "server"))
        return g_steal_pointer(&expanded);
    return g_strconcat(process_prefix(view->client), expanded, NULL);
}

bool path_is_within(const char *path, const char *root)
{
    size_t length = strlen(root);
    if (strncmp(path, root, length) != 0)
        return false;
    return length == 0 || root[length - 1] == '.' || path[length] == '\0' || path[length] == '.' ||
           path[length] == '[';
}

bool path_is_drawn(const char *path)
{
    path = path_without_client(path);
    return path[strcspn(path, ":.[")] == ':';
}
