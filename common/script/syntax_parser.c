/* Recursive descent with no error paths: Lua has checked the grammar, and bounded the nesting. */
#include "common/script/syntax_parser.h"

#include <lauxlib.h>

typedef struct Parser {
    Syntax *syntax;
    lua_State *L;
    const Token *token; /* the next; white space and comments are left out */
    GPtrArray *scope;   /* the DECLARED nodes that are visible */
} Parser;

static Node *parse_expression(Parser *parser);
static Node *parse_block(Parser *parser);

static bool is_at(const Parser *parser, const char *text)
{
    return span_is(parser->syntax->source, parser->token->span, text);
}

static bool is_at_any(const Parser *parser, const char *const *texts)
{
    while (*texts && !is_at(parser, *texts))
        texts++;
    return *texts != NULL;
}

#define IS_AT_ANY(parser, ...) is_at_any(parser, (const char *const[]){__VA_ARGS__, NULL})

static bool take(Parser *parser, const char *text)
{
    bool found = is_at(parser, text);
    parser->token += found;
    return found;
}

static Node *begin_at(Parser *parser, NodeKind kind, Span start)
{
    Node *node = g_new(Node, 1);
    *node = (Node){kind, {start.begin, start.begin, start.line, start.column}, .children = g_ptr_array_new()};
    g_ptr_array_add(parser->syntax->nodes, node);
    return node;
}

static Node *begin(Parser *parser, NodeKind kind)
{
    return begin_at(parser, kind, parser->token->span);
}

static Node *add(Node *parent, Node *child)
{
    child->parent = parent;
    parent->height = MAX(parent->height, child->height + 1);
    g_ptr_array_add(parent->children, child);
    return child;
}

/* Ends NODE with the last token that was taken. */
static Node *finish(const Parser *parser, Node *node)
{
    if (parser->token->span.begin > node->span.begin)
        node->span.end = parser->token[-1].span.end;
    return node;
}

static Node *take_and_finish(Parser *parser, Node *node)
{
    parser->token++;
    return finish(parser, node);
}

static Node *wrap(Parser *parser, NodeKind kind, Node *first)
{
    Node *node = begin_at(parser, kind, first->span);
    add(node, first);
    return node;
}

static Node *parse_word(Parser *parser, NodeKind kind)
{
    Node *node = take_and_finish(parser, begin(parser, kind));
    char *word = g_strndup(parser->syntax->source + node->span.begin, node->span.end - node->span.begin);
    node->value = (Value){VALUE_STRING, .string = word};
    return node;
}

static Node *parse_name(Parser *parser)
{
    Node *name = parse_word(parser, NODE_NAME);
    for (guint i = parser->scope->len; !name->declaration && i-- > 0;)
        if (value_equal(&((Node *)parser->scope->pdata[i])->value, &name->value))
            name->declaration = parser->scope->pdata[i];
    return name;
}

static Value value_on_top(lua_State *L)
{
    size_t size;
    const char *bytes = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
    if (bytes)
        return (Value){VALUE_STRING, .string = g_utf8_make_valid(bytes, (gssize)size)};
    if (lua_isinteger(L, -1))
        return (Value){VALUE_INT, .integer = lua_tointeger(L, -1)};
    if (lua_isboolean(L, -1))
        return (Value){VALUE_BOOL, .integer = lua_toboolean(L, -1)};
    return lua_isnil(L, -1) ? value_absent : (Value){VALUE_FLOAT, .real = lua_tonumber(L, -1)};
}

static Node *parse_literal(Parser *parser)
{
    Node *node = begin(parser, NODE_LITERAL);
    take(parser, "-");
    take_and_finish(parser, node);
    g_autoptr(GString) chunk = g_string_new("return ");
    g_string_append_len(chunk, parser->syntax->source + node->span.begin,
                        (gssize)(node->span.end - node->span.begin));
    if (luaL_dostring(parser->L, chunk->str) == LUA_OK)
        node->value = value_on_top(parser->L);
    lua_settop(parser->L, 0);
    return node;
}

static void parse_expressions(Parser *parser, Node *parent)
{
    do
        add(parent, parse_expression(parser));
    while (take(parser, ","));
}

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

