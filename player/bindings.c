/* The API's functions in Lua. Most only check their arguments, and return or yield them as data. */
#include "common/files.h"
#include "common/suggest.h"
#include "player/arguments.h"
#include "player/runtime_internal.h"
#include "player/state_table.h"

static Runtime *runtime_of(lua_State *L)
{
    return *(Runtime **)lua_getextraspace(L);
}

static void push_state(lua_State *L, const Routine *routine, const State *snapshot, const char *written)
{
    View view = routine->view;
    view.state = snapshot ?: view.state;
    sandbox_protect(L, true);
    char *path = view_path(&view, written);
    if (path)
        state_push(L, view.state, path);
    else
        lua_pushnil(L);
    if (path && routine->reads && !snapshot)
        g_hash_table_add(routine->reads, path);
    else
        g_free(path);
    sandbox_protect(L, false);
}

static int read_state(lua_State *L)
{
    Runtime *runtime = runtime_of(L);
    const char *path = luaL_optstring(L, 1, ""), *name = luaL_optstring(L, 2, NULL);
    const State *snapshot = name ? g_hash_table_lookup(runtime->snapshots, name) : NULL;
    if (name && !snapshot)
        return luaL_error(L, "state: no snapshot \"%s\" has been taken", name);
    int read = runtime->running->remembers_reads ? ++runtime->reads : 0;
    lua_getfield(L, LUA_REGISTRYINDEX, READS);
    if (read && read <= runtime->repeated_reads) {
        lua_rawgeti(L, -1, read);
        return 1;
    }
    push_state(L, runtime->running, snapshot, path);
    runtime->running->has_found_state |= !lua_isnil(L, -1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, read);
    return 1;
}

static int choose_player(lua_State *L)
{
    Runtime *runtime = runtime_of(L);
    int number = (int)lua_tointeger(L, 1), players = runtime->script->header.players;
    if (players && number > players)
        return luaL_error(L, "player(%d) needs the header test(\"...\", { players = %d })", number, number);
    runtime->running->view.client = number - 1;
    return 0;
}

/* Pushes the module's chunk, or returns why not. */
static char *load_module(lua_State *L, const char *name)
{
    Runtime *runtime = runtime_of(L);
    g_autofree char *file = source_module_file(name);
    g_autofree char *named = g_build_filename(runtime->config->root, file, NULL);
    g_autofree char *path = file_inside(runtime->config->root, named);
    if (!path)
        return g_strdup_printf("require: the project has no file %s", file);
    g_autoptr(GError) error = NULL;
    char *source = source_read(path, file, &error);
    if (!source)
        return g_strconcat("require: in\n  ", error->message, NULL);
    g_hash_table_insert(runtime->sources, g_strdup(file), source_new(source));
    Fault fault;
    if (runtime_load(runtime, L, file, &fault))
        return NULL;
    g_autofree char *message = fault.message;
    return g_strdup_printf("require: in\n  %s:%d: %s", file, fault.location.line, message);
}

/* The stack holds the name, the table of modules and the module's result. */
static int keep_module(lua_State *L, int status, lua_KContext context)
{
    if (!lua_toboolean(L, -1)) {
        lua_pushboolean(L, true);
        lua_replace(L, -2);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, 2, lua_tostring(L, 1));
    return 1;
}

/* A module that is still loading is marked with false. */
static int require_module(lua_State *L)
{
    const char *name = lua_tostring(L, 1);
    lua_settop(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES);
    if (lua_getfield(L, 2, name) != LUA_TNIL)
        return lua_toboolean(L, -1) ? 1 : luaL_error(L, "require: \"%s\" requires itself", name);
    sandbox_protect(L, true);
    char *problem = load_module(L, name);
    sandbox_protect(L, false);
    if (problem)
        return raise_message(L, problem);
    lua_pushboolean(L, false);
    lua_setfield(L, 2, name);
    lua_callk(L, 0, 1, 0, keep_module);
    return keep_module(L, LUA_OK, 0);
}

/* The player has dealt with the call; its arguments are still on the stack. */
static int finish_call(lua_State *L, int status, lua_KContext call)
{
    if (call == CALL_STATE)
        return read_state(L);
    if (call != CALL_CASES)
        return 0;
    lua_rawgeti(L, 1, runtime_of(L)->case_index + 1);
    return 1;
}

static int call_api(lua_State *L)
{
    Call call = (Call)lua_tointeger(L, lua_upvalueindex(1));
    ApiKind kind = api[call].kind;
    arguments_pack(L, call);
    if (kind == KIND_CHECK || kind == KIND_MATCHER || kind == KIND_TARGET)
        return 1;
    if (call == CALL_PLAYER)
        return choose_player(L);
    if (call == CALL_REQUIRE)
        return require_module(L);
    bool is_condition = runtime_of(L)->running->reads != NULL;
    if (is_condition && (call == CALL_STATE || call == CALL_PRINT)) {
        lua_pop(L, 1);
        return finish_call(L, LUA_OK, call);
    }
    if (is_condition || !lua_isyieldable(L))
        return luaL_error(L, "%s cannot be used inside %s", api[call].name,
                          is_condition ? "holds(...)" : "a function that sort or gsub calls");
    return lua_yieldk(L, 1, call, finish_call);
}

static char *unknown_name(const char *name)
{
    static const char *const withheld[] = {"os",     "io",       "package",   "debug",          "load",
                                           "dofile", "loadfile", "coroutine", "collectgarbage", NULL};
    static const char *const pauses[] = {"sleep", "wait", "delay", "pause", NULL};
    if (g_strv_contains(withheld, name))
        return g_strdup_printf("%s is not available in scripts", name);
    if (g_strv_contains(pauses, name))
        return g_strdup_printf("there is no %s: write expect { ... } with what you are waiting for", name);
    const char *names[CALL_COUNT + 1] = {NULL};
    for (Call call = 0; call < CALL_COUNT; call++)
        names[call] = api[call].name;
    g_autofree char *suggestion = suggest_phrase(name, names);
    return g_strdup_printf("unknown name \"%s\"%s", name, suggestion);
}

static int refuse_unknown_name(lua_State *L)
{
    return raise_message(L, unknown_name(luaL_tolstring(L, 2, NULL)));
}

void bindings_open(Runtime *runtime)
{
    lua_State *L = sandbox_lua(runtime->sandbox);
    *(Runtime **)lua_getextraspace(L) = runtime;
    arguments_open(L);
    for (Call call = 0; call < CALL_COUNT; call++) {
        lua_pushinteger(L, call);
        lua_pushcclosure(L, call_api, 1);
        lua_setglobal(L, api[call].name);
    }
    lua_pushglobaltable(L);
    lua_newtable(L);
    lua_pushcfunction(L, refuse_unknown_name);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
