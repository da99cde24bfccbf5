/* Every kind of sleep, in game time. */
#include "common/agent/link.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/frames.h"

#include <errno.h>

/* Until it opens a socket a server has no part in game time: it may be a script that only keeps watch. */
static void sleep_really(int64_t span_ns)
{
    REAL(nanosleep)(&(struct timespec){span_ns / NS_PER_SECOND, span_ns % NS_PER_SECOND}, NULL);
    clock_advance_to(clock_after(span_ns));
}

static void sleep_until(int64_t deadline_ns)
{
    if (deadline_ns <= clock_now_ns())
        hook_sched_yield();
    else if (agent_settings.is_server && !link_is_open())
        sleep_really(deadline_ns - clock_now_ns());
    else
        frames_wait(&(Wait){.deadline_ns = deadline_ns});
    pthread_testcancel();
}

void hook_SDL_Delay(Uint32 ms)
{
    sleep_until(clock_after(ms * NS_PER_MS));
}

unsigned hook_sleep(unsigned seconds)
{
    sleep_until(clock_after(seconds * NS_PER_SECOND));
    return 0;
}

int hook_usleep(useconds_t microseconds)
{
    sleep_until(clock_after(microseconds * NS_PER_US));
    return 0;
}

int hook_clock_nanosleep(clockid_t id, int flags, const struct timespec *span, struct timespec *left)
{
    if (!timespec_is_valid(span))
        return REAL(clock_nanosleep)(id, flags, span, left);
    sleep_until(flags & TIMER_ABSTIME ? clock_deadline(id, span) : clock_after(timespec_to_ns(span)));
    return 0;
}

int hook_nanosleep(const struct timespec *span, struct timespec *left)
{
    if (!timespec_is_valid(span))
        return REAL(nanosleep)(span, left);
    return hook_clock_nanosleep(CLOCK_MONOTONIC, 0, span, left);
}

int hook_thrd_sleep(const struct timespec *span, struct timespec *left)
{
    return timespec_is_valid(span) ? hook_nanosleep(span, left) : REAL(thrd_sleep)(span, left);
}

/* Whatever the thread is waiting for, the others get to do it first. */
int hook_sched_yield(void)
{
    scheduler_sleep_until(clock_now_ns());
    clock_note_spin();
    return 0;
}
