/* The game's state as Lua values. Host only. */
#pragma once
#include "common/state.h"

#include <lua.h>

/* Pushes the value at PATH, else a table of everything under it, else nil. */
void state_push(lua_State *L, const State *state, const char *path);
