#include "common/script/syntax_descent.h"

static Node *parse_block(Parser *parser);

static void parse_declared(Parser *parser, Node *parent)
{
    do {
        if (parser->token->kind == TOKEN_NAME)
            add(parent, parse_word(parser, NODE_DECLARED));
        else
            take(parser, "...");
        /* An attribute, as in <const>. */
        if (take(parser, "<"))
            parser->token += 2;
    } while (take(parser, ","));
}

static void declare(Parser *parser, const Node *parent)
{
    for (guint i = 0; i < parent->children->len; i++)
        if (node_child(parent, (int)i)->kind == NODE_DECLARED)
            g_ptr_array_add(parser->scope, parent->children->pdata[i]);
}

/* Adds to PARENT a block in which its declared names are visible. */
static void parse_scope(Parser *parser, Node *parent)
{
    guint outer = parser->scope->len;
    declare(parser, parent);
    add(parent, parse_block(parser));
    if (parent->kind == NODE_REPEAT && take(parser, "until"))
        add(parent, parse_expression(parser));
    g_ptr_array_set_size(parser->scope, (gint)outer);
}

Node *parse_function(Parser *parser, Node *function, bool is_method)
{
    if (is_method)
        add(function, begin(parser, NODE_DECLARED))->value =
            (Value){VALUE_STRING, .string = g_strdup("self")};
    take(parser, "(");
    parse_declared(parser, function);
    take(parser, ")");
    parse_scope(parser, function);
    return take_and_finish(parser, function);
}

static bool is_at_block_end(const Parser *parser)
{
    return parser->token->kind == TOKEN_END || IS_AT_ANY(parser, "end", "else", "elseif", "until");
}

/* Each of these parses what follows a statement's first token. */

static void parse_if(Parser *parser, Node *node)
{
    do {
        add(node, parse_expression(parser));
        take(parser, "then");
        parse_scope(parser, node);
    } while (take(parser, "elseif"));
    if (take(parser, "else"))
        parse_scope(parser, node);
    take(parser, "end");
}

static void parse_do(Parser *parser, Node *node)
{
    parse_scope(parser, node);
    take(parser, "end");
}

static void parse_while(Parser *parser, Node *node)
{
    parse_expressions(parser, node);
    take(parser, "do");
    parse_do(parser, node);
}

static void parse_for(Parser *parser, Node *node)
{
    parse_declared(parser, node);
    parser->token++;
    parse_while(parser, node);
}

static void parse_local(Parser *parser, Node *node)
{
    if (take(parser, "function")) {
        g_ptr_array_add(parser->scope, add(node, parse_word(parser, NODE_DECLARED)));
        add(node, parse_function(parser, begin(parser, NODE_FUNCTION), false));
        return;
    }
    parse_declared(parser, node);
    if (take(parser, "="))
        parse_expressions(parser, node);
    declare(parser, node);
}

static void parse_named_function(Parser *parser, Node *node)
{
    Node *name = parse_name(parser);
    bool is_method = false;
    while (!is_at(parser, "(")) {
        is_method = is_at(parser, ":");
        name = parse_index(parser, name);
    }
    add(node, finish(parser, wrap(parser, NODE_LIST, name)));
    Node *function = parse_function(parser, begin(parser, NODE_FUNCTION), is_method);
    add(node, finish(parser, wrap(parser, NODE_LIST, function)));
}

static void parse_return(Parser *parser, Node *node)
{
    if (!is_at_block_end(parser) && !is_at(parser, ";"))
        parse_expressions(parser, node);
}

static void parse_label(Parser *parser, Node *node)
{
    parser->token += node->kind == NODE_LABEL ? 2 : 1;
}

static const struct {
    const char *opening;
    NodeKind kind;
    void (*parse_rest)(Parser *parser, Node *node);
} STATEMENTS[] = {
    {"if", NODE_IF, parse_if},
    {"do", NODE_DO, parse_do},
    {"while", NODE_WHILE, parse_while},
    {"for", NODE_FOR, parse_for},
    {"repeat", NODE_REPEAT, parse_scope},
    {"local", NODE_LOCAL, parse_local},
    {"function", NODE_ASSIGN, parse_named_function},
    {"return", NODE_RETURN, parse_return},
    {"break", NODE_JUMP, NULL},
    {"goto", NODE_JUMP, parse_label},
    {"::", NODE_LABEL, parse_label},
};

static Node *parse_call_or_assignment(Parser *parser)
{
    Node *first = parse_suffixed(parser);
    if (!IS_AT_ANY(parser, ",", "="))
        return first;
    Node *variables = wrap(parser, NODE_LIST, first);
    while (take(parser, ","))
        add(variables, parse_suffixed(parser));
    Node *node = wrap(parser, NODE_ASSIGN, finish(parser, variables));
    take(parser, "=");
    Node *values = begin(parser, NODE_LIST);
    parse_expressions(parser, values);
    add(node, finish(parser, values));
    return finish(parser, node);
}

static Node *parse_statement(Parser *parser)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STATEMENTS); i++) {
        if (!is_at(parser, STATEMENTS[i].opening))
            continue;
        Node *node = begin_at(parser, STATEMENTS[i].kind, parser->token++->span);
        if (STATEMENTS[i].parse_rest)
            STATEMENTS[i].parse_rest(parser, node);
        return finish(parser, node);
    }
    return parse_call_or_assignment(parser);
}

static Node *parse_block(Parser *parser)
{
    Node *block = begin(parser, NODE_BLOCK);
    while (!is_at_block_end(parser))
        if (!take(parser, ";"))
            add(block, parse_statement(parser));
    return finish(parser, block);
}

void syntax_build(Syntax *syntax, lua_State *L)
{
    g_autoptr(GArray) tokens = g_array_copy(syntax->tokens);
    g_autoptr(GPtrArray) scope = g_ptr_array_new();
    tokens_drop_trivia(tokens);
    syntax->root = parse_block(&(Parser){syntax, L, (const Token *)tokens->data, scope});
}
