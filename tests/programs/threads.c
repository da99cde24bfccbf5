/* Runs a second thread of the kind that its argument names, and publishes what that has done, and when. */
#include "program.h"

#include <pthread.h>
#include <unistd.h>

static _Atomic int done;
static SDL_Renderer *renderer;
static SDL_mutex *mutex;
static SDL_cond *cond;

/* Works for as long as the processor's own counter says, which differs on each run. */
static int load(void *unused)
{
    for (volatile long left = 10000000 + (long)(__builtin_ia32_rdtsc() % 40000000); left > 0; left--)
        continue;
    return ++done;
}

static int count_sleeps(void *unused)
{
    for (;; done++)
        SDL_Delay(10);
    return 0;
}

static int count_spins(void *unused)
{
    for (Uint32 next = SDL_GetTicks() + 10;; next += 10, done++)
        while (SDL_GetTicks() < next)
            continue;
    return 0;
}

static int count_timeouts(void *unused)
{
    SDL_LockMutex(mutex);
    while (SDL_CondWaitTimeout(cond, mutex, 10) == SDL_MUTEX_TIMEDOUT)
        done++;
    return 0;
}

static int count_signals(void *unused)
{
    SDL_LockMutex(mutex);
    while (SDL_CondWaitTimeout(cond, mutex, 100000) == 0)
        done++;
    return 0;
}

static int count_jobs(void *unused)
{
    SDL_LockMutex(mutex);
    while (SDL_CondWait(cond, mutex) == 0)
        done++;
    return 0;
}

static int sleep_holding_lock(void *unused)
{
    SDL_LockMutex(mutex);
    SDL_Delay(500);
    done = (int)SDL_GetTicks();
    return SDL_UnlockMutex(mutex);
}

static int present(void *unused)
{
    for (;; SDL_RenderPresent(renderer))
        retake_int("done", ++done);
    return 0;
}

static int play(void *unused)
{
    while (program_frame(renderer, NULL))
        retake_int("done", ++done);
    return 0;
}

static int never_rest(void *unused)
{
    for (;;)
        done = 1;
    return 0;
}

static void *sleep_for_ever(void *unused)
{
    for (;;)
        sleep(1000);
    return NULL;
}

static int cancel_a_sleeper(void *unused)
{
    pthread_t sleeper;
    pthread_create(&sleeper, NULL, sleep_for_ever, NULL);
    SDL_Delay(10);
    pthread_cancel(sleeper);
    done = pthread_join(sleeper, NULL) == 0;
    return done;
}

static const struct {
    const char *name;
    SDL_ThreadFunction run;
} kinds[] = {
    {"loader", load},
    {"sleeper", count_sleeps},
    {"spinner", count_spins},
    {"timeouts", count_timeouts},
    {"signals", count_signals},
    {"jobs", count_jobs},
    {"locker", sleep_holding_lock},
    {"presenter", present},
    {"player", play},
    {"busy", never_rest},
    {"canceller", cancel_a_sleeper},
};

int main(int argc, char **argv)
{
    renderer = program_open();
    mutex = SDL_CreateMutex();
    cond = SDL_CreateCond();
    SDL_Thread *thread = NULL;
    for (size_t i = 0; i < SDL_arraysize(kinds); i++)
        if (strcmp(argv[1], kinds[i].name) == 0)
            thread = SDL_CreateThread(kinds[i].run, argv[1], NULL);
    if (strcmp(argv[1], "player") == 0)
        SDL_WaitThread(thread, NULL);
    while (strcmp(argv[1], "presenter") == 0)
        SDL_WaitEvent(&(SDL_Event){0});
    while (program_frame(renderer, NULL)) {
        SDL_LockMutex(mutex);
        retake_int("done", done);
        if (strcmp(argv[1], "timeouts") != 0)
            SDL_CondSignal(cond);
        SDL_UnlockMutex(mutex);
    }
    return 0;
}
