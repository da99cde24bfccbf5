/* What syntax_expressions.c and syntax_statements.c share. They descend with no error paths: Lua has checked
 * the grammar, and bounded the nesting. */
#pragma once
#include "common/script/syntax_parser.h"

typedef struct Parser {
    Syntax *syntax;
    lua_State *L;
    const Token *token; /* the next; white space and comments are left out */
    GPtrArray *scope;   /* the DECLARED nodes that are visible */
} Parser;

static inline bool is_at(const Parser *parser, const char *text)
{
    return span_is(parser->syntax->source, parser->token->span, text);
}

static inline bool is_at_any(const Parser *parser, const char *const *texts)
{
    while (*texts && !is_at(parser, *texts))
        texts++;
    return *texts != NULL;
}

#define IS_AT_ANY(parser, ...) is_at_any(parser, (const char *const[]){__VA_ARGS__, NULL})

static inline bool take(Parser *parser, const char *text)
{
    bool found = is_at(parser, text);
    parser->token += found;
    return found;
}

static inline Node *begin_at(Parser *parser, NodeKind kind, Span start)
{
    Node *node = g_new(Node, 1);
    *node = (Node){kind, {start.begin, start.begin, start.line, start.column}, .children = g_ptr_array_new()};
    g_ptr_array_add(parser->syntax->nodes, node);
    return node;
}

static inline Node *begin(Parser *parser, NodeKind kind)
{
    return begin_at(parser, kind, parser->token->span);
}

static inline Node *add(Node *parent, Node *child)
{
    child->parent = parent;
    parent->height = MAX(parent->height, child->height + 1);
    g_ptr_array_add(parent->children, child);
    return child;
}

/* Ends NODE with the last token that was taken. */
static inline Node *finish(const Parser *parser, Node *node)
{
    if (parser->token->span.begin > node->span.begin)
        node->span.end = parser->token[-1].span.end;
    return node;
}

static inline Node *take_and_finish(Parser *parser, Node *node)
{
    parser->token++;
    return finish(parser, node);
}

static inline Node *wrap(Parser *parser, NodeKind kind, Node *first)
{
    Node *node = begin_at(parser, kind, first->span);
    add(node, first);
    return node;
}

/* syntax_expressions.c */
Node *parse_word(Parser *parser, NodeKind kind);
Node *parse_name(Parser *parser);
Node *parse_index(Parser *parser, Node *table);
Node *parse_suffixed(Parser *parser);
Node *parse_expression(Parser *parser);
void parse_expressions(Parser *parser, Node *parent);

/* syntax_statements.c. From the opening parenthesis on. */
Node *parse_function(Parser *parser, Node *function, bool is_method);
