/* Built with AddressSanitizer. B buys, O reads past the end of the bag, Q quits and leaks the bag. */
#include "program.h"

#include <pthread.h>
#include <time.h>

enum { SLOTS = 4 };

static int gold = 100;
static int *bag;

__attribute__((noinline)) static int look_in_slot(int slot)
{
    return bag[slot];
}

static void *load(void *unused)
{
    bag = calloc(SLOTS, sizeof *bag);
    return NULL;
}

static void on_event(const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : 0;
    if (key == SDLK_b)
        gold -= 10;
    if (key == SDLK_o)
        gold += look_in_slot(SLOTS + gold / 1000);
    if (key == SDLK_q) {
        bag = NULL;
        exit(0);
    }
}

int main(void)
{
    SDL_Renderer *renderer = program_open();
    pthread_t loader;
    if (pthread_create(&loader, NULL, load, NULL) != 0 || pthread_join(loader, NULL) != 0)
        return 1;
    while (program_frame(renderer, on_event)) {
        retake_int("gold", gold);
        retake_int("year", gmtime(&(time_t){time(NULL)})->tm_year + 1900);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return 0;
}
