#include "common/agent/time/scheduler.h"
#include "common/agent/link.h"
#include "common/agent/tick.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/kernel.h"
#include "common/agent/time/lag.h"
#include "common/agent/time/outside.h"
#include "common/agent/time/rest.h"
#include "common/agent/time/timer_files.h"

#include <errno.h>

/* Real time between two looks at a thread that may block at any moment, and at one that should park. */
#define SHORT_NAP_NS (20 * NS_PER_US)
#define PACING_NAP_NS (200 * NS_PER_US)
#define LONG_NAP_NS (5 * NS_PER_MS)
#define LONGEST_NAP_NS (20 * NS_PER_MS)

/* Both change under threads_lock(). */
static Thread *_Atomic freezer;
static _Atomic int listeners;

static int64_t earlier(int64_t one_ns, int64_t other_ns)
{
    return LESSER(one_ns, other_ns);
}

static void ring_unlocked(Thread *thread)
{
    thread->bell++;
    threads_unlock();
    kernel_ring(thread); /* harmless if the thread has ended since */
    threads_lock();
}

static void nap_unlocked(Thread *self, int64_t wall_ns)
{
    uint32_t rung = self->bell;
    threads_unlock();
    kernel_nap(self, rung, wall_ns);
    threads_lock();
}

/* Among equal deadlines the leader goes last, so that a frame sees what was due by its time. */
static Thread *earliest(void)
{
    Thread *best = NULL;
    for (Thread *thread = threads; thread; thread = thread->next) {
        if (!thread->is_parked)
            continue;
        if (!best || thread->until_ns < best->until_ns ||
            (thread->until_ns == best->until_ns && best == threads_leader))
            best = thread;
    }
    return best;
}

static Thread *first_satisfied(void)
{
    for (Thread *thread = threads; thread; thread = thread->next)
        if (thread->is_parked && thread->wait->is_over && thread->wait->is_over(thread->wait->subject))
            return thread;
    return NULL;
}

static bool anyone_waits_for_io(void)
{
    for (Thread *thread = threads; thread; thread = thread->next)
        if (thread->is_parked && thread->wait->for_io)
            return true;
    return false;
}

static bool peers_come_first(int64_t target_ns)
{
    return agent_settings.has_peers && link_is_open() && (target_ns > link_horizon_ns() || link_has_sent());
}

static void deliver_what_is_due(void)
{
    lag_deliver();
    timer_files_expire();
}

/* Waits a moment. Returns the game time that is as far on, but no further than TARGET_NS. */
static int64_t keep_real_pace(Thread *self, int64_t target_ns)
{
    int64_t wall_ns = clock_wall_ns();
    freezer = self;
    nap_unlocked(self, LESSER(target_ns - clock_now_ns(), PACING_NAP_NS));
    freezer = NULL;
    return earlier(target_ns, clock_after(earlier(clock_wall_ns() - wall_ns, NS_PER_MS)));
}

/* Returns false if there is nothing to move towards. The clock may stop short of TARGET_NS. */
static bool move_clock(Thread *self, int64_t target_ns)
{
    if (target_ns > clock_now_ns() && outside_is_awaited(target_ns))
        target_ns = keep_real_pace(self, target_ns);
    if (!self->is_parked)
        return true;
    if (peers_come_first(target_ns)) {
        bool for_io = anyone_waits_for_io();
        freezer = self;
        threads_unlock();
        clock_advance_to(tick_wait(target_ns, for_io));
        threads_lock();
        freezer = NULL;
    } else if (target_ns == NEVER_NS) {
        return false;
    } else {
        clock_advance_to(target_ns);
    }
    deliver_what_is_due();
    return true;
}

static bool stand_in_for(Thread *thread, Thread *self)
{
    if (!thread->wait->stand_in || self != threads_leader || self->wait->is_spin)
        return false;
    Wait wait = *thread->wait;
    freezer = self;
    threads_unlock();
    int64_t next_ns = wait.stand_in(wait.subject);
    threads_lock();
    freezer = NULL;
    bool is_done = next_ns != thread->until_ns;
    thread->until_ns = next_ns;
    return is_done;
}

