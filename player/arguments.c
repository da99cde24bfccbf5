/* Each reader checks the value on top of the stack and replaces it by its normal form: a literal, a packed
 * call, or a private list of those. Errors jump out, so nothing here holds memory across a Lua call. */

#include "common/script/keys.h"
#include "common/suggest.h"
#include "player/arguments_packed.h"

#define PACKED "call"
#define FUNCTIONS "functions"

enum { MAX_NESTING = 8, MAX_OPTIONS = 32 };

typedef struct Reader {
    lua_State *L;
    const ApiEntry *entry;
    Packed *packed;
    int fields; /* where that table is on the stack */
} Reader;

void arguments_open(lua_State *L)
{
    luaL_newmetatable(L, PACKED);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, FUNCTIONS);
}

void arguments_push_function(lua_State *L, int number)
{
    lua_getfield(L, LUA_REGISTRYINDEX, FUNCTIONS);
    lua_rawgeti(L, -1, number);
    lua_remove(L, -2);
}

int raise_message(lua_State *L, char *message)
{
    sandbox_protect(L, true);
    lua_pushstring(L, message);
    g_free(message);
    sandbox_protect(L, false);
    return lua_error(L);
}

static const Packed *top_call(lua_State *L)
{
    return luaL_testudata(L, -1, PACKED);
}

static bool top_is(lua_State *L, ApiKind kind)
{
    return top_call(L) && api[top_call(L)->call].kind == kind;
}

/* Pushes a description of the value on top, for a message. */
static const char *describe_top(lua_State *L)
{
    if (top_call(L))
        return lua_pushfstring(L, "%s(...)", api[top_call(L)->call].name);
    if (lua_type(L, -1) == LUA_TSTRING)
        return lua_pushfstring(L, "\"%s\"", lua_tostring(L, -1));
    if (lua_istable(L, -1) || lua_isfunction(L, -1))
        return lua_pushfstring(L, "a %s", luaL_typename(L, -1));
    return luaL_tolstring(L, -1, NULL);
}

static bool is_string(lua_State *L, size_t least_length)
{
    size_t length = 0;
    const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : NULL;
    return text && length >= least_length && g_utf8_validate_len(text, length, NULL);
}

static bool is_literal(lua_State *L)
{
    return is_string(L, 0) || lua_type(L, -1) == LUA_TNUMBER || lua_isboolean(L, -1);
}

static bool read_number(lua_State *L, const TypeInfo *type)
{
    if (lua_type(L, -1) != LUA_TNUMBER)
        return false;
    int is_whole;
    lua_Integer whole = lua_tointegerx(L, -1, &is_whole);
    lua_Number number = lua_tonumber(L, -1);
    if (type->is_whole && is_whole) {
        lua_pushinteger(L, whole);
        lua_replace(L, -2);
    }
    return number >= type->least && number <= type->most && (is_whole || !type->is_whole);
}

static char *chord_problem(const char *name, const char *chord)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) keys = keys_parse(chord, &error);
    return keys ? NULL : g_strdup_printf("%s: %s", name, error->message);
}

static bool read_chord(const Reader *reader)
{
    if (!is_string(reader->L, 1))
        return false;
    char *problem = chord_problem(reader->entry->name, lua_tostring(reader->L, -1));
    return !problem || raise_message(reader->L, problem);
}

static bool is_date(const char *text)
{
    g_autofree char *midnight = g_strconcat(text, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(midnight, NULL);
    return date && g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\d$", text, 0, 0);
}

static bool read_target(const Reader *reader, ApiType type)
{
    const Packed *target = top_call(reader->L);
    if (!target)
        return is_string(reader->L, 1);
    reader->packed->depth = MAX(reader->packed->depth, target->depth + 1);
    if (reader->packed->depth > MAX_NESTING)
        luaL_error(reader->L, "%s: targets nest more than %d deep", reader->entry->name, MAX_NESTING);
    if (target->call == CALL_CONTAINING || target->call == CALL_MATCHING)
        return true;
    if (target->call == CALL_NTH || target->call == CALL_NEAREST || target->call == CALL_PICTURE)
        return type != TYPE_TEXT;
    return type == TYPE_TARGET && top_is(reader->L, KIND_TARGET);
}

static bool read_function(lua_State *L)
{
    if (!lua_isfunction(L, -1))
        return false;
    lua_getfield(L, LUA_REGISTRYINDEX, FUNCTIONS);
    lua_Integer number = (lua_Integer)lua_rawlen(L, -1) + 1;
    lua_insert(L, -2);
    lua_rawseti(L, -2, number);
    lua_pop(L, 1);
    lua_pushinteger(L, number);
    return true;
}

/* Pushes an empty call, then its fields. */
static Packed *push_call(lua_State *L, Call call, Location location)
{
    Packed *packed = lua_newuserdatauv(L, sizeof *packed, 1);
    *packed = (Packed){call, location};
    luaL_setmetatable(L, PACKED);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, -3, 1);
    return packed;
}

