/* From a packed call to a Term. */
#include "common/script/literal.h"
#include "player/arguments_packed.h"

Term *arguments_unpack(lua_State *L, int index)
{
    const Packed *packed = lua_touserdata(L, index);
    Term *term = term_new(packed ? packed->call : CALL_NONE);
    lua_checkstack(L, 3);
    if (packed) {
        term->location = packed->location;
        lua_getiuservalue(L, index, 1);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
            term_set(term, lua_tostring(L, -2), arguments_unpack(L, -1));
        lua_pop(L, 1);
    } else if (lua_istable(L, index)) {
        term->items = g_ptr_array_new_with_free_func(term_unref);
        for (; lua_rawgeti(L, index, term->items->len + 1) != LUA_TNIL; lua_pop(L, 1))
            term_append(term, arguments_unpack(L, -1));
        lua_pop(L, 1);
    } else {
        term->value = literal_read(L, index);
    }
    return term;
}
