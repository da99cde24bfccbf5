#include "recorder/likeness.h"

#include "common/suggest.h"

#include <string.h>

/* Stands for each byte of a whole secret, and is never typed. */
#define BLANK '\x01'

enum {
    MIN_BYTES = 4,         /* fewer match by chance */
    MIN_GUESSED_BYTES = 6, /* of a secret that a typo or a piece may stand for */
    BYTES_A_TYPO = 4,
    MAX_TYPOS = 3,
    LONG_PIECE_BYTES = 10, /* tells too much, however long the secret */
};

#define FOR_EACH_SECRET(name, value, secrets)                   \
    const char *name, *value;                                   \
    GHashTableIter iterator;                                    \
    g_hash_table_iter_init(&iterator, secrets_values(secrets)); \
    while (g_hash_table_iter_next(&iterator, (void **)&name, (void **)&value))

static char *without_whole_secrets(const char *text, const Secrets *secrets)
{
    char *rest = g_strdup(text);
    FOR_EACH_SECRET (name, value, secrets)
        for (const char *at = strstr(text, value); at; at = strstr(at + 1, value))
            memset(rest + (at - text), BLANK, strlen(value));
    return rest;
}

static bool is_whole_characters(const char *text, size_t length)
{
    return g_utf8_validate(text, (gssize)length, NULL) && !memchr(text, BLANK, length);
}

/* The stretch that the fewest typos lie between it and SECRET; of equals, the longest. Case is no typo. */
static Likeness find_mistyped(const char *text, const char *name, const char *secret)
{
    size_t size = strlen(secret), total = strlen(text);
    size_t typos = size < MIN_GUESSED_BYTES ? 0 : MIN(size / BYTES_A_TYPO, MAX_TYPOS), fewest = typos + 1;
    Likeness best = {0};
    for (size_t length = size + typos; length >= MAX(size - typos, MIN_BYTES); length--) {
        for (size_t start = 0; start + length <= total; start++) {
            g_autofree char *stretch = g_strndup(text + start, length);
            size_t distance = is_whole_characters(stretch, length) ? edit_distance(stretch, secret) : fewest;
            best = distance < fewest ? (Likeness){name, start, length} : best;
            fewest = MIN(fewest, distance);
        }
    }
    return best;
}

static Likeness find_piece(const char *text, const char *name, const char *secret)
{
    size_t least = CLAMP((2 * strlen(secret) + 2) / 3, MIN_GUESSED_BYTES, LONG_PIECE_BYTES);
    for (const char *start = text; *start; start = g_utf8_next_char(start)) {
        const char *end = start;
        while (*end && memmem(secret, strlen(secret), start, (size_t)(g_utf8_next_char(end) - start)))
            end = g_utf8_next_char(end);
        if ((size_t)(end - start) >= least)
            return (Likeness){name, (size_t)(start - text), (size_t)(end - start)};
    }
    return (Likeness){0};
}

Likeness likeness_find(const char *text, const Secrets *secrets)
{
    g_autofree char *rest = without_whole_secrets(text, secrets);
    Likeness first = {0};
    FOR_EACH_SECRET (name, value, secrets) {
        Likeness found = find_mistyped(rest, name, value);
        found = found.name ? found : find_piece(rest, name, value);
        first = found.name && (!first.name || found.start < first.start) ? found : first;
    }
    return first;
}

Likeness likeness_find_beginning(const char *text, const Secrets *secrets)
{
    for (const char *start = text; *start; start = g_utf8_next_char(start)) {
        FOR_EACH_SECRET (name, value, secrets)
            if (g_str_has_prefix(value, start))
                return (Likeness){name, (size_t)(start - text), strlen(start)};
    }
    return (Likeness){0};
}

Likeness likeness_find_rest(const char *before, const char *text, const Secrets *secrets)
{
    Likeness beginning = likeness_find_beginning(before, secrets);
    if (!beginning.name)
        return beginning;
    const char *rest =
        (char *)g_hash_table_lookup(secrets_values(secrets), beginning.name) + beginning.length;
    return *rest && g_str_has_prefix(text, rest) ? (Likeness){beginning.name, 0, strlen(rest)}
                                                 : (Likeness){0};
}
