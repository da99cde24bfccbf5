/* The table of hooks, and the real functions behind them. Game process only.
 *
 * A row in hooks/AREA.def is one of:
 *   SDL_HOOK(slot, type, name, (parameters), (arguments))  put into SDL's jump table at SLOT
 *   SDL_CALL(slot, name)                                   an SDL function that the agent only calls
 *   LIBC_HOOK(type, name, (parameters), (arguments))       exported; system libraries get the real one
 *   LIB_HOOK(type, name, (parameters), (arguments))        exported, for any other library
 *   GL_HOOK(type, name, (parameters), (arguments))         exported, and returned by hooks_wrap_gl()
 *   LIB_CALL(type, name, (parameters))                     a library function that the agent only calls
 * Each hook's body is a function hook_NAME, which runs only when the game itself is calling. */
#pragma once
#include "common/agent/agent.h"
#include "common/agent/hooks/types.h"

typedef void AnyFunction(void);

typedef enum HookId {
#define SDL_ROW(slot, name) HOOK_##name,
#define LIB_ROW(type, name, parameters) HOOK_##name,
#include "common/agent/hooks/rows.h"
    HOOK_COUNT
} HookId;

#define SDL_ROW(slot, name) typedef __typeof__(name) Real_##name;
#define LIB_ROW(type, name, parameters) typedef type Real_##name parameters;
#include "common/agent/hooks/rows.h"

#define HOOK_ROW(type, name, parameters) type hook_##name parameters;
#include "common/agent/hooks/rows.h"

extern AnyFunction *hooks_real[HOOK_COUNT];

/* Looks for a library's function among everything loaded, also with RTLD_LOCAL. */
AnyFunction *hooks_resolve(HookId id);

/* The function that the game would have got. NULL if its SDL is too old, or its library is not loaded. */
#define REAL(name) ((Real_##name *)(hooks_real[HOOK_##name] ?: hooks_resolve(HOOK_##name)))

/* Returns what the real function does, with the hooks acting on it and the scheduler able to see it block. */
#define RETURN_AS_GAME(name, ...)                   \
    do {                                            \
        __typeof__(REAL(name)(__VA_ARGS__)) result; \
        AS_GAME(result = REAL(name)(__VA_ARGS__));  \
        return result;                              \
    } while (0)

/* Returns the GL_HOOK called NAME, with REAL behind it, or REAL if there is none. */
void *hooks_wrap_gl(const char *name, void *real);

/* Takes the real functions from SDL's filled jump table, and puts the hooks in their place. */
void hooks_install_sdl(AnyFunction **table, size_t slots);
