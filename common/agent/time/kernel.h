/* What Linux knows about this process's threads. Game process only. These may change errno. */
#pragma once
#include "common/agent/time/threads.h"

/* Whether THREAD is blocked, as opposed to running, waiting for a processor or reading the disk. */
bool kernel_is_blocked(Thread *thread);

/* Whether blocked THREAD waits for a lock or the like, rather than for the world outside the process. */
bool kernel_waits_for_thread(const Thread *thread);

/* Whether any thread of the process but the caller could run, be it the game's or a driver's. */
bool kernel_has_other_runner(void);

int64_t kernel_cpu_ns(const Thread *thread);

/* Of the whole process. */
int64_t kernel_page_faults(void);

/* Sleeps for up to WALL_NS while THREAD's bell has the value RUNG. */
void kernel_nap(Thread *thread, uint32_t rung, int64_t wall_ns);
void kernel_ring(Thread *thread);
