/* Unknown names and wrong arguments. The player's own checks judge both, so that the two always agree:
 * each call is rebuilt as Lua values, with a fitting stand-in for whatever the script computes. */
#include "common/script/literal.h"
#include "player/arguments.h"
#include "tools/workflows/lint_rules.h"

static lua_State *lua_of(const Unit *unit)
{
    return sandbox_lua(runtime_sandbox(unit->linter->runtime));
}

static int read_global(lua_State *L)
{
    lua_getglobal(L, lua_tostring(L, 1));
    return 0;
}

void lint_name(const Unit *unit, const Node *node, GHashTable *globals)
{
    const char *name = node_global(node);
    if (!name || g_hash_table_contains(globals, name) || g_str_equal(name, "_ENV"))
        return;
    lua_State *L = lua_of(unit);
    lua_pushcfunction(L, read_global);
    lua_pushstring(L, name);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK)
        lint_error(unit, node, "%s", lua_tostring(L, -1));
    lua_settop(L, 0);
}

static int pack_call(lua_State *L)
{
    arguments_pack(L, (Call)lua_tointeger(L, lua_upvalueindex(1)));
    return 1;
}

static void push_stand_in(lua_State *L, const ApiField *field)
{
    switch (field->type) {
    case TYPE_BOOLEAN:
        lua_pushboolean(L, true);
        break;
    case TYPE_FUNCTION:
        lua_pushcfunction(L, read_global);
        break;
    case TYPE_STRINGS:
    case TYPE_CASES:
        lua_newtable(L);
        lua_pushstring(L, "A");
        lua_rawseti(L, -2, 1);
        break;
    case TYPE_CHECKS:
    case TYPE_VARIABLES:
    case TYPE_OPTIONS:
        lua_newtable(L);
        for (const ApiField *option = field->options; option && option->name; option++) {
            push_stand_in(L, option);
            lua_setfield(L, -2, option->name);
        }
        break;
    default:
        if (api_types[field->type].is_number)
            lua_pushinteger(L, 1);
        else
            lua_pushstring(L, field->choices             ? field->choices[0]
                              : field->type == TYPE_DATE ? "2000-01-01"
                                                         : "A");
    }
}

static const ApiField ANYTHING = {"", TYPE_ANY};

static bool push_call(lua_State *L, const Node *call);
static bool push_known(lua_State *L, const Node *node, const ApiField *field);

static const ApiField *element_field(const ApiField *table, const char *key)
{
    for (const ApiField *option = table->options; key && option && option->name; option++)
        if (g_str_equal(option->name, key))
            return option;
    return table->repeats ? table : &ANYTHING;
}

static void push_value(lua_State *L, const Node *node, const ApiField *field)
{
    if (!node || !push_known(L, node, field))
        push_stand_in(L, field);
}

static void push_table(lua_State *L, const Node *table, const ApiField *field)
{
    lua_newtable(L);
    for (guint i = 0; i < table->children->len; i++) {
        const Node *element = table->children->pdata[i], *value = node_child(element, -1);
        const char *key = field_key(element);
        if (key) {
            push_value(L, value, element_field(field, key));
            lua_setfield(L, -2, key);
        } else if (element->children->len == 1 && field->type != TYPE_CHECKS) {
            push_value(L, value, element_field(field, NULL));
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        } else if (element->children->len == 1 && push_known(L, value, &ANYTHING)) {
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
    }
}

static bool returns_a_term(const Node *node)
{
    return node_calls(node, KIND_CHECK) || node_calls(node, KIND_MATCHER) || node_calls(node, KIND_TARGET);
}

/* Pushes nothing if NODE is computed, or is a call that is wrong by itself and is reported there. */
static bool push_known(lua_State *L, const Node *node, const ApiField *field)
{
    if (!lua_checkstack(L, LUA_MINSTACK))
        return false;
    if (node->kind == NODE_LITERAL) {
        literal_push(L, &node->value);
    } else if (node->kind == NODE_TABLE) {
        push_table(L, node, field);
    } else if (node->kind == NODE_FUNCTION) {
        lua_pushcfunction(L, read_global);
    } else if (!returns_a_term(node)) {
        return false;
    } else if (!push_call(L, node)) {
        lua_pop(L, 1);
        return false;
    }
    return true;
}

/* Pushes the packed call, or else what is wrong with it. */
static bool push_call(lua_State *L, const Node *call)
{
    const Node *last = node_child(call, -1);
    bool may_have_more =
        last->kind == NODE_VARARG || (last->kind == NODE_CALL && node_call(last) == CALL_NONE);
    const ApiField *field = api[node_call(call)].parameters;
    lua_pushinteger(L, node_call(call));
    lua_pushcclosure(L, pack_call, 1);
    int count = 0;
    while (node_child(call, count + 1) || (may_have_more && field->name && !field->repeats)) {
        lua_checkstack(L, LUA_MINSTACK);
        push_value(L, node_child(call, ++count), field->name ? field : &ANYTHING);
        field += field->name && !field->repeats;
    }
    return lua_pcall(L, count, 1, 0) == LUA_OK;
}

/* The string within NODE that MESSAGE quotes, or NULL. */
static const Node *find_quoted(const Node *node, const char *message)
{
    g_autofree char *quoted = node_string(node) ? g_strconcat("\"", node_string(node), "\"", NULL) : NULL;
    const Node *found = quoted && strstr(message, quoted) ? node : NULL;
    for (guint i = 0; !found && node->kind != NODE_FUNCTION && i < node->children->len; i++)
        found = find_quoted(node->children->pdata[i], message);
    return found;
}

void lint_arguments(const Unit *unit, const Node *node)
{
    if (node_call(node) == CALL_NONE)
        return;
    lua_State *L = lua_of(unit);
    if (!push_call(L, node))
        lint_error(unit, find_quoted(node, lua_tostring(L, -1)) ?: node, "%s", lua_tostring(L, -1));
    lua_settop(L, 0);
}

/* Lua drops such a check without a word. The player notices only when it gets there. */
void lint_checks(const Unit *unit, const Node *node)
{
    const Node *table = call_checks(node);
    for (guint i = 0; table && i < table->children->len; i++) {
        const Node *expected = node_child(table->children->pdata[i], -1);
        if (expected->kind == NODE_LITERAL && expected->value.kind == VALUE_ABSENT)
            lint_error(unit, expected, "nil checks nothing; to expect no value, write absent()");
    }
}
