/* Between a Value and Lua's nil, booleans, numbers and strings. Host only. */
#pragma once
#include "common/state.h"

#include <lua.h>

/* Bytes that are not UTF-8 become U+FFFD. The caller clears the result. */
Value literal_read(lua_State *L, int index);

/* Pushes nil for a value of another kind. */
void literal_push(lua_State *L, const Value *value);
