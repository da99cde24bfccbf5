/* All that the server does for Retake. */
#pragma once
#include <lua.h>

/* Opens the Lua module "testing". */
int testing_open(lua_State *lua);
