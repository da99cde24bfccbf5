/* The way in through SDL_DYNAMIC_API, which reaches an SDL that is shared, dlopened or static. */
#include "common/agent/areas.h"

#include <dlfcn.h>

typedef Sint32 TableFiller(Uint32 version, void *table, Uint32 size);
AGENT_EXPORT TableFiller SDL_DYNAPI_entry;

static TableFiller *filler_in(const char *path, int flags)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | flags);
    return library ? (TableFiller *)dlsym(library, "SDL_DYNAPI_entry") : NULL;
}

/* A static SDL does not export its own entry, so the system's SDL stands in for it, as SDL intends. */
static TableFiller *find_filler(const void *table)
{
    Dl_info owner;
    TableFiller *own = dladdr(table, &owner) ? filler_in(owner.dli_fname, RTLD_NOLOAD) : NULL;
    return own && own != SDL_DYNAPI_entry ? own : filler_in("libSDL2-2.0.so.0", 0);
}

Sint32 SDL_DYNAPI_entry(Uint32 version, void *table, Uint32 size)
{
    agent_depth++;
    TableFiller *fill = find_filler(table);
    bool filled = fill && fill(version, table, size) == 0;
    if (filled)
        hooks_install_sdl(table, size / sizeof(AnyFunction *));
    if (agent_claim() && !filled)
        agent_fault("it has its own SDL built in, and this machine has no SDL 2 as new as that to stand in "
                    "for it; install a newer libSDL2, or link the game to a shared one");
    agent_depth--;
    return filled ? 0 : -1;
}

int hook_SDL_Init(Uint32 flags)
{
    return hook_SDL_InitSubSystem(flags);
}

int hook_SDL_InitSubSystem(Uint32 flags)
{
    int result = REAL(SDL_InitSubSystem)(flags);
    input_on_sdl_init();
    return result;
}
