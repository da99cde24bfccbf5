/* Checks the arguments of a script's calls against api.def, and turns calls into Terms. Host only. */
#pragma once
#include "common/script/sandbox.h"
#include "common/script/term.h"

void arguments_open(lua_State *L);

/* Pushes the running function's call of CALL as one value that the script cannot alter. Raises a Lua error
 * on a wrong argument. */
void arguments_pack(lua_State *L, Call call);

/* The Term for such a value. Does not raise. */
Term *arguments_unpack(lua_State *L, int index);

/* Pushes the function that a Term holds as NUMBER. */
void arguments_push_function(lua_State *L, int number);

/* Frees MESSAGE and raises it. */
int raise_message(lua_State *L, char *message);
