/* Decides when game time moves and which thread goes next. Game process only; any thread.
 *
 * A thread that waits in game time parks here. Once every other thread is parked or at rest, the clock
 * jumps to the earliest deadline and that one thread goes on. There is no thread for this: whichever one
 * is parked does the work. Nothing here ends a tick or changes errno. */
#pragma once
#include "common/agent/hooks.h"

typedef enum WaitResult { WAIT_TIMED_OUT, WAIT_WOKEN } WaitResult;

typedef struct Wait {
    int64_t deadline_ns;
    const void *channel; /* what scheduler_notify() names to end this wait; may be NULL */
    /* Ends the wait by returning true; may be NULL. Any thread may call it, under the scheduler's lock. */
    bool (*is_over)(void *subject);
    /* Called once the wait can be notified, to give up a condition's mutex; may be NULL. */
    void (*on_listening)(void *subject);
    void *subject;
    bool for_io;  /* another process can end it */
    bool is_spin; /* the game did not ask to wait, and may be in the middle of anything */
    /* At the deadline, the leader may do the thread's work for it, which saves two switches of thread.
     * Returns the next deadline, or the same one if the thread has to run after all. May be NULL. */
    int64_t (*stand_in)(void *subject);
} Wait;

/* Makes the thread hear WAIT's channel from now on, also between two calls of scheduler_park(). */
void scheduler_listen(const Wait *wait);
/* Blocks until that wait is over, or until UNTIL_NS. */
WaitResult scheduler_park(int64_t until_ns);
/* Returns how the wait as a whole has ended. */
WaitResult scheduler_stop_listening(void);

/* All three in one, up to WAIT's deadline. */
WaitResult scheduler_wait(const Wait *wait);
void scheduler_sleep_until(int64_t deadline_ns);

/* Ends up to COUNT waits on CHANNEL, oldest thread first. Returns how many. */
int scheduler_notify(const void *channel, int count);

/* Ends HANDLE's wait, if it has one. */
void scheduler_interrupt(pthread_t handle);

/* Between these, the clock stands still and no parked thread goes on, so that this thread can talk to the
 * host. Returns false, and is not to be undone, if this thread has done so already. */
bool scheduler_freeze(void);
void scheduler_thaw(void);
bool scheduler_is_frozen_here(void);
