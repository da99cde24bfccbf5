/* Sleeps with a lock that its timers need, and is woken by their events. */
#include "program.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int repeats, onces, removed;

static Uint32 repeat(Uint32 interval, void *counter)
{
    pthread_mutex_lock(&lock);
    ++*(int *)counter;
    pthread_mutex_unlock(&lock);
    SDL_PushEvent(&(SDL_Event){SDL_USEREVENT});
    return counter == &onces ? 0 : interval;
}

int main(void)
{
    SDL_Renderer *renderer = program_open();
    SDL_InitSubSystem(SDL_INIT_TIMER);
    Uint32 start = SDL_GetTicks();
    SDL_AddTimer(25, repeat, &repeats);
    SDL_AddTimer(5, repeat, &onces);
    SDL_RemoveTimer(SDL_AddTimer(5, repeat, &removed));
    pthread_mutex_lock(&lock);
    SDL_Delay(10);
    pthread_mutex_unlock(&lock);
    for (SDL_Event event; SDL_WaitEvent(&event);) {
        if (event.type != SDL_USEREVENT)
            continue;
        retake_int("woken_at", SDL_GetTicks() - start);
        retake_int("repeats", repeats);
        retake_int("onces", onces);
        retake_int("removed", removed);
        SDL_RenderPresent(renderer);
    }
    return 0;
}
