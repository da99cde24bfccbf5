#include "common/agent/tick.h"

#include "common/agent/areas.h"
#include "common/agent/link.h"

#include <errno.h>

/* Often enough for the host's watchdog to see a slow game make progress. */
#define FLUSH_INTERVAL_NS (50 * NS_PER_MS)

static uint64_t ticks, last_tick;

uint64_t tick_count(void)
{
    return ticks;
}

void tick_stop_after(uint32_t count)
{
    last_tick = ticks + count;
}

static void send_tick(uint32_t flags)
{
    WireTick tick = {.now_ns = clock_now_ns(), .flags = flags};
    link_send(WIRE_TICK, &tick, sizeof tick, NULL, 0);
    ticks++;
}

static void flush_if_due(void)
{
    static int64_t flushed_ns;
    int64_t wall_ns = clock_wall_ns();
    if (wall_ns - flushed_ns > FLUSH_INTERVAL_NS) {
        flushed_ns = wall_ns;
        link_flush();
    }
}

void tick_end(bool presented)
{
    /* The game's callbacks run from here, and may sleep or present. */
    static bool ending;
    if (!link_is_open() || ending || agent_settings.is_server)
        return;
    ending = true;
    int saved_errno = errno;

    sdk_publish(presented);
    windows_publish();
    draw_publish();
    symbols_publish();
    lua_globals_publish();
    send_tick((presented ? TICK_PRESENTED : 0) | (input_is_pending() ? TICK_INPUT_PENDING : 0));

    bool stops = ticks == last_tick;
    if (stops || clock_now_ns() >= link_horizon_ns() || link_has_sent())
        clock_advance_to(link_yield((WireYield){.wake_ns = clock_now_ns(), .at_tick = true, .stops = stops}));
    flush_if_due();
    input_begin_tick();
    sdk_run_gm();

    errno = saved_errno;
    ending = false;
}

int64_t tick_wait(int64_t wake_ns, bool waits_for_io)
{
    while (link_is_open() && (wake_ns > link_horizon_ns() || link_has_sent())) {
        if (agent_settings.is_server) {
            sdk_publish(false);
            send_tick(0);
        }
        int64_t now_ns = link_yield((WireYield){.wake_ns = wake_ns, .waits_for_io = waits_for_io});
        if (agent_settings.is_server && sdk_has_queued_gm()) {
            clock_advance_to(now_ns);
            sdk_run_gm();
        }
        if (waits_for_io || now_ns >= wake_ns)
            return now_ns;
    }
    return wake_ns;
}
