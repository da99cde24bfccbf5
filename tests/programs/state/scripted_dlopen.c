/* A game that loads the Lua library in its first argument by itself, some frames in, to run the second. */
#include "tests/programs/program.h"

#include <dlfcn.h>

static void run(const char *library_name, const char *script)
{
    void *library = dlopen(library_name, RTLD_NOW | RTLD_LOCAL);
    void *(*new_state)(void) = dlsym(library, "luaL_newstate");
    int (*load)(void *, const char *) = dlsym(library, "luaL_loadstring");
    void (*call)(void *, int, int, long, void *) = dlsym(library, "lua_callk") ?: dlsym(library, "lua_call");
    void *lua = new_state();
    load(lua, script);
    call(lua, 0, 0, 0, NULL);
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    for (int frame = 0; program_frame(renderer, NULL); frame++)
        if (frame == 10)
            run(argv[1], argv[2]);
    return 0;
}