/* Each of these has a key below the value. */
typedef bool ElementReader(const Reader *reader);

static bool read_check(const Reader *reader)
{
    lua_State *L = reader->L;
    const char *name = reader->entry->name;
    if (lua_type(L, -2) != LUA_TSTRING)
        return top_is(L, KIND_CHECK) ||
               luaL_error(L, "%s: %s is not a check; write [\"path\"] = value, or shows \"Text\"", name,
                          describe_top(L));
    const char *path = lua_tostring(L, -2);
    if (!*path || (!is_literal(L) && !top_is(L, KIND_MATCHER)))
        luaL_error(L, "%s: [\"%s\"] must be a value or a matcher, not %s", name, path, describe_top(L));
    push_call(L, CALL_PATH, reader->packed->location);
    lua_pushvalue(L, -4);
    lua_setfield(L, -2, "path");
    lua_rotate(L, -3, -1);
    lua_setfield(L, -2, "expected");
    lua_pop(L, 1);
    return true;
}

static bool read_variable(const Reader *reader)
{
    lua_State *L = reader->L;
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    if (!*name || strchr(name, '=') || !lua_isstring(L, -1))
        return false;
    lua_pushfstring(L, "%s=%s", name, lua_tostring(L, -1));
    lua_replace(L, -2);
    return true;
}

static bool read_listed_string(const Reader *reader)
{
    return lua_isinteger(reader->L, -2) && lua_isstring(reader->L, -1) && lua_tostring(reader->L, -1);
}

static bool read_case_name(const Reader *reader)
{
    lua_State *L = reader->L;
    if (lua_istable(L, -1)) {
        lua_getfield(L, -1, "name");
        lua_replace(L, -2);
    }
    if (!lua_isstring(L, -1))
        lua_copy(L, -2, -1);
    return read_listed_string(reader);
}

/* The list's own part keeps its order. */
static bool read_table(const Reader *reader, ElementReader *read_element)
{
    lua_State *L = reader->L;
    if (!lua_istable(L, -1))
        return false;
    int table = lua_gettop(L), list = table + 1;
    lua_Integer length = 0, others = 0;
    for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; length++)
        lua_pop(L, 1);
    lua_newtable(L);
    lua_replace(L, list);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (!read_element(reader)) {
            lua_settop(L, table);
            return false;
        }
        lua_rawseti(L, list, key >= 1 && key <= length ? key : length + ++others);
    }
    lua_replace(L, table);
    return true;
}

static void read_field(const Reader *reader, const ApiField *field);

static void refuse_unknown_option(const Reader *reader, const ApiField *options)
{
    lua_State *L = reader->L;
    const char *names[MAX_OPTIONS] = {NULL};
    for (int i = 0; options[i].name; i++)
        names[i] = options[i].name;
    if (lua_type(L, -1) != LUA_TSTRING)
        luaL_error(L, "%s: options need names, as in { %s = ... }", reader->entry->name, names[0]);
    const char *key = lua_tostring(L, -1), *closest = suggest_closest(key, names);
    if (g_strv_contains(names, key))
        return;
    if (closest)
        luaL_error(L, "%s has no option \"%s\"; did you mean \"%s\"?", reader->entry->name, key, closest);
    luaL_error(L, "%s has no option \"%s\"", reader->entry->name, key);
}

/* The options become fields of the call itself. */
static bool read_options(const Reader *reader, const ApiField *options)
{
    lua_State *L = reader->L;
    if (!lua_istable(L, -1))
        return false;
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pop(L, 1);
        refuse_unknown_option(reader, options);
    }
    for (const ApiField *option = options; option->name; option++) {
        lua_getfield(L, -1, option->name);
        read_field(reader, option);
        lua_setfield(L, reader->fields, option->name);
    }
    lua_pop(L, 1);
    lua_pushnil(L);
    return true;
}

