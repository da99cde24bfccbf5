/* Finds the game's lua_States. Game process only.
 *
 * Hooks see the states of a Lua that the game links dynamically. Where they see none, because Lua is
 * linked statically or called through dlsym(), the heap is searched. */
#pragma once
#include "common/agent/state/lua_heap.h"

enum { MAX_LUA_STATES = 64 };

/* Fills GLOBALS with the table of globals of each open state, and returns how many there are. */
size_t lua_states_globals(LuaTable globals[MAX_LUA_STATES]);

/* Says that a state may have been missed on this tick. Returns whether that led to a search, which is
 * costly and so grows rarer, though not beyond a point if Lua IS_EXPECTED and none has been found. */
bool lua_states_search(bool is_expected);