/* From the opening parenthesis on. */
static Node *parse_function(Parser *parser, Node *function, bool is_method)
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

static Node *parse_field(Parser *parser)
{
    Node *field = begin(parser, NODE_FIELD);
    if (take(parser, "[")) {
        add(field, parse_expression(parser));
        take(parser, "]");
    } else if (parser->token->kind == TOKEN_NAME &&
               span_is(parser->syntax->source, parser->token[1].span, "=")) {
        add(field, parse_word(parser, NODE_LITERAL));
    }
    take(parser, "=");
    add(field, parse_expression(parser));
    return finish(parser, field);
}

static Node *parse_table(Parser *parser)
{
    Node *table = begin(parser, NODE_TABLE);
    take(parser, "{");
    while (!take(parser, "}"))
        if (!take(parser, ",") && !take(parser, ";"))
            add(table, parse_field(parser));
    return finish(parser, table);
}

static Node *parse_call(Parser *parser, Node *function)
{
    Node *call = wrap(parser, NODE_CALL, function);
    if (!take(parser, "(")) {
        add(call, is_at(parser, "{") ? parse_table(parser) : parse_literal(parser));
        return finish(parser, call);
    }
    if (!is_at(parser, ")"))
        parse_expressions(parser, call);
    return take_and_finish(parser, call);
}

static Node *parse_index(Parser *parser, Node *table)
{
    Node *index = wrap(parser, NODE_INDEX, table);
    bool has_brackets = is_at(parser, "[");
    parser->token++;
    add(index, has_brackets ? parse_expression(parser) : parse_word(parser, NODE_LITERAL));
    parser->token += has_brackets;
    return finish(parser, index);
}

static Node *parse_parentheses(Parser *parser)
{
    Node *node = begin(parser, NODE_OPERATION);
    take(parser, "(");
    add(node, parse_expression(parser));
    return take_and_finish(parser, node);
}

static Node *parse_suffixed(Parser *parser)
{
    Node *node = is_at(parser, "(") ? parse_parentheses(parser) : parse_name(parser);
    for (;;) {
        if (IS_AT_ANY(parser, ".", ":", "["))
            node = parse_index(parser, node);
        else if (IS_AT_ANY(parser, "(", "{") || parser->token->kind == TOKEN_STRING)
            node = parse_call(parser, node);
        else
            return node;
    }
}

/* -2 is a literal, but -2^2 is the negative of a power. */
static bool is_at_negative_number(const Parser *parser)
{
    return is_at(parser, "-") && parser->token[1].kind == TOKEN_NUMBER &&
           !span_is(parser->syntax->source, parser->token[2].span, "^");
}

static Node *parse_operand(Parser *parser)
{
    if (parser->token->kind == TOKEN_NUMBER || parser->token->kind == TOKEN_STRING ||
        IS_AT_ANY(parser, "nil", "true", "false", "-"))
        return parse_literal(parser);
    if (is_at(parser, "..."))
        return take_and_finish(parser, begin(parser, NODE_VARARG));
    if (is_at(parser, "function"))
        return parse_function(parser, begin_at(parser, NODE_FUNCTION, parser->token++->span), false);
    return is_at(parser, "{") ? parse_table(parser) : parse_suffixed(parser);
}

static bool is_at_binary_operator(const Parser *parser)
{
    return IS_AT_ANY(parser, "+", "-", "*", "/", "//", "%", "^", "..", "&", "|", "~", "<<", ">>",
                     "==", "~=", "<", "<=", ">", ">=", "and", "or");
}

static Node *parse_expression(Parser *parser)
{
    Span start = parser->token->span;
    Node *operation = NULL;
    for (;; parser->token++) {
        while (IS_AT_ANY(parser, "not", "#", "~", "-") && !is_at_negative_number(parser))
            parser->token++;
        Node *operand = parse_operand(parser);
        if (operand->span.begin == start.begin && !is_at_binary_operator(parser))
            return operand;
        operation = operation ?: begin_at(parser, NODE_OPERATION, start);
        add(operation, operand);
        if (!is_at_binary_operator(parser))
            return finish(parser, operation);
    }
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
