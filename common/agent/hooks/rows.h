/* Expands every row of the table through whichever of SDL_ROW, LIB_ROW and HOOK_ROW are defined. */
#ifndef SDL_ROW
#define SDL_ROW(slot, name)
#endif
#ifndef LIB_ROW
#define LIB_ROW(type, name, parameters)
#endif
#ifndef HOOK_ROW
#define HOOK_ROW(type, name, parameters)
#endif

#define SDL_HOOK(slot, type, name, parameters, arguments) SDL_ROW(slot, name) HOOK_ROW(type, name, parameters)
#define SDL_CALL SDL_ROW
#define LIB_HOOK(type, name, parameters, arguments) \
    LIB_ROW(type, name, parameters) HOOK_ROW(type, name, parameters)
#define LIBC_HOOK LIB_HOOK
#define GL_HOOK LIB_HOOK
#define LIB_CALL LIB_ROW
#include "common/agent/hooks/table.def"

#undef SDL_ROW
#undef LIB_ROW
#undef HOOK_ROW
