#include "common/script/syntax.h"

#include "common/error.h"
#include "common/script/syntax_parser.h"

#include <lauxlib.h>

/* Hands Lua one token at a time, so that the one it stopped at is known. */
typedef struct Feed {
    const Syntax *syntax;
    guint next;
    bool has_ended;
} Feed;

static const Token *token_at(const Syntax *syntax, guint index)
{
    return &g_array_index(syntax->tokens, Token, index);
}

static const char *feed_token(lua_State *L, void *user, size_t *size)
{
    Feed *feed = user;
    const Token *token = token_at(feed->syntax, feed->next);
    const char *text = feed->syntax->source + token->span.begin;
    feed->has_ended = token->kind == TOKEN_END;
    feed->next += !feed->has_ended;
    *size = token->span.end - token->span.begin;
    /* A byte order mark and a first line with # are not Lua's own. */
    if ((token->kind == TOKEN_SPACE && (guchar)*text > '~') ||
        (token->kind == TOKEN_COMMENT && *text == '#')) {
        *size = 1;
        return " ";
    }
    return text;
}

/* Lua reads a little past the token that it rejects, and names only its line and text. */
static Span rejected_span(const Feed *feed, int line, const char *message)
{
    const Syntax *syntax = feed->syntax;
    if (g_str_has_suffix(message, "<eof>") && token_at(syntax, MAX(feed->next, 1) - 1)->kind != TOKEN_BROKEN)
        return token_at(syntax, syntax->tokens->len - 1)->span;
    const char *near = strstr(message, " near '");
    Span found = {.line = MAX(line, 1), .column = 1};
    for (guint i = feed->next; i-- > 0;) {
        const Token *token = token_at(syntax, i);
        if (token->kind == TOKEN_SPACE || token->kind == TOKEN_COMMENT || token->span.line > line)
            continue;
        bool is_named = near && near[strlen(" near '")] == syntax->source[token->span.begin];
        bool may_be_unread = i + 1 == feed->next && !feed->has_ended && token->kind != TOKEN_STRING;
        if (token->kind == TOKEN_BROKEN || (is_named && !may_be_unread))
            return token->span;
        if (token->span.line < line)
            break;
        found = token->span;
    }
    return found;
}

static bool compiles(const Syntax *syntax, lua_State *L, Span *where, GError **error)
{
    Feed feed = {syntax};
    if (lua_load(L, feed_token, &feed, "=", "t") == LUA_OK)
        return true;
    g_autofree char *message = g_utf8_make_valid(lua_tostring(L, -1), -1);
    char *words = message;
    int line =
        *message == ':' ? (int)strtol(message + 1, &words, 10) : token_at(syntax, feed.next)->span.line;
    /* A stray break or goto is noticed only where its function ends. */
    const char *cause = strstr(words, " at line ");
    if (cause && !strstr(words, "expected"))
        line = (int)strtol(cause + strlen(" at line "), NULL, 10);
    *where = rejected_span(&feed, line, cause && !strstr(words, "expected") ? "" : words);
    return FAIL(error, ERROR_USAGE, "%s",
                strstr(words, "C stack overflow") ? "this is nested too deeply"
                                                  : words + strspn(words, ": "));
}

static void node_free(void *data)
{
    Node *node = data;
    g_ptr_array_unref(node->children);
    value_clear(&node->value);
    g_free(node);
}

static int compare_nodes(const void *left, const void *right)
{
    const Node *a = *(Node *const *)left, *b = *(Node *const *)right;
    return a->span.begin != b->span.begin ? (a->span.begin < b->span.begin ? -1 : 1) : b->height - a->height;
}

/* Lua bounds nesting, but not chains such as a.b.c. */
static bool is_shallow(const Syntax *syntax, Span *where, GError **error)
{
    const Node *node = syntax->root;
    for (guint i = 0; i < syntax->nodes->len; i++)
        if (((Node *)syntax->nodes->pdata[i])->height == SYNTAX_MAX_DEPTH)
            node = syntax->nodes->pdata[i];
    *where = node->span;
    return syntax->root->height <= SYNTAX_MAX_DEPTH || FAIL(error, ERROR_USAGE, "this is nested too deeply");
}

Syntax *syntax_parse(const char *source, Span *where, GError **error)
{
    g_autoptr(Syntax) syntax = g_new0(Syntax, 1);
    syntax->source = g_strdup(source);
    syntax->tokens = tokens_read(source);
    syntax->nodes = g_ptr_array_new_with_free_func(node_free);
    lua_State *L = luaL_newstate();
    if (compiles(syntax, L, where, error))
        syntax_build(syntax, L);
    lua_close(L);
    if (!syntax->root || !is_shallow(syntax, where, error))
        return NULL;
    g_ptr_array_sort(syntax->nodes, compare_nodes);
    return g_steal_pointer(&syntax);
}

void syntax_free(Syntax *syntax)
{
    if (!syntax)
        return;
    g_ptr_array_unref(syntax->nodes);
    g_array_unref(syntax->tokens);
    g_free(syntax->source);
    g_free(syntax);
}

const Node *node_child(const Node *node, int index)
{
    int count = node ? (int)node->children->len : 0;
    if (index < 0)
        index += count;
    return index >= 0 && index < count ? node->children->pdata[index] : NULL;
}

const char *node_string(const Node *node)
{
    return node && node->kind == NODE_LITERAL && node->value.kind == VALUE_STRING ? node->value.string : NULL;
}

const char *node_global(const Node *node)
{
    return node && node->kind == NODE_NAME && !node->declaration ? node->value.string : NULL;
}

const char *field_key(const Node *field)
{
    return node_string(node_child(field, -2));
}

bool node_holds(const Node *node, bool (*test)(const Node *node))
{
    for (guint i = 0; i < node->children->len; i++)
        if (node_holds(node->children->pdata[i], test))
            return true;
    return test(node);
}
