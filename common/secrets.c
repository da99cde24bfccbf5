#include "common/secrets.h"

struct Secrets {
    GHashTable *values;
};

Secrets *secrets_new(char *const *names)
{
    Secrets *secrets = g_new(Secrets, 1);
    secrets->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (char *const *name = names; name && *name; name++)
        secrets_add(secrets, *name, g_getenv(*name));
    return secrets;
}

void secrets_free(Secrets *secrets)
{
    if (secrets)
        g_hash_table_unref(secrets->values);
    g_free(secrets);
}

void secrets_add(Secrets *secrets, const char *name, const char *value)
{
    if (value && *value)
        g_hash_table_replace(secrets->values, g_strdup(name), g_strdup(value));
}

GHashTable *secrets_values(const Secrets *secrets)
{
    return secrets->values;
}

/* The longest secret that TEXT starts with, so that no part of one is left by replacing a shorter one. */
static size_t longest_at(const Secrets *secrets, const char *text, const char **found)
{
    size_t longest = 0;
    GHashTableIter iterator;
    const char *name, *value;
    g_hash_table_iter_init(&iterator, secrets->values);
    while (g_hash_table_iter_next(&iterator, (void **)&name, (void **)&value)) {
        if (*value == *text && strlen(value) > longest && strncmp(text, value, strlen(value)) == 0) {
            longest = strlen(value);
            *found = name;
        }
    }
    return longest;
}

char *secrets_hide(const Secrets *secrets, const char *text)
{
    if (!secrets || g_hash_table_size(secrets->values) == 0)
        return g_strdup(text);
    GString *hidden = g_string_new(NULL);
    while (*text) {
        const char *name = NULL;
        size_t length = longest_at(secrets, text, &name);
        if (length)
            g_string_append_printf(hidden, "{secret:%s}", name);
        else
            g_string_append_c(hidden, *text);
        text += MAX(length, 1);
    }
    return g_string_free(hidden, FALSE);
}
