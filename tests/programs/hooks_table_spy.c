/* Fills SDL's jump table with functions that do nothing, to see which slot a call goes through. */
#include <stdbool.h>
#include <stddef.h>

typedef long Function(void);

static Function **table;
static size_t slots;
static bool was_reached;

static long miss(void)
{
    return 0;
}

static long reach(void)
{
    was_reached = true;
    return 0;
}

int SDL_DYNAPI_entry(unsigned version, void *sdl_table, unsigned size)
{
    table = sdl_table;
    slots = size / sizeof *table;
    for (size_t i = 0; i < slots; i++)
        table[i] = miss;
    return 0;
}

bool jumps_through(Function *function, int slot)
{
    if (!function || (size_t)slot >= slots)
        return false;
    was_reached = false;
    table[slot] = reach;
    function();
    table[slot] = miss;
    return was_reached;
}
