/* Where a client's ticks end: at each frame, and at intervals while it lives on without showing any.
 * Game process only. */
#pragma once
#include "common/agent/time/scheduler.h"

/* scheduler_wait() for a wait that the game asked for: if it is long, idle ticks end on the way. */
WaitResult frames_wait(const Wait *wait);

/* Something that clock_idle() may be waiting for has happened. */
void frames_end_idling(void);
