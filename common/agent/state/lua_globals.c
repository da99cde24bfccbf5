/* Publishes the globals of the game's own Lua that the host has named. */
#include "common/agent/areas.h"
#include "common/agent/state/lua_states.h"
#include "common/agent/state/lua_walk.h"
#include "common/agent/state/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 16, DEPTH = 4 };

/* One `.name` or `[index]` of a watched path. */
typedef struct Step {
    const char *name; /* NULL for an index */
    size_t length;
    int64_t index;
    size_t last_slot; /* where it was found, and most likely still is */
} Step;

typedef struct Watch {
    Step steps[MAX_STEPS];
    size_t step_count;
    Node node;
} Watch;

typedef struct Lookup {
    const LuaLayout *layout;
    const Step *step;
    LuaValue found;
} Lookup;

static char *names;
static Watch *watches;
static size_t names_capacity, watch_count, watch_capacity;
static bool lists_all;

/* Returns what follows the step at the start of PATH. */
static const char *parse_step(const char *path, Step *step)
{
    if (*path == '[') {
        char *end;
        step->index = strtoll(path + 1, &end, 10);
        return end + (*end == ']');
    }
    step->name = path + (*path == '.');
    step->length = strcspn(step->name, ".[");
    return step->name + step->length;
}

static void add_watch(const char *path)
{
    Watch watch = {.node = TREE_ROOT};
    while (*path && watch.step_count < MAX_STEPS) {
        Step *step = &watch.steps[watch.step_count++];
        path = parse_step(path, step);
        watch.node = step->name ? tree_child(watch.node, step->name, step->length)
                                : tree_element(watch.node, step->index);
    }
    watch.node = tree_keep(watch.node);
    RESERVE(watches, watch_capacity, watch_count + 1);
    watches[watch_count++] = watch;
}

void lua_globals_watch(const char *list, size_t size)
{
    RESERVE(names, names_capacity, size + 1);
    memcpy(names, list, size);
    names[size] = '\0';
    watch_count = 0;
    lists_all = false;
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        if (!strcmp(name, LUA_ALL_GLOBALS))
            lists_all = true;
        else if (*name)
            add_watch(name);
    }
    tree_sweep(SOURCE_LUA);
}

static bool key_is(const Lookup *lookup, LuaValue key)
{
    const Step *step = lookup->step;
    if (!step->name)
        return key.kind == LUA_INTEGER && key.integer == step->index;
    char text[LUA_MAX_KEY];
    return key.kind == LUA_STRING && step->length <= sizeof text &&
           lua_heap_string(lookup->layout, key, text, step->length) == (long)step->length &&
           memcmp(text, step->name, step->length) == 0;
}

static bool until_found(LuaValue key, LuaValue value, void *user)
{
    Lookup *lookup = user;
    if (key_is(lookup, key))
        lookup->found = value;
    return lookup->found.kind == LUA_NIL;
}

static LuaValue look_up(const LuaTable *table, Step *step)
{
    Lookup lookup = {table->layout, step};
    size_t end = table->array_size + table->node_count;
    if (step->last_slot < end)
        lua_heap_visit(table, step->last_slot, step->last_slot + 1, until_found, &lookup);
    if (lookup.found.kind == LUA_NIL)
        step->last_slot =
            lua_heap_visit(table, step->name ? table->array_size : 0, end, until_found, &lookup);
    return lookup.found;
}

static LuaValue evaluate(const LuaTable *globals, Watch *watch)
{
    LuaValue value = look_up(globals, &watch->steps[0]);
    for (size_t i = 1; i < watch->step_count; i++) {
        LuaTable table;
        if (value.kind != LUA_TABLE || !lua_heap_table(globals->layout, value.address, &table))
            return (LuaValue){LUA_NIL};
        value = look_up(&table, &watch->steps[i]);
    }
    return value;
}

/* Takes it from the first state that has it, and returns whether any has. */
static bool publish_watch(Watch *watch, const LuaTable *globals, size_t state_count)
{
    for (size_t i = 0; i < state_count; i++) {
        LuaValue value = evaluate(&globals[i], watch);
        if (value.kind != LUA_NIL) {
            lua_walk_value(&globals[i], value, watch->node, DEPTH);
            return true;
        }
    }
    return false;
}

/* Returns whether there was a state, and one for each name. */
static bool publish_all(void)
{
    LuaTable globals[MAX_LUA_STATES];
    size_t state_count = lua_states_globals(globals);
    bool found_all = state_count > 0;
    for (size_t i = state_count; lists_all && i > 0; i--)
        lua_walk_globals(&globals[i - 1]);
    for (size_t i = 0; i < watch_count; i++)
        found_all &= publish_watch(&watches[i], globals, state_count);
    return found_all;
}

void lua_globals_publish(void)
{
    if (!watch_count && !lists_all)
        return;
    if (!publish_all() && lua_states_search(watch_count > 0))
        publish_all();
    memory_release();
    tree_sweep(SOURCE_LUA);
}
