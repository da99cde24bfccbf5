/* The calls with which a game asks for events, and the start and end of SDL's event loop. */
#include "common/agent/input/capture.h"
#include "common/agent/input/events.h"
#include "common/agent/input/pads.h"
#include "common/agent/input/schedule.h"
#include "common/agent/input/windows.h"

void input_begin_tick(void)
{
    windows_refresh();
    events_begin_tick();
    capture_begin_tick();
    schedule_begin_tick();
}

void input_on_sdl_init(void)
{
    windows_refresh();
    pads_follow_subsystem();
}

static void after_quitting(void)
{
    input_on_sdl_init();
    if (!REAL(SDL_WasInit)(SDL_INIT_EVENTS))
        events_reset();
}

void hook_SDL_Quit(void)
{
    REAL(SDL_Quit)();
    time_on_sdl_quit(SDL_INIT_EVERYTHING);
    after_quitting();
}

void hook_SDL_QuitSubSystem(Uint32 flags)
{
    REAL(SDL_QuitSubSystem)(flags);
    time_on_sdl_quit(flags);
    after_quitting();
}

void hook_SDL_PumpEvents(void)
{
    draw_on_pump();
    clock_on_pump();
    schedule_deliver();
}

/* A game that reads only pads may never pump anything else. */
void hook_SDL_JoystickUpdate(void)
{
    hook_SDL_PumpEvents();
}

void hook_SDL_GameControllerUpdate(void)
{
    hook_SDL_PumpEvents();
}

/* As in SDL, what a game pushes while it polls waits for its next round, so that its loop ends. */
int hook_SDL_PollEvent(SDL_Event *event)
{
    if (!events_in_round()) {
        hook_SDL_PumpEvents();
        events_begin_round();
    }
    return events_next_in_round(event);
}

int hook_SDL_WaitEventTimeout(SDL_Event *event, int timeout_ms)
{
    if (timeout_ms == 0)
        return hook_SDL_PollEvent(event);
    int64_t deadline_ns = timeout_ms < 0 ? NEVER_NS : clock_now_ns() + timeout_ms * NS_PER_MS;
    while (agent_active && REAL(SDL_WasInit)(SDL_INIT_EVENTS)) {
        hook_SDL_PumpEvents();
        if (hook_SDL_PeepEvents(event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0)
            return 1;
        if (clock_now_ns() >= deadline_ns)
            break;
        clock_idle(deadline_ns == NEVER_NS ? NEVER_NS : deadline_ns - clock_now_ns());
    }
    return 0;
}

int hook_SDL_WaitEvent(SDL_Event *event)
{
    return hook_SDL_WaitEventTimeout(event, -1);
}
