#include "player/arguments.h"
#include "player/runtime_internal.h"
#include "player/written_checks.h"

static void reset_registry_table(lua_State *L, const char *name)
{
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, name);
}

Runtime *runtime_new(const Config *config, const Script *script, int case_index)
{
    Runtime *runtime = g_new(Runtime, 1);
    *runtime = (Runtime){
        .config = config,
        .script = script,
        .case_index = case_index,
        .sandbox = sandbox_new(script->file),
        .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)source_free),
        .snapshots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)state_free),
    };
    g_hash_table_insert(runtime->sources, g_strdup(script->file), source_new(g_strdup(script->source)));
    reset_registry_table(sandbox_lua(runtime->sandbox), READS);
    bindings_open(runtime);
    return runtime;
}

void runtime_free(Runtime *runtime)
{
    sandbox_free(runtime->sandbox);
    g_hash_table_unref(runtime->sources);
    g_hash_table_unref(runtime->snapshots);
    g_free(runtime);
}

Sandbox *runtime_sandbox(Runtime *runtime)
{
    return runtime->sandbox;
}

void runtime_show(Runtime *runtime, const State *state)
{
    runtime->state = state;
}

void runtime_snapshot(Runtime *runtime, const char *name)
{
    g_hash_table_insert(runtime->snapshots, g_strdup(name), state_copy(runtime->state));
}

static gboolean source_has(void *file, void *source, void *word)
{
    return strstr(source_text(source), word) != NULL;
}

bool runtime_mentions(const Runtime *runtime, const char *word)
{
    return g_hash_table_find(runtime->sources, source_has, (void *)word) != NULL;
}

int runtime_count_reads(const Runtime *runtime)
{
    return runtime->reads;
}

void runtime_rewind(Runtime *runtime, int count)
{
    runtime->reads = 0;
    runtime->repeated_reads = count;
}

bool runtime_load(Runtime *runtime, lua_State *L, const char *file, Fault *fault)
{
    Source *source = g_hash_table_lookup(runtime->sources, file);
    int line;
    char *slip = source_find_slip(source, &line);
    if (!slip)
        return sandbox_load(L, file, source_text(source), fault);
    *fault = (Fault){{g_intern_string(file), line}, slip};
    return false;
}

static Routine *routine_new(Runtime *runtime, int client)
{
    lua_State *L = sandbox_lua(runtime->sandbox);
    Routine *routine = g_new(Routine, 1);
    *routine = (Routine){runtime, lua_newthread(L), .view.client = client};
    routine->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
    return routine;
}

void routine_free(Routine *routine)
{
    Sandbox *sandbox = routine->runtime->sandbox;
    if (!sandbox_is_wrecked(sandbox))
        luaL_unref(sandbox_lua(sandbox), LUA_REGISTRYINDEX, routine->anchor);
    g_free(routine);
}

/* Remembering reads costs memory. A module that is not loaded yet may bring a handler that restarts. */
static bool may_start_over(const Runtime *runtime)
{
    return runtime->script->header.retry_scope == RETRY_CHECKPOINT || runtime_mentions(runtime, "restart") ||
           runtime_mentions(runtime, api[CALL_REQUIRE].name);
}

Routine *routine_of_script(Runtime *runtime, uint64_t seed, Fault *fault)
{
    g_autoptr(Routine) routine = routine_new(runtime, 0);
    routine->remembers_reads = may_start_over(runtime);
    sandbox_seed(runtime->sandbox, seed);
    reset_registry_table(routine->thread, MODULES);
    if (!runtime_load(runtime, routine->thread, runtime->script->file, fault))
        return NULL;
    return g_steal_pointer(&routine);
}

Routine *routine_of_source(Runtime *runtime, const char *source, int line, Fault *fault)
{
    g_autoptr(Routine) routine = routine_new(runtime, 0);
    g_autofree char *above = g_strnfill((gsize)MAX(line - 1, 0), '\n');
    g_autofree char *placed = g_strconcat(above, source, NULL);
    return sandbox_load(routine->thread, runtime->script->file, placed, fault) ? g_steal_pointer(&routine)
                                                                               : NULL;
}

Routine *routine_of_steps(Runtime *runtime, const Term *call)
{
    Routine *routine = routine_new(runtime, call->client);
    routine->in_setup = call->call != CALL_TEARDOWN;
    routine->remembers_reads = call->call == CALL_SETUP && may_start_over(runtime);
    arguments_push_function(routine->thread, term_int(call, "steps", 0));
    return routine;
}

static int resume(Routine *routine, Fault *fault)
{
    routine->runtime->running = routine;
    return sandbox_resume(routine->runtime->sandbox, routine->thread, 0, fault);
}

static Source *source_of(const Runtime *runtime, const Term *call)
{
    return call->location.file ? g_hash_table_lookup(runtime->sources, call->location.file) : NULL;
}

Term *routine_next(Routine *routine, Fault *fault)
{
    routine->view.state = routine->runtime->state;
    if (resume(routine, fault) != LUA_YIELD)
        return NULL;
    g_autoptr(Term) call = arguments_unpack(routine->thread, -1);
    lua_pop(routine->thread, 1);
    call->client = routine->view.client;
    call->in_setup = routine->in_setup;
    Source *source = source_of(routine->runtime, call);
    return !source || written_checks_match(source, call, fault) ? g_steal_pointer(&call) : NULL;
}

/* Why the true value that the condition has returned says nothing about the game, or NULL. */
static const char *objection_to_answer(const Routine *routine, const Term *holds)
{
    if (lua_isuserdata(routine->thread, 1))
        return "it returns a check or a matcher, which only expect can hold against the game";
    Source *source = routine->has_found_state ? NULL : source_of(routine->runtime, holds);
    return source && source_equates_reads(source, holds->location.line)
               ? "it compares paths that are all absent"
               : NULL;
}

bool runtime_holds(Runtime *runtime, const Term *holds, const View *view, GHashTable *reads, char **problem)
{
    if (sandbox_grave_fault(runtime->sandbox))
        return false;
    g_autoptr(Routine) routine = routine_new(runtime, view->client);
    routine->view.state = view->state;
    routine->reads = reads;
    arguments_push_function(routine->thread, term_int(holds, "condition", 0));
    Fault fault = {0};
    bool has_returned = resume(routine, &fault) == LUA_OK;
    bool is_true = has_returned && lua_gettop(routine->thread) > 0 && lua_toboolean(routine->thread, 1);
    if (is_true)
        fault.message = g_strdup(objection_to_answer(routine, holds));
    g_free(*problem);
    *problem = fault.message;
    return is_true && !fault.message;
}
