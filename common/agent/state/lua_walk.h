/* Publishes a Lua value and the tables under it. Game process only.
 *
 * What is published does not depend on the order of any table: the walk goes level by level, and where a
 * level has too many entries it leaves out that level's largest tables. */
#pragma once
#include "common/agent/state/lua_heap.h"
#include "common/agent/tree.h"

enum { LUA_MAX_KEY = 128 };

/* Publishes VALUE at NODE, going through at most DEPTH tables. GLOBALS are those of its state. */
void lua_walk_value(const LuaTable *globals, LuaValue value, Node node, int depth);

/* Publishes the globals that are not Lua's own, and the plain values in those that are tables. */
void lua_walk_globals(const LuaTable *globals);
