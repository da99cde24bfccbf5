#include "samples/rpg/server/rules.h"

#include <crypt.h>
#include <lauxlib.h>
#include <libgen.h>
#include <limits.h>
#include <lualib.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "samples/rpg/server/peers.h"
#include "samples/rpg/server/testing.h"

/* What stays at the bottom of Lua's stack. */
enum { ERROR_HANDLER = 1, MAIN_MODULE = 2 };

static lua_State *rules;

static int host_send(lua_State *lua)
{
    peers_send((int)luaL_checkinteger(lua, 1), luaL_checkstring(lua, 2));
    return 0;
}

static int host_crypt(lua_State *lua)
{
    lua_pushstring(lua, crypt(luaL_checkstring(lua, 1), luaL_checkstring(lua, 2)));
    return 1;
}

static int host_make_folder(lua_State *lua)
{
    return luaL_fileresult(lua, mkdir(luaL_checkstring(lua, 1), 0700) == 0, NULL);
}

static int host_entropy(lua_State *lua)
{
    lua_Integer entropy;
    if (getrandom(&entropy, sizeof entropy, 0) < 0)
        return luaL_error(lua, "the system gives no random numbers");
    lua_pushinteger(lua, entropy);
    return 1;
}

static int open_host(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"send", host_send},       {"crypt", host_crypt}, {"make_folder", host_make_folder},
        {"entropy", host_entropy}, {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    return 1;
}

static int add_traceback(lua_State *lua)
{
    luaL_traceback(lua, lua, lua_tostring(lua, 1), 1);
    return 1;
}

static bool call(int arguments, int results)
{
    if (lua_pcall(rules, arguments, results, ERROR_HANDLER) == LUA_OK)
        return true;
    fprintf(stderr, "rpg-server: error in the rules: %s\n", lua_tostring(rules, -1));
    lua_pop(rules, 1);
    return false;
}

static void search_beside_executable(void)
{
    char executable[PATH_MAX] = "";
    bool found = readlink("/proc/self/exe", executable, sizeof executable - 1) > 0;
    lua_getglobal(rules, "package");
    lua_pushfstring(rules, "%s/rules/?.lua", found ? dirname(executable) : ".");
    lua_setfield(rules, -2, "path");
}

bool rules_load(bool gm_allowed)
{
    rules = luaL_newstate();
    luaL_openlibs(rules);
    search_beside_executable();
    luaL_requiref(rules, "testing", testing_open, false);
    luaL_requiref(rules, "host", open_host, false);
    lua_pushboolean(rules, gm_allowed);
    lua_setfield(rules, -2, "gm_allowed");
    lua_settop(rules, 0);

    lua_pushcfunction(rules, add_traceback);
    lua_getglobal(rules, "require");
    lua_pushliteral(rules, "main");
    return call(1, 1);
}

void rules_request(int peer, const char *line)
{
    lua_getfield(rules, MAIN_MODULE, "request");
    lua_pushinteger(rules, peer);
    lua_pushstring(rules, line);
    call(2, 0);
}

void rules_disconnect(int peer)
{
    lua_getfield(rules, MAIN_MODULE, "disconnect");
    lua_pushinteger(rules, peer);
    call(1, 0);
}

void rules_tick(int elapsed_ms)
{
    lua_getfield(rules, MAIN_MODULE, "tick");
    lua_pushinteger(rules, elapsed_ms);
    call(1, 0);
}
