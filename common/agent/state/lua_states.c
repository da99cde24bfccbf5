#include "common/agent/state/lua_states.h"

#include "common/agent/hooks.h"
#include "common/agent/state/memory.h"

#include <sys/param.h>

enum { MAX_TICKS_BETWEEN_SEARCHES = 32, WORDS_AT_ONCE = 512 };

/* Any thread may add or remove one; 0 is a free place. */
static uint64_t states[MAX_LUA_STATES];
static bool hooks_see_lua;

/* What the thread that ends ticks has learnt about each place. */
static struct {
    uint64_t state;
    const LuaLayout *layout;
} identified[MAX_LUA_STATES];

static uint64_t misses, next_search;

static bool replace(uint64_t old, uint64_t new)
{
    for (size_t i = 0; i < MAX_LUA_STATES; i++) {
        uint64_t expected = old;
        if (__atomic_compare_exchange_n(&states[i], &expected, new, false, __ATOMIC_SEQ_CST,
                                        __ATOMIC_SEQ_CST))
            return true;
    }
    return false;
}

static void remember(uint64_t state)
{
    if (!replace(state, state))
        replace(0, state);
}

static void *opened(void *state)
{
    __atomic_store_n(&hooks_see_lua, true, __ATOMIC_RELAXED);
    remember((uint64_t)state);
    return state;
}

void *hook_luaL_newstate(void)
{
    void *state;
    /* As the game, so that the seed of Lua's hashes comes from the game's clock. */
    AS_GAME(state = REAL(luaL_newstate)());
    return opened(state);
}

void *hook_lua_newstate(void *allocate, void *user)
{
    void *state;
    AS_GAME(state = REAL(lua_newstate)(allocate, user));
    return opened(state);
}

void hook_lua_close(void *state)
{
    replace((uint64_t)state, 0);
    AS_GAME(REAL(lua_close)(state));
}

static bool globals_at(size_t place, uint64_t state, LuaTable *globals)
{
    const LuaLayout **layout = &identified[place].layout;
    if (identified[place].state == state && *layout && lua_heap_globals(*layout, state, globals))
        return true;
    identified[place].state = state;
    *layout = lua_heap_identify(state);
    if (*layout)
        agent_fact(FACT_LUA, "%s", lua_heap_version(*layout));
    return *layout && lua_heap_globals(*layout, state, globals);
}

size_t lua_states_globals(LuaTable globals[MAX_LUA_STATES])
{
    size_t count = 0;
    for (size_t i = 0; i < MAX_LUA_STATES; i++) {
        uint64_t state = __atomic_load_n(&states[i], __ATOMIC_ACQUIRE);
        if (state && globals_at(i, state, &globals[count])) {
            count++;
        } else if (state && !__atomic_load_n(&hooks_see_lua, __ATOMIC_RELAXED)) {
            /* It was closed unseen, and another may have taken over. */
            replace(state, 0);
            misses = next_search = 0;
        }
    }
    return count;
}

static void search_stretch(uint64_t start, uint64_t end)
{
    uint64_t words[WORDS_AT_ONCE + LUA_SIGNATURE_WORDS];
    for (; start < end; start += WORDS_AT_ONCE * sizeof *words) {
        size_t count = WORDS_AT_ONCE;
        /* A state may straddle the end, unless no memory follows. */
        if (!memory_read(words, start, sizeof words)) {
            count -= LUA_SIGNATURE_WORDS;
            if (!memory_read(words, start, WORDS_AT_ONCE * sizeof *words))
                return;
        }
        for (size_t i = lua_heap_find_state(words, 0, count, start); i < count;
             i = lua_heap_find_state(words, i + 1, count, start))
            if (lua_heap_identify(start + i * sizeof *words))
                remember(start + i * sizeof *words);
    }
}

static bool has_any_state(void)
{
    for (size_t i = 0; i < MAX_LUA_STATES; i++)
        if (__atomic_load_n(&states[i], __ATOMIC_RELAXED))
            return true;
    return false;
}

bool lua_states_search(bool is_expected)
{
    if (__atomic_load_n(&hooks_see_lua, __ATOMIC_RELAXED) || misses++ < next_search)
        return false;
    memory_foreach_allocated(search_stretch);
    next_search =
        misses + (is_expected && !has_any_state() ? MIN(misses, MAX_TICKS_BETWEEN_SEARCHES) : misses);
    return true;
}
