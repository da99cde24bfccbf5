/* Whether the threads that are not parked have done all they can at this game time. Game process only. */
#pragma once
#include "common/agent/time/threads.h"

/* Returns a thread that game time has to wait for before it moves to *TARGET_NS, or NULL. One that
 * never rests is waited for only as long as it would have run in real time, and brings the target nearer.
 * Needs threads_lock(). */
Thread *rest_find_worker(int64_t *target_ns);

/* Whether THREAD is likely to block without parking, which nobody learns but by looking. */
bool rest_needs_watching(const Thread *thread);