static bool read_value(const Reader *reader, const ApiField *field)
{
    lua_State *L = reader->L;
    switch (field->type) {
    case TYPE_BOOLEAN:
        return lua_isboolean(L, -1);
    case TYPE_STRING:
    case TYPE_NAME:
        return is_string(L, field->type == TYPE_NAME);
    case TYPE_FILE:
        return is_string(L, 1) && !strchr(lua_tostring(L, -1), '/');
    case TYPE_CHORD:
        return read_chord(reader);
    case TYPE_DATE:
        return is_string(L, 1) && is_date(lua_tostring(L, -1));
    case TYPE_CHOICE:
        return is_string(L, 1) && g_strv_contains(field->choices, lua_tostring(L, -1));
    case TYPE_LITERAL:
        return is_literal(L);
    case TYPE_TEXT:
    case TYPE_THING:
    case TYPE_TARGET:
        return read_target(reader, field->type);
    case TYPE_CHECKS:
        return read_table(reader, read_check);
    case TYPE_FUNCTION:
        return read_function(L);
    case TYPE_STRINGS:
        return read_table(reader, read_listed_string);
    case TYPE_VARIABLES:
        return read_table(reader, read_variable);
    case TYPE_CASES:
        return lua_istable(L, -1) && lua_rawlen(L, -1) > 0 && read_table(reader, read_case_name);
    case TYPE_OPTIONS:
        return read_options(reader, field->options);
    case TYPE_ANY:
        luaL_tolstring(L, -1, NULL);
        lua_replace(L, -2);
        return true;
    default:
        return read_number(L, &api_types[field->type]);
    }
}

static char *wrong_value(const ApiEntry *entry, const ApiField *field, const char *given)
{
    g_autofree char *wanted = api_describe(field);
    g_autofree char *signature = api_signature(entry);
    return g_strdup_printf("%s: %s must be %s, not %s", signature, field->name, wanted, given);
}

static void read_field(const Reader *reader, const ApiField *field)
{
    bool is_left_out = lua_isnil(reader->L, -1) && field->optional && field->type != TYPE_ANY;
    if (!is_left_out && !read_value(reader, field))
        raise_message(reader->L, wrong_value(reader->entry, field, describe_top(reader->L)));
}

/* Pushes the list of the COUNT arguments, or of the elements of the only one. */
static void read_repeated(const Reader *reader, const ApiField *field, int count)
{
    lua_State *L = reader->L;
    bool is_list = count == 1 && lua_istable(L, 1) && field->type != TYPE_ANY;
    int length = is_list ? (int)lua_rawlen(L, 1) : count;
    lua_newtable(L);
    for (int i = 1; i <= MAX(length, !field->optional); i++) {
        if (i > length)
            lua_pushnil(L);
        else if (is_list)
            lua_rawgeti(L, 1, i);
        else
            lua_pushvalue(L, i);
        read_field(reader, field);
        lua_rawseti(L, -2, i);
    }
}

static char *too_many(const ApiEntry *entry)
{
    g_autofree char *signature = api_signature(entry);
    return g_strdup_printf("%s: too many arguments", signature);
}

static void refuse_empty_range(const Reader *reader)
{
    lua_State *L = reader->L;
    lua_getfield(L, reader->fields, "least");
    lua_getfield(L, reader->fields, "most");
    if (lua_compare(L, -1, -2, LUA_OPLT))
        luaL_error(L, "between: no number is in this range; the least comes first");
    lua_pop(L, 2);
}

/* Such a guard would cover nothing, and never say so. A text may hold any character. */
static void refuse_open_braces(const Reader *reader)
{
    lua_State *L = reader->L;
    lua_getfield(L, reader->fields, "paths");
    for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        const char *pattern = lua_tostring(L, -1), *brace = strrchr(pattern, '{');
        if (brace && !strchr(brace, '}') && !strstr(pattern, PATH_TEXT))
            luaL_error(L, "%s: \"%s\" has a { with no }", reader->entry->name, pattern);
    }
    lua_pop(L, 2);
}

void arguments_pack(lua_State *L, Call call)
{
    int count = lua_gettop(L), index = 0;
    Packed *packed = push_call(L, call, sandbox_location(L));
    Reader reader = {L, &api[call], packed, lua_gettop(L)};
    for (const ApiField *field = api[call].parameters; field->name; field++) {
        if (field->repeats) {
            read_repeated(&reader, field, index = count);
        } else {
            ++index <= count ? lua_pushvalue(L, index) : lua_pushnil(L);
            read_field(&reader, field);
        }
        lua_setfield(L, reader.fields, field->name);
    }
    if (count > index)
        raise_message(L, too_many(reader.entry));
    if (call == CALL_BETWEEN)
        refuse_empty_range(&reader);
    if (call == CALL_GUARD || call == CALL_UNGUARD)
        refuse_open_braces(&reader);
    lua_pop(L, 1);
}
