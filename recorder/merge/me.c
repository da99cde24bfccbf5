#include "recorder/merge/me.h"

#include "common/script/syntax_tokens.h"

#include <inttypes.h>

static bool denotes_player(GHashTable *facts, const char *name, int position)
{
    g_autofree char *key = g_strconcat(FACT_GM_DECLARED, name, NULL);
    const char *declared = g_hash_table_lookup(facts, key);
    g_auto(GStrv) parameters = g_strsplit_set(declared ? declared : "", " ,\t", -1);
    for (char **parameter = parameters; *parameter; parameter++)
        if (**parameter && position-- == 0)
            return g_str_equal(*parameter, "player");
    return false;
}

static bool is_own_id(const GmRun *gm, const char *text, size_t length)
{
    g_autofree char *id = g_strdup_printf("%" PRId64, gm->player);
    return strlen(id) == length && memcmp(id, text, length) == 0;
}

static size_t word_length(const char *word)
{
    const char *close = *word == '"' ? strchr(word + 1, '"') : NULL;
    return close ? (size_t)(close + 1 - word) : strcspn(word, " \t");
}

/* NULL if WORD is nobody's id. */
static char *role_of(const GmRun *gm, const Value *const *ids, const char *word, size_t length)
{
    if (is_own_id(gm, word, length))
        return g_strdup("{me}");
    for (int i = 0; i < MAX_CLIENTS; i++)
        if (ids[i]->kind == VALUE_INT && is_own_id(&(GmRun){ids[i]->integer}, word, length))
            return g_strdup_printf("{player%d}", i + 1);
    return NULL;
}

char *me_in_command(GHashTable *facts, const GmRun *gm, const Value *const *ids)
{
    GString *out = g_string_new(NULL);
    g_autofree char *name = NULL;
    const char *word = gm->command;
    for (int position = -1; *word; position++) {
        size_t gap = strspn(word, " \t"), length = word_length(word + gap);
        g_string_append_len(out, word, (gssize)gap);
        word += gap;
        if (!name)
            name = g_strndup(word, length);
        const char *bare_name = name + g_ascii_ispunct(*name);
        g_autofree char *role = position >= 0 ? role_of(gm, ids, word, length) : NULL;
        if (role && (denotes_player(facts, name, position) || denotes_player(facts, bare_name, position)))
            g_string_append(out, role);
        else
            g_string_append_len(out, word, (gssize)length);
        word += length;
    }
    return g_string_free(out, FALSE);
}

typedef struct Code {
    const char *source;
    const Token *tokens; /* without white space and comments */
} Code;

static bool is_one_of(const Code *code, int index, const char *symbols)
{
    const Span *span = &code->tokens[index].span;
    return code->tokens[index].kind == TOKEN_SYMBOL && span->end - span->begin == 1 &&
           strchr(symbols, code->source[span->begin]);
}

/* The bracket that the token at INDEX stands in, or -1; POSITION counts the commas between them. */
static int enclosing_bracket(const Code *code, int index, int *position)
{
    int depth = 0;
    while (--index >= 0) {
        depth += is_one_of(code, index, ")]}") - is_one_of(code, index, "([{");
        if (depth < 0)
            break;
        *position += depth == 0 && is_one_of(code, index, ",");
    }
    return index;
}

/* `world.players[...]` may be declared under either of its names. */
static bool is_player_argument(GHashTable *facts, const Code *code, int index)
{
    int position = 0, bracket = enclosing_bracket(code, index, &position);
    if (bracket < 1 || !is_one_of(code, bracket, "([") || !is_one_of(code, index - 1, "([,") ||
        !is_one_of(code, index + 1, ")],"))
        return false;
    size_t end = code->tokens[bracket - 1].span.end;
    for (int first = bracket - 1; first >= 0 && code->tokens[first].kind == TOKEN_NAME; first -= 2) {
        size_t begin = code->tokens[first].span.begin;
        g_autofree char *name = g_strndup(code->source + begin, end - begin);
        if (denotes_player(facts, name, position))
            return true;
        if (first == 0 || !is_one_of(code, first - 1, ".:"))
            break;
    }
    return false;
}

char *me_in_code(GHashTable *facts, const GmRun *gm)
{
    g_autoptr(GArray) tokens = tokens_read(gm->command);
    tokens_drop_trivia(tokens);
    Code code = {gm->command, (const Token *)tokens->data};
    GString *out = g_string_new(gm->command);
    for (int i = (int)tokens->len - 1; i >= 0; i--) {
        Span span = code.tokens[i].span;
        if (code.tokens[i].kind == TOKEN_NUMBER &&
            is_own_id(gm, code.source + span.begin, span.end - span.begin) &&
            is_player_argument(facts, &code, i)) {
            g_string_erase(out, (gssize)span.begin, (gssize)(span.end - span.begin));
            g_string_insert(out, (gssize)span.begin, "me");
        }
    }
    return g_string_free(out, FALSE);
}
