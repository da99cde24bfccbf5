#include "player/state_table.h"

#include "common/script/literal.h"
#include "common/script/view.h"

typedef struct Builder {
    lua_State *L;
    const char *root;
    bool found;
} Builder;

static void set_integer(lua_State *L, const char *name, int value)
{
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static void push_place(lua_State *L, Place place)
{
    lua_newtable(L);
    set_integer(L, "x", place.x);
    set_integer(L, "y", place.y);
    set_integer(L, "w", place.w);
    set_integer(L, "h", place.h);
}

static void push_value(lua_State *L, const Value *value)
{
    if (value->kind == VALUE_PLACES)
        push_place(L, value->count ? *value->places : (Place){0});
    else
        literal_push(L, value);
}

/* Pushes the first ".name" or "[index]" of PATH, and returns the rest. */
static const char *push_key(lua_State *L, const char *path)
{
    char *end;
    gint64 index = *path == '[' ? g_ascii_strtoll(path + 1, &end, 10) : 0;
    if (*path == '[' && end > path + 1 && *end == ']') {
        lua_pushinteger(L, index);
        return end + 1;
    }
    path += *path == '.';
    size_t length = *path ? 1 + strcspn(path + 1, ".[") : 0;
    lua_pushlstring(L, path, length);
    return path + length;
}

/* Replaces the table and key on top by the table under that key, making one if there is none. */
static void descend(lua_State *L)
{
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, -5);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

static void add_path(const char *path, const Value *value, void *user)
{
    Builder *builder = user;
    lua_State *L = builder->L;
    if (!path_is_within(path, builder->root) || path_is_drawn(path))
        return;
    builder->found = true;
    lua_pushvalue(L, -1);
    for (path += strlen(builder->root); *(path = push_key(L, path));)
        descend(L);
    lua_pushvalue(L, -1);
    bool has_children = lua_rawget(L, -3) == LUA_TTABLE;
    lua_pop(L, 1);
    if (!has_children) {
        push_value(L, value);
        lua_rawset(L, -3);
    }
    lua_pop(L, has_children ? 2 : 1);
}

void state_push(lua_State *L, const State *state, const char *path)
{
    const Value *value = state_get(state, path);
    if (value->kind != VALUE_ABSENT) {
        push_value(L, value);
        return;
    }
    Builder builder = {L, path, .found = !*path};
    lua_newtable(L);
    state_foreach(state, add_path, &builder);
    if (!builder.found) {
        lua_pushnil(L);
        lua_replace(L, -2);
    }
}
