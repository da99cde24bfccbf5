#include "codegen/edit/locate.h"

#include "codegen/edit/figures.h"
#include "common/script/syntax_steps.h"

static bool touches_line(const Syntax *syntax, const Node *node, int line)
{
    int last = node->span.line;
    for (size_t at = node->span.begin; at < node->span.end && last < line; at++)
        last += syntax->source[at] == '\n';
    return node->span.line <= line && line <= last;
}

/* The literal in NODE that TERM got its argument from. */
static const Node *literal_in(const Revision *revision, const Node *node, const Term *term, int argument)
{
    if (!node || !term)
        return NULL;
    if (term->call == CALL_NONE)
        return node->kind == NODE_LITERAL && value_equal(revision_value(revision, node), &term->value) ? node
                                                                                                       : NULL;
    if (node_call(node) != term->call)
        return NULL;
    const ApiField *parameter = api[term->call].parameters;
    for (int i = 1; i < argument && parameter->name; i++)
        parameter++;
    return parameter->name
               ? literal_in(revision, node_child(node, argument), term_field(term, parameter->name), 1)
               : NULL;
}

static const Node *literal_of(const Revision *revision, const Node *node, const Term *check, int argument)
{
    if (check->call != CALL_PATH)
        return literal_in(revision, node, check, 1);
    bool is_keyed = node->kind == NODE_FIELD && node->children->len == 2;
    if (!is_keyed || (field_key(node) && !g_str_equal(field_key(node), term_string(check, "path"))))
        return NULL;
    return literal_in(revision, node_child(node, 1), term_field(check, "expected"), argument);
}

/* A path is known only by its expect's line if its key is computed, or if the line has two expects. */
const Node *locate_expected(const Revision *revision, const Term *check, int argument)
{
    const GPtrArray *nodes = revision->syntax->nodes;
    const Node *nearby = NULL;
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i], *literal = literal_of(revision, node, check, argument);
        if (literal && node->span.line == check->location.line)
            return literal;
        const Node *around = literal && check->call == CALL_PATH ? node->parent->parent : node;
        if (literal && !nearby && touches_line(revision->syntax, around, check->location.line))
            nearby = literal;
    }
    return nearby;
}

static const Node *name_in_target(const Node *target)
{
    while (node_calls(target, KIND_TARGET))
        target = node_child(target, 1);
    return node_string(target) ? target : NULL;
}

const Node *locate_target(const Revision *revision, int line, int n)
{
    const GPtrArray *nodes = revision->syntax->nodes;
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->span.line != line || !node_calls(node, KIND_ACTION))
            continue;
        const ApiField *parameters = api[node_call(node)].parameters;
        for (int j = 0; parameters[j].name; j++) {
            const Node *name =
                parameters[j].type == TYPE_TARGET ? name_in_target(node_child(node, j + 1)) : NULL;
            if (name && n-- == 0)
                return name;
        }
    }
    return NULL;
}

/* The path whose value LITERAL is, or NULL. */
static const char *checked_path(const Node *literal)
{
    const Node *value = node_call(literal->parent) == CALL_NEAR && literal == node_child(literal->parent, 1)
                            ? literal->parent
                            : literal;
    bool is_value = value->parent->kind == NODE_FIELD && value == node_child(value->parent, 1);
    return is_value ? field_key(value->parent) : NULL;
}

static bool is_shown_text(const Node *literal)
{
    return node_string(literal) && node_call(literal->parent) == CALL_SHOWS;
}

const Node *locate_previous(const Revision *revision, const Node *literal)
{
    const GPtrArray *nodes = revision->syntax->nodes;
    const char *path = checked_path(literal);
    g_autoptr(GRegex) like = is_shown_text(literal) ? figures_pattern(node_string(literal), true) : NULL;
    const Node *previous = NULL;
    for (guint i = 0; nodes->pdata[i] != literal; i++) {
        const Node *node = nodes->pdata[i];
        if (node->kind == NODE_LITERAL &&
            ((path && g_strcmp0(path, checked_path(node)) == 0) ||
             (like && is_shown_text(node) && g_regex_match(like, node_string(node), 0, NULL))))
            previous = node;
    }
    return previous;
}

bool revision_mentions(const Revision *revision, const char *text)
{
    const GPtrArray *nodes = revision->syntax->nodes;
    for (guint i = 0; i < nodes->len; i++)
        if (node_string(nodes->pdata[i]) && value_equal(revision_value(revision, nodes->pdata[i]),
                                                        &(Value){VALUE_STRING, .string = (char *)text}))
            return true;
    return false;
}
