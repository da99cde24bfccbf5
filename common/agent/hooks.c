#include "common/agent/hooks.h"

#include "common/agent/areas.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>

AnyFunction *hooks_real[HOOK_COUNT];

static const char *const library_names[HOOK_COUNT] = {
#define LIB_ROW(type, name, parameters) [HOOK_##name] = #name,
#include "common/agent/hooks/rows.h"
};

static inline bool game_is_calling(void)
{
    if (__builtin_expect(!agent_started, 0))
        agent_start();
    return agent_active && agent_depth == 0;
}

static inline void leave_hook(const int *outer_depth)
{
    agent_depth = *outer_depth;
}

#define STUB_BODY(acts, name, arguments)                                        \
    {                                                                           \
        if (!(acts))                                                            \
            return REAL(name) arguments;                                        \
        __attribute__((cleanup(leave_hook), unused)) int outer = agent_depth++; \
        return hook_##name arguments;                                           \
    }

/* The assembler name keeps a stub clear of whatever libc's headers declare or define under its name. */
#define EXPORTED_STUB(acts, type, name, parameters, arguments) \
    AGENT_EXPORT type stub_##name parameters __asm__(#name);   \
    type stub_##name parameters STUB_BODY(acts, name, arguments)

#define SDL_HOOK(slot, type, name, parameters, arguments) \
    static type stub_##name parameters STUB_BODY(game_is_calling(), name, arguments)
#define LIBC_HOOK(...) \
    EXPORTED_STUB(game_is_calling() && !caller_is_system(__builtin_return_address(0)), __VA_ARGS__)
#define LIB_HOOK(...) EXPORTED_STUB(game_is_calling(), __VA_ARGS__)
#define GL_HOOK LIB_HOOK
#define SDL_CALL(...)
#define LIB_CALL(...)
#include "common/agent/hooks/table.def"

typedef struct Row {
    HookId id;
    int slot; /* in SDL's jump table, or SLOT_GL */
    AnyFunction *stub;
} Row;

enum { SLOT_GL = -1 };

static const Row rows[] = {
#define SDL_HOOK(slot, type, name, ...) {HOOK_##name, slot, (AnyFunction *)stub_##name},
#define SDL_CALL(slot, name) {HOOK_##name, slot, NULL},
#define GL_HOOK(type, name, ...) {HOOK_##name, SLOT_GL, (AnyFunction *)stub_##name},
#define LIBC_HOOK(...)
#define LIB_HOOK(...)
#define LIB_CALL(...)
#include "common/agent/hooks/table.def"
};

void hooks_install_sdl(AnyFunction **table, size_t slots)
{
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->slot < 0 || (size_t)row->slot >= slots)
            continue;
        hooks_real[row->id] = table[row->slot];
        if (row->stub)
            table[row->slot] = row->stub;
    }
}

void *hooks_wrap_gl(const char *name, void *real)
{
    for (const Row *row = rows; real && row < rows + COUNT_OF(rows); row++) {
        if (row->slot != SLOT_GL || strcmp(library_names[row->id], name) != 0)
            continue;
        if (real != (void *)row->stub)
            hooks_real[row->id] = (AnyFunction *)real;
        return (void *)row->stub;
    }
    return real;
}

typedef struct Libraries {
    const char *paths[1024];
    size_t count;
} Libraries;

static int list_library(struct dl_phdr_info *info, size_t size, void *user)
{
    Libraries *libraries = user;
    if (info->dlpi_name[0])
        libraries->paths[libraries->count++] = info->dlpi_name;
    return libraries->count == COUNT_OF(libraries->paths);
}

static bool is_ours(const void *symbol)
{
    Dl_info found, ours;
    return dladdr(symbol, &found) && dladdr(rows, &ours) && found.dli_fbase == ours.dli_fbase;
}

static void *find_in_local_libraries(const char *name)
{
    Libraries libraries = {.count = 0};
    dl_iterate_phdr(list_library, &libraries);
    for (size_t i = 0; i < libraries.count; i++) {
        void *library = dlopen(libraries.paths[i], RTLD_LAZY | RTLD_NOLOAD);
        void *symbol = library ? dlsym(library, name) : NULL;
        if (symbol && !is_ours(symbol))
            return symbol; /* The handle stays open, so that the function stays loaded. */
        if (library)
            dlclose(library);
    }
    return NULL;
}

AnyFunction *hooks_resolve(HookId id)
{
    if (!library_names[id])
        return NULL;
    int saved_errno = errno;
    agent_depth++;
    void *symbol = dlsym(RTLD_NEXT, library_names[id]) ?: find_in_local_libraries(library_names[id]);
    agent_depth--;
    errno = saved_errno;
    return hooks_real[id] = (AnyFunction *)symbol;
}
