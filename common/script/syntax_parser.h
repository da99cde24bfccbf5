/* Builds the tree of a source that Lua has accepted. Host only; for syntax.c. */
#pragma once
#include "common/script/syntax.h"

#include <lua.h>

/* Sets SYNTAX's root from its tokens, and adds each node to its nodes. L is for reading literals. */
void syntax_build(Syntax *syntax, lua_State *L);
