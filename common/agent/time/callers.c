#include "common/agent/time/callers.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>
#include <stdatomic.h>

/* SDL_mixer, SDL_net and their kin are missing on purpose: they act for the game. */
static const char *const system_names[] = {
    /* SDL itself */
    "libSDL2-*", "libSDL2.so*", "libSDL3.so*", "libSDL3-*",
    /* Graphics */
    "libGL.so*", "libGLX*", "libGLES*", "libGLdispatch*", "libEGL*", "libOpenGL*", "libOSMesa*", "libglapi*",
    "*_dri.so", "libgallium*", "libLLVM*", "libz3.so*", "libdrm*", "libgbm*", "libvulkan*", "libVk*",
    "libnvidia*", "libcuda*", "libamd*", "libva.so*", "libvdpau*",
    /* Windows and input */
    "libX*", "libxcb*", "libxshmfence*", "libxkbcommon*", "libwayland*", "libdecor*", "libibus*", "libudev*",
    "libusb*", "libfontconfig*",
    /* Sound */
    "libopenal*", "libasound*", "libpulse*", "libpipewire*", "libspa*", "libjack*", "libsndio*",
    "libportaudio*",
    /* Services, allocators and debuggers */
    "libdbus*", "libsystemd*", "libnss_*", "libresolv*", "libjemalloc*", "libtcmalloc*", "libmimalloc*",
    "lib?san.so*", "libubsan*"};

/* Each is a library's fingerprint, with the verdict in its lowest bit. */
enum { VERDICT_BITS = 9 };
static _Atomic uint64_t verdicts[1 << VERDICT_BITS];

static bool has_name(const struct dl_find_object *library, const char *pattern)
{
    return fnmatch(pattern, basename(library->dlfo_link_map->l_name), 0) == 0;
}

static bool is_system(const struct dl_find_object *library)
{
    for (size_t i = 0; i < COUNT_OF(system_names); i++)
        if (has_name(library, system_names[i]))
            return true;
    return false;
}

/* It covers the library's extent, since another may be loaded at the same address after a dlclose(). */
static uint64_t fingerprint(const struct dl_find_object *library)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    return ((uintptr_t)library->dlfo_map_start * odd + (uintptr_t)library->dlfo_map_end) * odd << 1;
}

bool caller_is_system(const void *address)
{
    struct dl_find_object library;
    if (_dl_find_object((void *)address, &library) != 0)
        return false;
    uint64_t key = fingerprint(&library);
    _Atomic uint64_t *slot = &verdicts[key >> (64 - VERDICT_BITS)];
    uint64_t verdict = atomic_load_explicit(slot, memory_order_relaxed);
    if (verdict >> 1 != key >> 1) {
        agent_depth++;
        *slot = verdict = key | is_system(&library);
        agent_depth--;
    }
    return verdict & 1;
}

bool caller_is_in(const void *address, const char *pattern)
{
    struct dl_find_object library;
    return _dl_find_object((void *)address, &library) == 0 && has_name(&library, pattern);
}

bool caller_starts_system_thread(void *(*run)(void *), void *data)
{
    /* libstdc++ passes an object whose virtual table lies in the library that made the std::thread. */
    if (data && caller_is_in(run, "libstdc++*"))
        return caller_is_system(*(void **)data);
    return caller_is_system(run);
}
