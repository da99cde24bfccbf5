/* A game with its own Lua, of any version. Each argument is the script of one more lua_State, whose
 * frame() runs on each frame. A key starts the first state anew. */
#include "tests/programs/program.h"

#include <lauxlib.h>
#include <lualib.h>

enum { MAX_STATES = 4 };

static lua_State *states[MAX_STATES];
static SDL_Renderer *renderer;

static void on_key(const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN) {
        lua_close(states[0]);
        states[0] = NULL;
    }
}

static int present(lua_State *lua)
{
    SDL_RenderPresent(renderer);
    return 0;
}

static void run(lua_State *lua, const char *script)
{
    if (luaL_dostring(lua, script)) {
        fprintf(stderr, "%s\n", lua_tostring(lua, -1));
        exit(1);
    }
}

static lua_State *start(const char *script)
{
    static int starts;
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    lua_register(lua, "present", present);
    lua_pushinteger(lua, ++starts);
    lua_setglobal(lua, "start");
    run(lua, script);
    return lua;
}

int main(int argc, char **argv)
{
    states[0] = start(argv[1]);
    renderer = program_open();
    do {
        for (int i = 0; i < argc - 1 && i < MAX_STATES; i++) {
            states[i] = states[i] ?: start(argv[i + 1]);
            run(states[i], "if rawget(_G, 'frame') then frame() end");
        }
    } while (program_frame(renderer, on_key));
    return 0;
}
