/* The boundary between two ticks, where state goes out and input comes in. Game process only. */
#pragma once
#include "common/agent/agent.h"

/* Ends a client's tick at the current game time; may block until the host says to go on. Called by the
 * clock, on one thread at a time, and only from an SDL call or a sleep, where SDL is safe to use. */
void tick_end(bool presented);

/* Waits in game time for the other processes' sake: until WAKE_NS, or earlier if WAITS_FOR_IO and a peer
 * has sent something. A server publishes its state first. Returns the game time to go on at. */
int64_t tick_wait(int64_t wake_ns, bool waits_for_io);

/* How many ticks have ended. */
uint64_t tick_count(void);

/* Obeys WIRE_STOP_AFTER. */
void tick_stop_after(uint32_t count);
