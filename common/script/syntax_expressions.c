#include "common/script/literal.h"
#include "common/script/syntax_descent.h"

#include <lauxlib.h>

Node *parse_word(Parser *parser, NodeKind kind)
{
    Node *node = take_and_finish(parser, begin(parser, kind));
    char *word = g_strndup(parser->syntax->source + node->span.begin, node->span.end - node->span.begin);
    node->value = (Value){VALUE_STRING, .string = word};
    return node;
}

Node *parse_name(Parser *parser)
{
    Node *name = parse_word(parser, NODE_NAME);
    for (guint i = parser->scope->len; !name->declaration && i-- > 0;)
        if (value_equal(&((Node *)parser->scope->pdata[i])->value, &name->value))
            name->declaration = parser->scope->pdata[i];
    return name;
}

static Value evaluate(lua_State *L, const char *literal)
{
    g_autofree char *chunk = g_strconcat("return ", literal, NULL);
    bool is_read = lua_stringtonumber(L, literal) || luaL_dostring(L, chunk) == LUA_OK;
    Value value = is_read ? literal_read(L, -1) : value_absent;
    lua_settop(L, 0);
    return value;
}

static Node *parse_literal(Parser *parser)
{
    Node *node = begin(parser, NODE_LITERAL);
    take(parser, "-");
    take_and_finish(parser, node);
    size_t length = node->span.end - node->span.begin;
    g_autofree char *text = g_strndup(parser->syntax->source + node->span.begin, length);
    if (*text == '"' && !strchr(text, '\\'))
        node->value = (Value){VALUE_STRING, .string = g_utf8_make_valid(text + 1, (gssize)length - 2)};
    else
        node->value = evaluate(parser->L, text);
    return node;
}

void parse_expressions(Parser *parser, Node *parent)
{
    do
        add(parent, parse_expression(parser));
    while (take(parser, ","));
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

Node *parse_index(Parser *parser, Node *table)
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

Node *parse_suffixed(Parser *parser)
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

Node *parse_expression(Parser *parser)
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
