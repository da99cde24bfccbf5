#include "common/script/literal.h"

Value literal_read(lua_State *L, int index)
{
    size_t size;
    const char *bytes = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : NULL;
    if (bytes)
        return (Value){VALUE_STRING, .string = g_utf8_make_valid(bytes, (gssize)size)};
    if (lua_isinteger(L, index))
        return (Value){VALUE_INT, .integer = lua_tointeger(L, index)};
    if (lua_isboolean(L, index))
        return (Value){VALUE_BOOL, .integer = lua_toboolean(L, index)};
    return lua_isnil(L, index) ? value_absent : (Value){VALUE_FLOAT, .real = lua_tonumber(L, index)};
}

void literal_push(lua_State *L, const Value *value)
{
    if (value->kind == VALUE_STRING)
        lua_pushstring(L, value->string);
    else if (value->kind == VALUE_FLOAT)
        lua_pushnumber(L, value->real);
    else if (value->kind == VALUE_INT)
        lua_pushinteger(L, value->integer);
    else if (value->kind == VALUE_BOOL)
        lua_pushboolean(L, (int)value->integer);
    else
        lua_pushnil(L);
}
