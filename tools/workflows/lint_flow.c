/* Steps without a check, loops without a step, and GM commands in the wrong place. */
#include "common/script/gm_policy.h"
#include "tools/workflows/lint_rules.h"

enum { MAX_CALLERS = 4 };

static const Node *enclosing_function(const Node *node)
{
    do
        node = node->parent;
    while (node && node->kind != NODE_FUNCTION);
    return node;
}

/* Whether NAME calls the variable that FUNCTION was made for. */
static bool is_call_of(const Node *name, const Node *function)
{
    if (name->kind != NODE_NAME || name->parent->kind != NODE_CALL || node_child(name->parent, 0) != name)
        return false;
    if (function->parent->kind == NODE_LOCAL)
        return name->declaration == node_child(function->parent, 0);
    const Node *statement = function->parent->parent;
    return statement && statement->kind == NODE_ASSIGN && node_global(name) &&
           g_strcmp0(node_global(name), node_global(node_child(node_child(statement, 0), 0))) == 0;
}

/* Whether NODE surely runs outside setup, handlers and on_retry. */
static bool runs_in_gameplay(const Unit *unit, const Node *node, int callers)
{
    const Node *function = enclosing_function(node);
    if (!function)
        return unit->side != NULL;
    if (node_call(function->parent) != CALL_NONE)
        return node_call(function->parent) == CALL_TEARDOWN;
    for (guint i = 0; callers < MAX_CALLERS && i < unit->syntax->nodes->len; i++) {
        const Node *name = unit->syntax->nodes->pdata[i];
        if (is_call_of(name, function) && enclosing_function(name) != function &&
            runs_in_gameplay(unit, name, callers + 1))
            return true;
    }
    return false;
}

/* The command is the first word, so the start of "add_gold " .. amount is enough. */
static char *gm_text(const Unit *unit, const Node *call)
{
    const Node *argument = node_child(call, 1);
    if (node_call(call) == CALL_GM) {
        while (argument && argument->children->len > 0 && argument->kind != NODE_FUNCTION)
            argument = node_child(argument, 0);
        return g_strdup(node_string(argument));
    }
    if (node_call(call) != CALL_GM_FUNCTION || !unit->side || !node_string(argument))
        return NULL;
    g_autofree char *path = g_strconcat(unit->side, "/", node_string(argument), ".gm.lua", NULL);
    return source_read(path, path, NULL);
}

void lint_gm(const Unit *unit, const Node *node)
{
    g_autofree char *text = gm_text(unit, node), *objection = NULL;
    if (!text)
        return;
    GmRule rule = gm_rule(unit->linter->config, text, node_call(node) == CALL_GM_FUNCTION, &objection);
    if (rule == GM_FORBIDDEN || (rule == GM_SETUP_ONLY && runs_in_gameplay(unit, node, 0)))
        lint_error(unit, node, "%s", objection);
}

/* A call of anything but the API or Lua's library may take steps too. */
static bool may_take_a_step(const Node *node)
{
    static const char *const library[] = {"math",     "string", "table",  "utf8", "tostring",
                                          "tonumber", "pairs",  "ipairs", "type", NULL};
    if (node->kind != NODE_CALL || node_call(node) != CALL_NONE)
        return node_calls(node, KIND_ACTION) || node_call(node) == CALL_EXPECT;
    const Node *function = node_child(node, 0);
    const char *name = node_global(function->kind == NODE_INDEX ? node_child(function, 0) : function);
    return !name || !g_strv_contains(library, name);
}

static bool may_leave(const Node *node)
{
    return node->kind == NODE_JUMP || node->kind == NODE_RETURN;
}

static bool reads_state(const Node *node)
{
    return node_call(node) == CALL_STATE;
}

static bool may_change_a_variable(const Node *node)
{
    return node->kind == NODE_ASSIGN;
}

void lint_loop(const Unit *unit, const Node *node)
{
    if ((node->kind != NODE_WHILE && node->kind != NODE_REPEAT) || node_holds(node, may_take_a_step))
        return;
    const Node *condition = node_child(node, node->kind == NODE_WHILE ? 0 : 1);
    const Value *constant = condition->kind == NODE_LITERAL ? &condition->value : NULL;
    bool is_true =
        constant && constant->kind != VALUE_ABSENT && (constant->kind != VALUE_BOOL || constant->integer);
    if (node_holds(node, reads_state) && !node_holds(node, may_change_a_variable))
        lint_error(unit, node,
                   "this loop waits for the game, which stands still until a step is taken; write expect { "
                   "... } instead");
    else if (constant && is_true == (node->kind == NODE_WHILE) && !node_holds(node, may_leave))
        lint_error(unit, node, "this loop never ends, and takes no step");
}

/* Giving a field the focus and typing a secret have nothing to show. */
static bool needs_a_check(const WrittenStep *step, const WrittenStep *next)
{
    Call call = node_call(step->action), next_call = node_call(next ? next->action : NULL);
    bool gives_focus =
        (call == CALL_CLICK || call == CALL_TAP) && (next_call == CALL_TYPE_TEXT || next_call == CALL_SECRET);
    return !gives_focus && call != CALL_SECRET && call != CALL_LAG;
}

/* Whether the block goes straight on to another action or ends the test, so that no caller or function
 * can supply the check. */
static bool is_left_unchecked(const Unit *unit, const Node *action)
{
    const Node *block = action->parent;
    guint index = 0;
    g_ptr_array_find(block->children, action, &index);
    while (++index < block->children->len)
        if (node_holds(block->children->pdata[index], may_take_a_step))
            return node_calls(block->children->pdata[index], KIND_ACTION);
    return block == unit->syntax->root && unit->side;
}

void lint_steps(const Unit *unit)
{
    g_autoptr(GArray) steps = syntax_steps(unit->syntax);
    for (guint i = 0; i < steps->len; i++) {
        const WrittenStep *step = &g_array_index(steps, WrittenStep, i);
        const Node *function = enclosing_function(step->action ?: step->expect);
        const Node *checks = call_checks(step->expect);
        if (checks && checks->children->len == 0)
            lint_warning(unit, step->expect, "this expect has no check");
        if (step->expect || (function && node_calls(function->parent, KIND_FLOW)))
            continue;
        if (needs_a_check(step, i + 1 < steps->len ? step + 1 : NULL) &&
            is_left_unchecked(unit, step->action))
            lint_warning(unit, step->action,
                         "this step has no check; add an expect { ... } with what %s should do",
                         api[node_call(step->action)].name);
    }
}
