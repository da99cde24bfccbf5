#include "common/script/syntax_steps.h"

Call node_call(const Node *node)
{
    const char *name = node && node->kind == NODE_CALL ? node_global(node_child(node, 0)) : NULL;
    for (Call call = 0; name && call < CALL_COUNT; call++)
        if (*api[call].name == *name && g_str_equal(api[call].name, name))
            return call;
    return CALL_NONE;
}

bool node_calls(const Node *node, ApiKind kind)
{
    Call call = node_call(node);
    return call != CALL_NONE && api[call].kind == kind;
}

const Node *call_option(const Node *call, const char *name)
{
    const Node *options = node_child(call, 2);
    for (guint i = 0; options && options->kind == NODE_TABLE && i < options->children->len; i++)
        if (g_strcmp0(field_key(options->children->pdata[i]), name) == 0)
            return node_child(options->children->pdata[i], -1);
    return NULL;
}

const Node *call_checks(const Node *node)
{
    Call call = node_call(node);
    const Node *checks = call == CALL_EXPECT || call == CALL_ALWAYS ? node_child(node, 1)
                         : call == CALL_HANDLER                     ? call_option(node, "when")
                                                                    : NULL;
    return checks && checks->kind == NODE_TABLE ? checks : NULL;
}

static GArray *syntax_checks(const Node *table)
{
    GArray *checks = g_array_new(FALSE, FALSE, sizeof(WrittenCheck));
    for (guint i = 0; table && table->kind == NODE_TABLE && i < table->children->len; i++) {
        const Node *field = table->children->pdata[i];
        WrittenCheck check = {field, field_key(field), node_child(field, -1)};
        g_array_append_val(checks, check);
    }
    return checks;
}

static void step_clear(void *step)
{
    g_array_unref(((WrittenStep *)step)->checks);
}

static void add_step(GArray *steps, const Node *action, const Node *expect)
{
    if (!action && !expect)
        return;
    WrittenStep step = {action, expect, (action ?: expect)->span, syntax_checks(node_child(expect, 1))};
    step.span.end = (expect ?: action)->span.end;
    g_array_append_val(steps, step);
}

static bool is_step_part(const Node *node)
{
    return node_calls(node, KIND_ACTION) || node_call(node) == CALL_EXPECT;
}

/* What stands between an action and its expect, such as player(2), takes no step of its own. */
static void add_block(GArray *steps, const Node *block)
{
    const Node *action = NULL;
    for (guint i = 0; i < block->children->len; i++) {
        const Node *statement = block->children->pdata[i];
        if (!node_holds(statement, is_step_part))
            continue;
        add_step(steps, action, node_call(statement) == CALL_EXPECT ? statement : NULL);
        action = node_calls(statement, KIND_ACTION) ? statement : NULL;
    }
    add_step(steps, action, NULL);
}

static int compare_steps(const void *left, const void *right)
{
    return ((const WrittenStep *)left)->span.begin < ((const WrittenStep *)right)->span.begin ? -1 : 1;
}

GArray *syntax_steps(const Syntax *syntax)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(WrittenStep));
    g_array_set_clear_func(steps, step_clear);
    for (guint i = 0; i < syntax->nodes->len; i++)
        if (((const Node *)syntax->nodes->pdata[i])->kind == NODE_BLOCK)
            add_block(steps, syntax->nodes->pdata[i]);
    g_array_sort(steps, compare_steps);
    return steps;
}
