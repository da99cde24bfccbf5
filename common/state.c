#include "common/state.h"

struct State {
    GHashTable *values; /* path -> Entry, which owns the path */
    GHashTable *places; /* the Entries that hold places */
    uint64_t revision;
};

typedef struct Entry {
    Value value;
    char path[];
} Entry;

static void entry_free(void *entry)
{
    value_clear(&((Entry *)entry)->value);
    g_free(entry);
}

State *state_new(void)
{
    State *state = g_new0(State, 1);
    state->values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_free);
    state->places = g_hash_table_new(g_str_hash, g_str_equal);
    return state;
}

static void copy_value(const char *path, const Value *value, void *copy)
{
    state_set(copy, path, value);
}

State *state_copy(const State *state)
{
    State *copy = state_new();
    state_foreach(state, copy_value, copy);
    return copy;
}

void state_free(State *state)
{
    if (!state)
        return;
    g_hash_table_unref(state->places);
    g_hash_table_unref(state->values);
    g_free(state);
}

const Value *state_get(const State *state, const char *path)
{
    const Entry *entry = g_hash_table_lookup(state->values, path);
    return entry ? &entry->value : &value_absent;
}

Value state_exchange(State *state, const char *path, Value value)
{
    state->revision++;
    Entry *entry = g_hash_table_lookup(state->values, path);
    if (!entry) {
        size_t size = strlen(path) + 1;
        entry = g_malloc0(sizeof *entry + size);
        g_hash_table_insert(state->values, memcpy(entry->path, path, size), entry);
    }
    Value before = entry->value;
    entry->value = value;
    if (before.kind == VALUE_PLACES && value.kind != VALUE_PLACES)
        g_hash_table_remove(state->places, path);
    else if (before.kind != VALUE_PLACES && value.kind == VALUE_PLACES)
        g_hash_table_insert(state->places, entry->path, entry);
    if (value.kind == VALUE_ABSENT)
        g_hash_table_remove(state->values, path);
    return before;
}

void state_set(State *state, const char *path, const Value *value)
{
    Value before = state_exchange(state, path, value_copy(value));
    value_clear(&before);
}

uint64_t state_revision(const State *state)
{
    return state->revision;
}

static void visit_entries(GHashTable *entries, StateVisitor *visit, void *user)
{
    GHashTableIter iterator;
    Entry *entry;
    g_hash_table_iter_init(&iterator, entries);
    while (g_hash_table_iter_next(&iterator, NULL, (void **)&entry))
        visit(entry->path, &entry->value, user);
}

void state_foreach(const State *state, StateVisitor *visit, void *user)
{
    visit_entries(state->values, visit, user);
}

void state_foreach_place(const State *state, StateVisitor *visit, void *user)
{
    visit_entries(state->places, visit, user);
}