/* Lets one parked thread go on if it can. Returns the thread to wait for now, or NULL for none in sight. */
static Thread *take_turn(Thread *self, bool *was_released)
{
    while (self->is_parked && !freezer) {
        Thread *next = earliest();
        int64_t target_ns = earlier(next->until_ns, earlier(lag_next_due_ns(), timer_files_next_due_ns()));
        Thread *worker = rest_find_worker(&target_ns);
        if (worker)
            return worker;
        Thread *satisfied = first_satisfied();
        if (satisfied) {
            satisfied->is_woken = true;
            next = satisfied;
        } else if (next->until_ns > clock_now_ns()) {
            if (!move_clock(self, target_ns))
                break;
            continue;
        } else if (stand_in_for(next, self)) {
            continue;
        }
        next->is_parked = false;
        *was_released = true;
        return next;
    }
    return NULL;
}

static void stay_parked(Thread *self)
{
    for (int64_t waited_ns = 0; self->is_parked;) {
        bool was_released = false;
        Thread *awaited = take_turn(self, &was_released);
        if (!self->is_parked)
            return;
        int64_t nap_ns = awaited && rest_needs_watching(awaited) ? SHORT_NAP_NS : LONG_NAP_NS;
        if (was_released) {
            waited_ns = 0;
            ring_unlocked(awaited);
        }
        /* The longer nothing has happened, the less a late look costs. */
        nap_ns = GREATER(nap_ns, LESSER(waited_ns / 8, LONGEST_NAP_NS));
        waited_ns += nap_ns;
        if (self->is_parked)
            nap_unlocked(self, nap_ns);
    }
}

/* The game's callbacks can wait while their thread talks to the host. Nobody else can go on then. */
static WaitResult park_frozen(int64_t until_ns)
{
    clock_advance_to(LESSER(until_ns, clock_after(NS_PER_SECOND)));
    return WAIT_TIMED_OUT;
}

void scheduler_listen(const Wait *wait)
{
    Thread *self = threads_self();
    if (freezer != self) {
        threads_lock();
        self->wait = wait;
        self->is_woken = false;
        listeners += wait->channel != NULL;
        threads_unlock();
    }
    if (wait->on_listening)
        wait->on_listening(wait->subject);
}

WaitResult scheduler_park(int64_t until_ns)
{
    Thread *self = threads_self();
    if (freezer == self)
        return park_frozen(until_ns);
    int saved_errno = errno, cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    threads_lock();
    self->until_ns = until_ns;
    self->is_parked = !self->is_woken;
    self->watch.is_on = false;
    stay_parked(self);
    WaitResult result = self->is_woken ? WAIT_WOKEN : WAIT_TIMED_OUT;
    threads_unlock();
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
    return result;
}

WaitResult scheduler_stop_listening(void)
{
    Thread *self = threads_self();
    if (freezer == self)
        return WAIT_TIMED_OUT;
    threads_lock();
    listeners -= self->wait->channel != NULL;
    self->wait = NULL;
    WaitResult result = self->is_woken ? WAIT_WOKEN : WAIT_TIMED_OUT;
    threads_unlock();
    return result;
}

WaitResult scheduler_wait(const Wait *wait)
{
    scheduler_listen(wait);
    scheduler_park(wait->deadline_ns);
    return scheduler_stop_listening();
}

void scheduler_sleep_until(int64_t deadline_ns)
{
    scheduler_wait(&(Wait){.deadline_ns = deadline_ns});
}

static void wake(Thread *thread)
{
    thread->is_woken = true;
    thread->is_parked = false;
    thread->bell++;
    kernel_ring(thread);
}

int scheduler_notify(const void *channel, int count)
{
    if (listeners == 0)
        return 0;
    int woken = 0;
    threads_lock();
    for (Thread *thread = threads; thread && woken < count; thread = thread->next) {
        if (thread->wait && thread->wait->channel == channel && !thread->is_woken) {
            wake(thread);
            woken++;
        }
    }
    threads_unlock();
    return woken;
}

void scheduler_interrupt(pthread_t handle)
{
    threads_lock();
    for (Thread *thread = threads; thread; thread = thread->next)
        if (thread->wait && pthread_equal(thread->handle, handle))
            wake(thread);
    threads_unlock();
}

bool scheduler_freeze(void)
{
    Thread *self = threads_self();
    if (freezer == self)
        return false;
    threads_lock();
    while (freezer)
        nap_unlocked(self, NS_PER_MS);
    freezer = self;
    threads_unlock();
    return true;
}

void scheduler_thaw(void)
{
    threads_lock();
    freezer->watch.is_on = false;
    freezer = NULL;
    deliver_what_is_due();
    threads_unlock();
}

bool scheduler_is_frozen_here(void)
{
    return freezer == threads_self();
}
