/* The standard library as scripts see it: nothing that reaches outside, nothing that varies between runs. */
#include "common/script/sandbox.h"

#include <lualib.h>

/* Numbers, then strings, then false and true. Other keys have only their addresses to go by. */
static int key_rank(lua_State *L, int key)
{
    switch (lua_type(L, key)) {
    case LUA_TNUMBER:
        return 0;
    case LUA_TSTRING:
        return 1;
    case LUA_TBOOLEAN:
        return 2 + lua_toboolean(L, key);
    default:
        return luaL_error(L, "a table whose keys are %ss has no fixed order", luaL_typename(L, key));
    }
}

static bool key_precedes(lua_State *L, int a, int b)
{
    int rank = key_rank(L, a), other_rank = key_rank(L, b);
    if (rank != other_rank || lua_isboolean(L, a))
        return rank < other_rank;
    if (lua_type(L, a) == LUA_TSTRING)
        return strcmp(lua_tostring(L, a), lua_tostring(L, b)) < 0;
    return lua_compare(L, a, b, LUA_OPLT);
}

static int compare_keys(lua_State *L)
{
    lua_pushboolean(L, key_precedes(L, 1, 2));
    return 1;
}

static int ordered_next(lua_State *L)
{
    enum { TABLE = 1, AFTER, BEST, KEY };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, AFTER);
    lua_settop(L, KEY);
    while (lua_next(L, TABLE)) {
        lua_pop(L, 1);
        if ((lua_isnil(L, AFTER) || key_precedes(L, AFTER, KEY)) &&
            (lua_isnil(L, BEST) || key_precedes(L, KEY, BEST)))
            lua_copy(L, KEY, BEST);
    }
    lua_pushvalue(L, BEST);
    return lua_rawget(L, TABLE) == LUA_TNIL ? 1 : 2;
}

/* Its upvalues are the table, the sorted keys, and how many of them are done. */
static int next_pair(lua_State *L)
{
    lua_Integer done = lua_tointeger(L, lua_upvalueindex(3));
    while (lua_rawgeti(L, lua_upvalueindex(2), ++done) != LUA_TNIL) {
        lua_pushinteger(L, done);
        lua_replace(L, lua_upvalueindex(3));
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    return 1;
}

/* Its upvalue is Lua's own table.sort, since no two keys tie. */
static int ordered_pairs(lua_State *L)
{
    enum { TABLE = 1, KEYS };
    if (luaL_getmetafield(L, TABLE, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, TABLE);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, TABLE);
    lua_newtable(L);
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, KEYS, ++count);
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, KEYS);
    lua_pushcfunction(L, compare_keys);
    lua_call(L, 2, 0);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_pair, 3);
    return 1;
}

enum { SORTED = 1, ORDER, SPARE };

/* Whether the value on top of L comes before the one below it. */
static bool top_precedes(lua_State *L)
{
    if (lua_isnil(L, ORDER))
        return lua_compare(L, -1, -2, LUA_OPLT);
    lua_pushvalue(L, ORDER);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool precedes = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return precedes;
}

static void merge_sort(lua_State *L, lua_Integer first, lua_Integer end)
{
    lua_Integer middle = first + (end - first) / 2;
    if (middle == first)
        return;
    merge_sort(L, first, middle);
    merge_sort(L, middle, end);
    for (lua_Integer i = first; i < middle; i++) {
        lua_geti(L, SORTED, i);
        lua_rawseti(L, SPARE, i - first + 1);
    }
    for (lua_Integer left = first, right = middle, to = first; left < middle; to++) {
        lua_rawgeti(L, SPARE, left - first + 1);
        if (right < end)
            lua_geti(L, SORTED, right);
        bool takes_right = right < end && top_precedes(L);
        lua_settop(L, SPARE + 1 + takes_right);
        lua_seti(L, SORTED, to);
        lua_settop(L, SPARE);
        ++*(takes_right ? &right : &left);
    }
}

/* Lua's own takes its pivots from the clock, so it orders ties otherwise each time. */
static int stable_sort(lua_State *L)
{
    luaL_checktype(L, SORTED, LUA_TTABLE);
    if (!lua_isnoneornil(L, ORDER))
        luaL_checktype(L, ORDER, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, SORTED);
    luaL_argcheck(L, count < INT_MAX, SORTED, "array too big");
    lua_settop(L, ORDER);
    lua_newtable(L);
    merge_sort(L, 1, MAX(count, 0) + 1);
    return 0;
}

/* Its upvalue is the real one, which without an argument would use the clock. */
static int explicit_randomseed(lua_State *L)
{
    luaL_checknumber(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 0);
    return 0;
}

/* Its upvalue is the real one. A finaliser would run whenever memory is collected, with no limit on its time.
 */
static int setmetatable_without_finaliser(lua_State *L)
{
    lua_settop(L, 2);
    lua_pushliteral(L, "__gc");
    if (lua_istable(L, 2) && lua_rawget(L, 2) != LUA_TNIL)
        return luaL_error(L, "__gc is not available in scripts");
    lua_pop(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 2, 1);
    return 1;
}

/* Pushes FUNCTION with LIBRARY.NAME as its upvalue, and LIBRARY below it. */
static void push_wrapper(lua_State *L, const char *library, const char *name, lua_CFunction function)
{
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, function, 1);
}

void sandbox_open_library(lua_State *L)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_STRLIBNAME, luaopen_string}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    static const char *const removed[] = {"collectgarbage", "dofile", "load", "loadfile", "print", "warn"};
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        luaL_requiref(L, libraries[i].name, libraries[i].func, true);
    for (size_t i = 0; i < G_N_ELEMENTS(removed); i++) {
        lua_pushnil(L);
        lua_setglobal(L, removed[i]);
    }
    lua_getglobal(L, LUA_STRLIBNAME);
    lua_pushnil(L);
    lua_setfield(L, -2, "dump");

    lua_register(L, "next", ordered_next);
    push_wrapper(L, LUA_TABLIBNAME, "sort", ordered_pairs);
    lua_setglobal(L, "pairs");
    lua_pushcfunction(L, stable_sort);
    lua_setfield(L, -2, "sort");
    push_wrapper(L, LUA_MATHLIBNAME, "randomseed", explicit_randomseed);
    lua_setfield(L, -2, "randomseed");
    push_wrapper(L, LUA_GNAME, "setmetatable", setmetatable_without_finaliser);
    lua_setglobal(L, "setmetatable");
    lua_settop(L, 0);
}
