#include "common/agent/areas.h"
#include "common/agent/tick.h"

#include <time.h>

static int64_t now;

void time_start(void)
{
}
int64_t clock_now_ns(void)
{
    return now;
}
void clock_advance_to(int64_t now_ns)
{
    now = now_ns > now ? now_ns : now;
}
int64_t clock_wall_ns(void)
{
    struct timespec wall;
    clock_gettime(CLOCK_MONOTONIC, &wall);
    return wall.tv_sec * NS_PER_SECOND + wall.tv_nsec;
}
void clock_on_present(void)
{
    now += NS_PER_SECOND / 60;
    tick_end(true);
}
void clock_on_pump(void)
{
}
void clock_idle(int64_t limit_ns)
{
    now += limit_ns < NS_PER_SECOND / 60 ? limit_ns : NS_PER_SECOND / 60;
    tick_end(false);
}
bool caller_is_system(const void *address)
{
    return false;
}
void net_set_lag(int64_t lag_ns)
{
}
