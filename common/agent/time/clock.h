/* Game time, and how it appears on each of the system's clocks. Game process only; any thread. */
#pragma once
#include "common/agent/areas.h"

#define NS_PER_US INT64_C(1000)
#define FRAME_NS (NS_PER_SECOND / 60 + 1)

/* What SDL's and the monotonic clocks read at game time 0. Games take a time of 0 to mean "never". */
#define CLOCK_BASE_NS NS_PER_SECOND

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

/* Spans and deadlines too long to hold become NEVER_NS. */
int64_t timespec_to_ns(const struct timespec *span);
struct timespec timespec_from_ns(int64_t ns);
bool timespec_is_valid(const struct timespec *span);

/* The game time SPAN_NS from now. */
int64_t clock_after(int64_t span_ns);

/* The game time at which the clock ID reads READING. */
int64_t clock_deadline(clockid_t id, const struct timespec *reading);

/* The thread asked for something that only time can change. If it keeps asking, time passes. */
void clock_note_spin(void);

/* Whether VALUE is a date of this run, or what the thread has just read from a clock. */
bool clock_could_give(uint32_t value);
