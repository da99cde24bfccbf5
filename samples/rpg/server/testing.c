#include "samples/rpg/server/testing.h"

#include <lauxlib.h>

#include "retake.h"

static int players_reference;

/* Tests see these as server.players[ID].gold and so on. */
static void publish_players(void *user)
{
    static const char *const numbers[] = {"gold", "hp", "x", "y"};
    lua_State *lua = user;
    retake_enter("players");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, players_reference);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!lua_istable(lua, -1))
            continue;
        retake_enter_index(lua_tointeger(lua, -2));
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
            lua_getfield(lua, -1, numbers[i]);
            retake_int(numbers[i], lua_tointeger(lua, -1));
            lua_pop(lua, 1);
        }
        retake_leave();
    }
    lua_pop(lua, 1);
    retake_leave();
}

/* testing.watch_players(players_by_id) */
static int watch_players(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    players_reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    retake_on_state(publish_players, lua);
    return 0;
}

/* testing.gm_declare(name, parameters) */
static int gm_declare(lua_State *lua)
{
    retake_gm_declare(luaL_checkstring(lua, 1), luaL_checkstring(lua, 2));
    return 0;
}

/* testing.gm_function(command) returns Lua source, or nil. */
static int gm_function(lua_State *lua)
{
    lua_pushstring(lua, retake_gm_function(luaL_checkstring(lua, 1)));
    return 1;
}

/* testing.gm_ran(player_id, command, accepted, reply) */
static int gm_ran(lua_State *lua)
{
    retake_gm_ran(lua_tointeger(lua, 1), lua_tostring(lua, 2), lua_toboolean(lua, 3), lua_tostring(lua, 4));
    return 0;
}

/* testing.gm_code_ran(player_id, code, accepted, reply) */
static int gm_code_ran(lua_State *lua)
{
    retake_gm_code_ran(lua_tointeger(lua, 1), lua_tostring(lua, 2), lua_toboolean(lua, 3),
                       lua_tostring(lua, 4));
    return 0;
}

int testing_open(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"watch_players", watch_players}, {"gm_declare", gm_declare},
        {"gm_function", gm_function},     {"gm_ran", gm_ran},
        {"gm_code_ran", gm_code_ran},     {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    return 1;
}
