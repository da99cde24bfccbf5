#include "common/agent/state/lua_walk.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_ENTRIES = 16384, MAX_TABLE_ENTRIES = 1024, MAX_STRING = 4096, NO_PARENT = -1 };

static const char *const standard_globals[] = {
    "_G",  "_VERSION", "arg", "bit",     "bit32",  "coroutine", "debug", "io",
    "jit", "math",     "os",  "package", "string", "table",     "utf8",
};

typedef struct Reached {
    LuaTable table;
    Node node;
    long parent; /* in `reached` */
} Reached;

/* The walk through one table. */
typedef struct Walk {
    const LuaTable *globals;
    long index; /* in `reached` */
    Node node;
    bool goes_deeper;
    bool is_list;
    int64_t list_length;
} Walk;

/* The tables that the walk has come to, level by level. */
static Reached *reached;
static size_t reached_count, reached_capacity;

static bool leads_back(const Walk *walk, uint64_t address)
{
    for (long i = walk->index; i != NO_PARENT; i = reached[i].parent)
        if (reached[i].table.address == address)
            return true;
    return address == walk->globals->address;
}

static void reach(const Walk *walk, uint64_t address, Node node)
{
    RESERVE(reached, reached_capacity, reached_count + 1);
    Reached *next = &reached[reached_count];
    *next = (Reached){.node = node, .parent = walk->index};
    if (!tree_is_ignored(node) && lua_heap_table(walk->globals->layout, address, &next->table))
        reached_count++;
}

static void publish_string(const Walk *walk, LuaValue string, Node node)
{
    static char text[MAX_STRING];
    long length = lua_heap_string(walk->globals->layout, string, text, sizeof text);
    if (length >= 0)
        tree_set(SOURCE_LUA, node, VALUE_STRING, text, strnlen(text, MIN((size_t)length, sizeof text)));
}

static bool is_wanted(const Walk *walk, LuaValue value)
{
    if (value.kind == LUA_TABLE)
        return walk->goes_deeper && !leads_back(walk, value.address);
    return value.kind != LUA_NIL && value.kind != LUA_OPAQUE;
}

static void publish(const Walk *walk, LuaValue value, Node node)
{
    if (value.kind == LUA_BOOL)
        tree_set_bool(SOURCE_LUA, node, value.integer);
    else if (value.kind == LUA_INTEGER)
        tree_set_int(SOURCE_LUA, node, value.integer);
    else if (value.kind == LUA_FLOAT)
        tree_set_float(SOURCE_LUA, node, value.real);
    else if (value.kind == LUA_STRING)
        publish_string(walk, value, node);
    else
        reach(walk, value.address, node);
}

static bool is_standard_global(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(standard_globals); i++)
        if (!strcmp(name, standard_globals[i]))
            return true;
    return false;
}

static void publish_field(const Walk *walk, LuaValue key, LuaValue value)
{
    char name[LUA_MAX_KEY + 1];
    long length = lua_heap_string(walk->globals->layout, key, name, LUA_MAX_KEY);
    if (length <= 0 || length > LUA_MAX_KEY)
        return;
    name[length] = '\0';
    bool is_metafield = name[0] == '_' && name[1] == '_';
    if (strlen(name) == (size_t)length && !is_metafield &&
        !(walk->node == TREE_ROOT && is_standard_global(name)))
        publish(walk, value, tree_child(walk->node, name, (size_t)length));
}

static bool visit_entry(LuaValue key, LuaValue value, void *user)
{
    Walk *walk = user;
    walk->is_list &= key.kind == LUA_INTEGER;
    walk->list_length++;
    if (!is_wanted(walk, value))
        return true;
    if (key.kind == LUA_STRING)
        publish_field(walk, key, value);
    else if (key.kind == LUA_INTEGER && walk->node != TREE_ROOT)
        publish(walk, value, tree_element(walk->node, key.integer));
    return true;
}

static void walk_table(const LuaTable *globals, size_t index, bool goes_deeper)
{
    LuaTable table = reached[index].table;
    Walk walk = {globals, (long)index, reached[index].node, goes_deeper,
                 table.array_size <= MAX_TABLE_ENTRIES};
    lua_heap_visit(&table, 0, MIN(table.array_size, MAX_TABLE_ENTRIES), visit_entry, &walk);
    lua_heap_visit(&table, table.array_size, table.array_size + table.node_count, visit_entry, &walk);
    if (walk.is_list)
        tree_set_int(SOURCE_LUA, tree_child(walk.node, "size", strlen("size")), walk.list_length);
}

/* How many entries the walk may find in it. */
static size_t room_in(const LuaTable *table)
{
    return MIN(table->array_size, MAX_TABLE_ENTRIES) + table->node_count;
}

/* The room in those tables of the level from FIRST on that have no more than LIMIT each. */
static size_t room_in_level(size_t first, size_t limit)
{
    size_t total = 0;
    for (size_t i = first; i < reached_count; i++)
        if (room_in(&reached[i].table) <= limit)
            total += room_in(&reached[i].table);
    return total;
}

static void walk_levels(const LuaTable *globals, int depth)
{
    size_t budget = MAX_ENTRIES;
    for (size_t first = 0; depth > 0 && first < reached_count; depth--) {
        size_t limit = first ? 2 * MAX_TABLE_ENTRIES : MAX_ENTRIES;
        while (room_in_level(first, limit) > budget)
            limit /= 2;
        budget -= room_in_level(first, limit);
        for (size_t end = reached_count; first < end; first++)
            if (room_in(&reached[first].table) <= limit)
                walk_table(globals, first, depth > 1);
    }
    reached_count = 0;
}

void lua_walk_value(const LuaTable *globals, LuaValue value, Node node, int depth)
{
    Walk above = {.globals = globals, .index = NO_PARENT, .goes_deeper = true};
    if (is_wanted(&above, value))
        publish(&above, value, node);
    walk_levels(globals, depth);
}

void lua_walk_globals(const LuaTable *globals)
{
    reach(&(Walk){.globals = globals, .index = NO_PARENT}, globals->address, TREE_ROOT);
    walk_levels(globals, 2);
}
