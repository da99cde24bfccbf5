#include "common/agent/time/frames.h"
#include "common/agent/link.h"
#include "common/agent/tick.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/threads.h"

#include <limits.h>

/* A frame that comes sooner after the last has not been paced by the game. */
#define SHORTEST_FRAME_NS (4 * NS_PER_MS)

/* How long the next frame may take before ticks go on without it: for a game that is asking for events
 * again, and for one that is asleep. */
#define PUMPING_GRACE_NS (51 * NS_PER_MS)
#define SLEEPING_GRACE_NS (251 * NS_PER_MS)
#define SLEEPING_TICK_NS (3 * FRAME_NS)

/* Draining a full queue of events takes fewer calls than the first; after that, it is a loop that spins. */
enum { PUMPS_BEFORE_SPIN = 100, PUMPS_PER_SPIN = 4 };

static _Atomic int64_t last_tick_ns, last_present_ns;
static _Atomic int64_t first_pump_ns = NEVER_NS; /* since the last tick */
static _Atomic bool last_tick_presented = true;
static const char idling;

static AGENT_THREAD_LOCAL bool handles_sdl, presents;
static AGENT_THREAD_LOCAL struct {
    int64_t at_ns;
    int count;
} pumps;

static void end_tick(bool presented)
{
    if (!scheduler_freeze())
        return;
    if (tick_count() == 0)
        threads_report(); /* some may be older than the link */
    tick_end(presented);
    last_tick_ns = clock_now_ns();
    last_tick_presented = presented;
    first_pump_ns = NEVER_NS;
    scheduler_thaw();
}

static void take_lead(void)
{
    handles_sdl = true;
    Thread *self = threads_self();
    if (threads_leader != self && !self->is_agents && !agent_settings.is_server)
        threads_leader = self;
}

void clock_on_present(void)
{
    take_lead();
    presents = true;
    bool took_time = clock_now_ns() - last_present_ns >= SHORTEST_FRAME_NS;
    scheduler_sleep_until(took_time ? clock_now_ns() : last_present_ns + FRAME_NS);
    last_present_ns = clock_now_ns();
    end_tick(true);
}

/* Ends a tick if the game has come round to its events again without showing a frame. */
static void end_tick_if_idle(int64_t grace_ns)
{
    int64_t now_ns = clock_now_ns();
    /* Sleeps of 16 ms stand for a frame too. */
    int64_t gap_ns = last_tick_presented ? grace_ns : FRAME_NS - NS_PER_MS;
    if (now_ns > first_pump_ns && now_ns - last_tick_ns >= gap_ns)
        end_tick(false);
    if (first_pump_ns == NEVER_NS)
        first_pump_ns = clock_now_ns();
}

void clock_on_pump(void)
{
    take_lead();
    if (pumps.at_ns != clock_now_ns())
        pumps.count = 0;
    if (++pumps.count >= PUMPS_BEFORE_SPIN) {
        scheduler_sleep_until(clock_after(NS_PER_MS));
        pumps.count -= PUMPS_PER_SPIN;
    }
    end_tick_if_idle(PUMPING_GRACE_NS);
    pumps.at_ns = clock_now_ns();
}

void clock_idle(int64_t limit_ns)
{
    take_lead();
    /* With a short limit it is waiting out a frame; with a long one, no frame is coming. */
    int64_t grace_ns = presents && limit_ns > PUMPING_GRACE_NS ? FRAME_NS : PUMPING_GRACE_NS;
    end_tick_if_idle(PUMPING_GRACE_NS);
    scheduler_wait(&(Wait){.deadline_ns = clock_after(LESSER(limit_ns, FRAME_NS)), .channel = &idling});
    end_tick_if_idle(grace_ns);
}

void frames_end_idling(void)
{
    scheduler_notify(&idling, INT_MAX);
}

static int64_t next_sleeping_tick_ns(void)
{
    return last_tick_ns + (last_tick_presented ? SLEEPING_GRACE_NS : SLEEPING_TICK_NS);
}

static bool can_end_ticks(void)
{
    if (agent_settings.is_server || !link_is_open() || scheduler_is_frozen_here())
        return false;
    return handles_sdl || (threads_leader == threads_self() && REAL(SDL_WasInit) && REAL(SDL_WasInit)(0));
}

WaitResult frames_wait(const Wait *wait)
{
    if (wait->deadline_ns < next_sleeping_tick_ns() || !can_end_ticks())
        return scheduler_wait(wait);
    scheduler_listen(wait);
    while (scheduler_park(LESSER(wait->deadline_ns, next_sleeping_tick_ns())) == WAIT_TIMED_OUT) {
        if (clock_now_ns() >= next_sleeping_tick_ns())
            end_tick(false);
        if (clock_now_ns() >= wait->deadline_ns)
            break;
    }
    return scheduler_stop_listening();
}
