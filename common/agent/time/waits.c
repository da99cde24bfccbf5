/* Waits for another thread. Those with a timeout are in game time; the others are left to the system. */
#include "common/agent/time/clock.h"
#include "common/agent/time/frames.h"
#include "common/agent/time/threads.h"

#include <errno.h>
#include <limits.h>
#include <threads.h>

/* Where glibc keeps a condition's clock. */
enum { COND_IS_MONOTONIC = 2 };

static void unlock_sdl_mutex(void *mutex)
{
    REAL(SDL_UnlockMutex)(mutex);
}

/* A timer or audio callback that wakes the game finishes first, or the two would race. */
int hook_SDL_CondWait(SDL_cond *cond, SDL_mutex *mutex)
{
    int result;
    AS_GAME(result = REAL(SDL_CondWait)(cond, mutex));
    if (result == 0 && threads_callback_is_running()) {
        unlock_sdl_mutex(mutex);
        scheduler_sleep_until(clock_now_ns());
        AS_GAME(REAL(SDL_LockMutex)(mutex));
    }
    return result;
}

int hook_SDL_SemWait(SDL_sem *semaphore)
{
    int result;
    AS_GAME(result = REAL(SDL_SemWait)(semaphore));
    if (result == 0 && threads_callback_is_running())
        scheduler_sleep_until(clock_now_ns());
    return result;
}

int hook_SDL_CondWaitTimeout(SDL_cond *cond, SDL_mutex *mutex, Uint32 ms)
{
    if (!cond || !mutex || ms == SDL_MUTEX_MAXWAIT)
        return hook_SDL_CondWait(cond, mutex);
    clock_note_spin();
    Wait wait = {clock_after(ms * NS_PER_MS), cond, .on_listening = unlock_sdl_mutex, .subject = mutex};
    int result = frames_wait(&wait) == WAIT_WOKEN ? 0 : SDL_MUTEX_TIMEDOUT;
    AS_GAME(REAL(SDL_LockMutex)(mutex));
    return result;
}

int hook_SDL_CondSignal(SDL_cond *cond)
{
    return cond && scheduler_notify(cond, 1) ? 0 : REAL(SDL_CondSignal)(cond);
}

int hook_SDL_CondBroadcast(SDL_cond *cond)
{
    if (cond)
        scheduler_notify(cond, INT_MAX);
    return REAL(SDL_CondBroadcast)(cond);
}

static void unlock_mutex(void *mutex)
{
    pthread_mutex_unlock(mutex);
}

int hook_pthread_cond_clockwait(pthread_cond_t *cond, pthread_mutex_t *mutex, clockid_t id,
                                const struct timespec *until)
{
    if (!timespec_is_valid(until))
        return REAL(pthread_cond_clockwait)(cond, mutex, id, until);
    Wait wait = {clock_deadline(id, until), cond, .on_listening = unlock_mutex, .subject = mutex};
    WaitResult result = frames_wait(&wait);
    AS_GAME(pthread_mutex_lock(mutex));
    pthread_testcancel();
    return result == WAIT_WOKEN ? 0 : ETIMEDOUT;
}

int hook_pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex, const struct timespec *until)
{
    clockid_t id = cond->__data.__wrefs & COND_IS_MONOTONIC ? CLOCK_MONOTONIC : CLOCK_REALTIME;
    return hook_pthread_cond_clockwait(cond, mutex, id, until);
}

int hook_pthread_cond_signal(pthread_cond_t *cond)
{
    return scheduler_notify(cond, 1) ? 0 : REAL(pthread_cond_signal)(cond);
}

int hook_pthread_cond_broadcast(pthread_cond_t *cond)
{
    scheduler_notify(cond, INT_MAX);
    return REAL(pthread_cond_broadcast)(cond);
}

/* In glibc, C11's conditions and mutexes are those of POSIX. */
int hook_cnd_timedwait(void *cond, void *mutex, const struct timespec *until)
{
    int error = hook_pthread_cond_timedwait(cond, mutex, until);
    return error == ETIMEDOUT ? thrd_timedout : error ? thrd_error : thrd_success;
}

int hook_cnd_signal(void *cond)
{
    return hook_pthread_cond_signal(cond) ? thrd_error : thrd_success;
}

int hook_cnd_broadcast(void *cond)
{
    return hook_pthread_cond_broadcast(cond) ? thrd_error : thrd_success;
}

/* Returns whether TAKE got the semaphore by DEADLINE_NS. */
static bool await_semaphore(void *semaphore, bool (*take)(void *), bool (*is_up)(void *), int64_t deadline_ns)
{
    while (!take(semaphore)) {
        if (clock_now_ns() >= deadline_ns) {
            clock_note_spin();
            return false;
        }
        frames_wait(&(Wait){deadline_ns, semaphore, is_up, .subject = semaphore});
        pthread_testcancel();
    }
    return true;
}

static bool take_sdl_semaphore(void *semaphore)
{
    return REAL(SDL_SemTryWait)(semaphore) == 0;
}

static bool sdl_semaphore_is_up(void *semaphore)
{
    return REAL(SDL_SemValue)(semaphore) > 0;
}

int hook_SDL_SemWaitTimeout(SDL_sem *semaphore, Uint32 ms)
{
    if (!semaphore || ms == SDL_MUTEX_MAXWAIT)
        return hook_SDL_SemWait(semaphore);
    bool taken =
        await_semaphore(semaphore, take_sdl_semaphore, sdl_semaphore_is_up, clock_after(ms * NS_PER_MS));
    return taken ? 0 : SDL_MUTEX_TIMEDOUT;
}

int hook_SDL_SemPost(SDL_sem *semaphore)
{
    int result = REAL(SDL_SemPost)(semaphore);
    if (result == 0)
        scheduler_notify(semaphore, 1);
    return result;
}

static bool take_semaphore(void *semaphore)
{
    return sem_trywait(semaphore) == 0;
}

static bool semaphore_is_up(void *semaphore)
{
    int value;
    return sem_getvalue(semaphore, &value) == 0 && value > 0;
}

int hook_sem_clockwait(sem_t *semaphore, clockid_t id, const struct timespec *until)
{
    if (!timespec_is_valid(until))
        return REAL(sem_clockwait)(semaphore, id, until);
    if (await_semaphore(semaphore, take_semaphore, semaphore_is_up, clock_deadline(id, until)))
        return 0;
    errno = ETIMEDOUT;
    return -1;
}

int hook_sem_timedwait(sem_t *semaphore, const struct timespec *until)
{
    return hook_sem_clockwait(semaphore, CLOCK_REALTIME, until);
}

int hook_sem_post(sem_t *semaphore)
{
    int result = REAL(sem_post)(semaphore);
    if (result == 0)
        scheduler_notify(semaphore, 1);
    return result;
}

/* For what nobody announces: waits a little before another try. Returns false once it is too late. */
static bool pause_before(int64_t deadline_ns)
{
    if (clock_now_ns() >= deadline_ns)
        return false;
    frames_wait(&(Wait){.deadline_ns = LESSER(deadline_ns, clock_after(NS_PER_MS))});
    return true;
}

int hook_pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t id, const struct timespec *until)
{
    int error;
    while ((error = pthread_mutex_trylock(mutex)) == EBUSY)
        if (!pause_before(clock_deadline(id, until)))
            return ETIMEDOUT;
    return error;
}

int hook_pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *until)
{
    return hook_pthread_mutex_clocklock(mutex, CLOCK_REALTIME, until);
}
