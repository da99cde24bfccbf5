#include "common/secrets.h"

enum { MIN_PART_BYTES = 5 };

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

/* In bytes, and in whole characters. */
static size_t common_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    while (length > 0 && (a[length] & 0xC0) == 0x80)
        length--;
    return length;
}

static size_t longest_part_at(const Secrets *secrets, const char *text, const char **found)
{
    size_t longest = 0;
    GHashTableIter iterator;
    const char *name, *value;
    g_hash_table_iter_init(&iterator, secrets->values);
    while (g_hash_table_iter_next(&iterator, (void **)&name, (void **)&value)) {
        for (const char *part = strchr(value, *text); part; part = strchr(part + 1, *text)) {
            size_t length = common_start(text, part);
            if (length >= MIN_PART_BYTES && length > longest) {
                longest = length;
                *found = name;
            }
        }
    }
    return longest;
}

/* A log line has been hidden once already, and a secret may well hold the word "secret". */
static size_t placeholder_at(const Secrets *secrets, const char *text, const char **found)
{
    const char *end = g_str_has_prefix(text, "{secret:") ? strchr(text, '}') : NULL;
    g_autofree char *name = end ? g_strndup(text, (size_t)(end - text)) : NULL;
    bool is_known =
        name && g_hash_table_lookup_extended(secrets->values, strchr(name, ':') + 1, (void **)found, NULL);
    return is_known ? strlen(name) + 1 : 0;
}

static char *hide(const Secrets *secrets, const char *text, bool parts_too)
{
    if (!secrets || g_hash_table_size(secrets->values) == 0)
        return g_strdup(text);
    GString *hidden = g_string_new(NULL);
    while (*text) {
        const char *name = NULL;
        size_t length = placeholder_at(secrets, text, &name) ?: longest_at(secrets, text, &name);
        if (length)
            g_string_append_printf(hidden, "{secret:%s}", name);
        else if (parts_too && (length = longest_part_at(secrets, text, &name)))
            g_string_append_printf(hidden, "{part of secret:%s}", name);
        else
            g_string_append_c(hidden, *text);
        text += MAX(length, 1);
    }
    return g_string_free(hidden, FALSE);
}

char *secrets_hide(const Secrets *secrets, const char *text)
{
    return hide(secrets, text, false);
}

char *secrets_hide_parts(const Secrets *secrets, const char *text)
{
    return hide(secrets, text, true);
}
