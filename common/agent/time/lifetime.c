/* Starting game time, and following SDL as it shuts its timers and sound down. */
#include "common/agent/areas.h"
#include "common/agent/time/audio.h"
#include "common/agent/time/outside.h"
#include "common/agent/time/rand.h"
#include "common/agent/time/threads.h"
#include "common/agent/time/timers.h"

void time_start(void)
{
    Thread *self = threads_self();
    if (!agent_settings.is_server)
        threads_leader = self;
    rand_start();
    outside_start();
}

void time_on_sdl_quit(Uint32 flags)
{
    /* SDL counts its users, so only it knows whether this was the end. */
    if ((flags & SDL_INIT_TIMER) && !REAL(SDL_WasInit)(SDL_INIT_TIMER))
        timers_clear();
    if ((flags & SDL_INIT_AUDIO) && !REAL(SDL_WasInit)(SDL_INIT_AUDIO))
        audio_forget_devices();
}

void hook_SDL_AudioQuit(void)
{
    audio_forget_devices();
    REAL(SDL_AudioQuit)();
}
