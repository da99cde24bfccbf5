#include "common/agent/time/clock.h"
#include "common/agent/time/scheduler.h"

#include <stdatomic.h>

/* High enough that a game which reads the clock for each of its objects keeps its frame rate. */
enum { READS_PER_SPIN = 500 };
#define SPIN_STEP_NS NS_PER_MS

static _Atomic int64_t now;

static AGENT_THREAD_LOCAL struct {
    int64_t at_ns;
    int count;
} spin;

int64_t clock_now_ns(void)
{
    return now;
}

void clock_advance_to(int64_t now_ns)
{
    int64_t seen = now;
    while (seen < now_ns && !atomic_compare_exchange_weak(&now, &seen, now_ns))
        continue;
}

int64_t clock_wall_ns(void)
{
    struct timespec wall;
    REAL(clock_gettime)(CLOCK_MONOTONIC, &wall);
    return timespec_to_ns(&wall);
}

int64_t timespec_to_ns(const struct timespec *span)
{
    if (span->tv_sec >= NEVER_NS / NS_PER_SECOND)
        return NEVER_NS;
    return span->tv_sec < 0 ? 0 : span->tv_sec * NS_PER_SECOND + span->tv_nsec;
}

struct timespec timespec_from_ns(int64_t ns)
{
    return (struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND};
}

bool timespec_is_valid(const struct timespec *span)
{
    return span && span->tv_sec >= 0 && span->tv_nsec >= 0 && span->tv_nsec < NS_PER_SECOND;
}

int64_t clock_after(int64_t span_ns)
{
    int64_t deadline;
    return __builtin_add_overflow(clock_now_ns(), span_ns, &deadline) ? NEVER_NS : deadline;
}

static int64_t origin_ns(clockid_t id)
{
    bool is_date =
        id == CLOCK_REALTIME || id == CLOCK_REALTIME_COARSE || id == CLOCK_REALTIME_ALARM || id == CLOCK_TAI;
    return is_date ? agent_settings.epoch_seconds * NS_PER_SECOND : CLOCK_BASE_NS;
}

int64_t clock_deadline(clockid_t id, const struct timespec *reading)
{
    int64_t ns = timespec_to_ns(reading);
    return ns == NEVER_NS ? NEVER_NS : ns - origin_ns(id);
}

void clock_note_spin(void)
{
    if (spin.at_ns != now) {
        spin.at_ns = now;
        spin.count = 0;
    }
    if (++spin.count >= READS_PER_SPIN)
        scheduler_wait(&(Wait){clock_after(SPIN_STEP_NS), .is_spin = true});
}

bool clock_could_give(uint32_t value)
{
    if (value - (uint32_t)agent_settings.epoch_seconds <= now / NS_PER_SECOND)
        return true;
    if (spin.at_ns != now || spin.count == 0)
        return false;
    for (int64_t unit = 1; unit <= NS_PER_MS; unit *= 1000) {
        uint32_t uptime = (CLOCK_BASE_NS + now) / unit, date = (origin_ns(CLOCK_REALTIME) + now) / unit;
        if (value == uptime || value == date || value == now % NS_PER_SECOND / unit)
            return true;
    }
    return false;
}

static int64_t read_ns(clockid_t id)
{
    clock_note_spin();
    return origin_ns(id) + now;
}

Uint32 hook_SDL_GetTicks(void)
{
    return hook_SDL_GetTicks64();
}

Uint64 hook_SDL_GetTicks64(void)
{
    return read_ns(CLOCK_MONOTONIC) / NS_PER_MS;
}

Uint64 hook_SDL_GetPerformanceCounter(void)
{
    return read_ns(CLOCK_MONOTONIC);
}

Uint64 hook_SDL_GetPerformanceFrequency(void)
{
    return NS_PER_SECOND;
}

int hook_clock_gettime(clockid_t id, struct timespec *result)
{
    if (id < 0 || id > CLOCK_TAI || !result)
        return REAL(clock_gettime)(id, result);
    *result = timespec_from_ns(read_ns(id));
    return 0;
}

int hook_gettimeofday(struct timeval *result, void *zone)
{
    struct timespec date = timespec_from_ns(read_ns(CLOCK_REALTIME));
    if (result)
        TIMESPEC_TO_TIMEVAL(result, &date);
    if (zone)
        *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

time_t hook_time(time_t *result)
{
    time_t seconds = read_ns(CLOCK_REALTIME) / NS_PER_SECOND;
    if (result)
        *result = seconds;
    return seconds;
}

clock_t hook_clock(void)
{
    return read_ns(CLOCK_PROCESS_CPUTIME_ID) / (NS_PER_SECOND / CLOCKS_PER_SEC);
}

clock_t hook_times(struct tms *result)
{
    clock_t ticks = read_ns(CLOCK_MONOTONIC) / (NS_PER_SECOND / sysconf(_SC_CLK_TCK));
    if (result)
        *result = (struct tms){.tms_utime = ticks};
    return ticks;
}

int hook_ftime(struct timeb *result)
{
    struct timespec date = timespec_from_ns(read_ns(CLOCK_REALTIME));
    *result = (struct timeb){.time = date.tv_sec, .millitm = date.tv_nsec / NS_PER_MS};
    return 0;
}

int hook_timespec_get(struct timespec *result, int base)
{
    if (base != TIME_UTC)
        return REAL(timespec_get)(result, base);
    *result = timespec_from_ns(read_ns(CLOCK_REALTIME));
    return base;
}
