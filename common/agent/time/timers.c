#include "common/agent/time/timers.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/frames.h"
#include "common/agent/time/threads.h"

typedef struct Timer {
    SDL_TimerID id;
    Uint32 interval_ms;
    int64_t due_ns;
    SDL_TimerCallback callback;
    void *data;
} Timer;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Timer *timers; /* oldest first */
static size_t count, capacity;

static Timer *find(SDL_TimerID id)
{
    for (size_t i = 0; i < count; i++)
        if (timers[i].id == id)
            return &timers[i];
    return NULL;
}

static void drop(Timer *timer)
{
    memmove(timer, timer + 1, (&timers[--count] - timer) * sizeof *timer);
}

static Timer soonest(void)
{
    Timer best = {.due_ns = NEVER_NS};
    for (size_t i = 0; i < count; i++)
        if (timers[i].due_ns < best.due_ns)
            best = timers[i];
    return best;
}

static void unlock(void *unused)
{
    pthread_mutex_unlock(&lock);
}

/* Called with the lock, which it gives up for the callback. */
static void fire(Timer timer)
{
    int64_t fired_ns = clock_now_ns();
    pthread_mutex_unlock(&lock);
    AS_GAME(timer.interval_ms = timer.callback(timer.interval_ms, timer.data));
    frames_end_idling();
    pthread_mutex_lock(&lock);
    timer.due_ns = fired_ns + timer.interval_ms * NS_PER_MS;
    Timer *kept = find(timer.id);
    if (kept && timer.interval_ms)
        *kept = timer;
    else if (kept)
        drop(kept);
}

static int run_timers(void *unused)
{
    pthread_mutex_lock(&lock);
    while (agent_active) {
        Timer next = soonest();
        /* Even a timer that is due waits its turn, so that it does not race the thread that set it. */
        WaitResult result = scheduler_wait(&(Wait){next.due_ns, &timers, .on_listening = unlock});
        pthread_mutex_lock(&lock);
        if (result == WAIT_TIMED_OUT && find(next.id))
            fire(next);
    }
    pthread_mutex_unlock(&lock);
    return 0;
}

SDL_TimerID hook_SDL_AddTimer(Uint32 ms, SDL_TimerCallback callback, void *data)
{
    static SDL_TimerID last_id;
    pthread_mutex_lock(&lock);
    SDL_TimerID id = ++last_id;
    RESERVE(timers, capacity, count + 1);
    timers[count++] = (Timer){id, ms, clock_after(ms * NS_PER_MS), callback, data};
    pthread_mutex_unlock(&lock);
    if (id == 1) {
        agent_fact("timers", "yes");
        threads_start_agents("timers", run_timers, &timers);
    }
    scheduler_notify(&timers, 1);
    return id;
}

SDL_bool hook_SDL_RemoveTimer(SDL_TimerID id)
{
    pthread_mutex_lock(&lock);
    Timer *timer = find(id);
    if (timer)
        drop(timer);
    pthread_mutex_unlock(&lock);
    return timer != NULL;
}

void timers_clear(void)
{
    pthread_mutex_lock(&lock);
    count = 0;
    pthread_mutex_unlock(&lock);
}
