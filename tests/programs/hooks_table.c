/* Reads the agent's table of hooks. `exports` prints the names that it says are exported. `slots` prints
 * each row whose slot is not the one that the installed SDL jumps through, then how many it checked; it
 * needs hooks_table_spy as SDL_DYNAMIC_API. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Row {
    const char *name;
    int slot; /* -1 for an export */
} Row;

static const Row rows[] = {
#define SDL_HOOK(slot, type, name, ...) {#name, slot},
#define SDL_CALL(slot, name) {#name, slot},
#define LIB_HOOK(type, name, ...) {#name, -1},
#define LIBC_HOOK(type, name, ...) {#name, -1},
#define GL_HOOK(type, name, ...) {#name, -1},
#define LIB_CALL(...)
#include "common/agent/hooks/table.def"
    {NULL},
};

static void check_slots(void)
{
    void *sdl = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
    void *spy = dlopen(getenv("SDL_DYNAMIC_API"), RTLD_NOW);
    bool (*jumps_through)(void *, int) = dlsym(spy, "jumps_through");
    ((void (*)(void))dlsym(sdl, "SDL_ClearError"))();
    int checked = 0;
    for (const Row *row = rows; row->name; row++) {
        if (row->slot >= 0 && !jumps_through(dlsym(sdl, row->name), row->slot))
            printf("%s is not at %d\n", row->name, row->slot);
        checked += row->slot >= 0;
    }
    printf("%d checked\n", checked);
}

int main(int argc, char **argv)
{
    if (strcmp(argv[1], "slots") == 0) {
        check_slots();
        return 0;
    }
    for (const Row *row = rows; row->name; row++) {
        if (row->slot < 0)
            puts(row->name);
    }
    return 0;
}
