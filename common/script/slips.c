#include "common/script/slips.h"
#include "common/script/syntax_steps.h"

static void add_slip(GArray *slips, const Node *node, char *message)
{
    g_array_append_vals(slips, &(Slip){node->span, message}, 1);
}

static void find_repeated_keys(GArray *slips, const Node *table)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < table->children->len; i++) {
        const Node *field = table->children->pdata[i];
        const char *key = field_key(field);
        if (key && !g_hash_table_add(seen, (char *)key))
            add_slip(slips, field,
                     g_strdup_printf("[\"%s\"] stands twice here, so only its last value counts", key));
    }
}

static bool is_condition(const Node *node)
{
    while (node->parent->kind == NODE_OPERATION)
        node = node->parent;
    NodeKind kind = node->parent->kind;
    return kind == NODE_IF || kind == NODE_WHILE || kind == NODE_REPEAT ||
           (g_strcmp0(node_global(node_child(node->parent, 0)), "assert") == 0 &&
            node_child(node->parent, 1) == node);
}

/* Whether OPERATOR stands between two operands. */
static bool are_joined_by(const Syntax *syntax, const Node *left, const Node *right, const char *operator)
{
    if (!left || !right)
        return false;
    g_autofree char *gap = g_strndup(syntax->source + left->span.end, right->span.begin - left->span.end);
    g_autoptr(GArray) tokens = tokens_read(gap);
    tokens_drop_trivia(tokens);
    return span_is(gap, g_array_index(tokens, Token, 0).span, operator);
}

/* `has_key and shows "Open" or shows "Locked"` chooses a check. Any other `and` or `or` after one drops a
 * check. */
static bool is_combined(const Syntax *syntax, const Node *call)
{
    guint index;
    if (call->parent->kind != NODE_OPERATION || !g_ptr_array_find(call->parent->children, call, &index))
        return false;
    const Node *before = index ? node_child(call->parent, (int)index - 1) : NULL;
    const Node *after = node_child(call->parent, (int)index + 1);
    return are_joined_by(syntax, call, after, "and") ||
           (are_joined_by(syntax, call, after, "or") && !are_joined_by(syntax, before, call, "and"));
}

/* Checks and matchers are only descriptions, which expect holds against the game. As values they are true. */
static const char *misuse_of(const Syntax *syntax, const Node *call)
{
    if (call->parent->kind == NODE_BLOCK)
        return "checks nothing by itself; put it inside expect { ... }";
    if (is_condition(call))
        return "does not look at the game here, and is always true; put it inside expect { ... }, or use "
               "state(...)";
    if (is_combined(syntax, call))
        return "cannot be joined with `and` or `or`; list checks with commas, or use between, one_of or "
               "holds";
    return NULL;
}

bool node_equates_reads(const Syntax *syntax, const Node *node)
{
    for (guint i = 0; node && i < node->children->len; i++) {
        const Node *left = node->children->pdata[i], *right = node_child(node, (int)i + 1);
        if ((node->kind == NODE_OPERATION && node_call(left) == CALL_STATE &&
             node_call(right) == CALL_STATE && are_joined_by(syntax, left, right, "==")) ||
            node_equates_reads(syntax, left))
            return true;
    }
    return false;
}

static void slip_clear(void *slip)
{
    g_free(((Slip *)slip)->message);
}

GArray *slips_find(const Syntax *syntax)
{
    GArray *slips = g_array_new(FALSE, FALSE, sizeof(Slip));
    g_array_set_clear_func(slips, slip_clear);
    for (guint i = 0; i < syntax->nodes->len; i++) {
        const Node *node = syntax->nodes->pdata[i];
        Call call = node_call(node);
        bool describes =
            call != CALL_NONE && (api[call].kind == KIND_CHECK || api[call].kind == KIND_MATCHER);
        const char *misuse = describes ? misuse_of(syntax, node) : NULL;
        if (misuse)
            add_slip(slips, node, g_strdup_printf("%s %s", api[call].name, misuse));
        if (node->kind == NODE_TABLE && node->children->len > 1)
            find_repeated_keys(slips, node);
    }
    return slips;
}
