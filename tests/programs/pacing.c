/* Keeps time in the way that its argument names, and counts its frames. */
#include "program.h"

#include <poll.h>
#include <time.h>

static bool is(const char *how, const char *name)
{
    return strcmp(how, name) == 0;
}

static void wait_out_frame(const char *how)
{
    Uint32 start = SDL_GetTicks();
    if (is(how, "short-sleep"))
        SDL_Delay(1);
    if (is(how, "sleep"))
        SDL_Delay(40);
    if (is(how, "long-sleep"))
        SDL_Delay(200);
    if (is(how, "poll"))
        poll(NULL, 0, 40);
    while (is(how, "spin") && SDL_GetTicks() - start < 40)
        continue;
    while (is(how, "yield") && SDL_GetTicks() - start < 40)
        SDL_Delay(0);
    while (is(how, "pump") && SDL_GetTicks() - start < 40)
        SDL_PumpEvents();
    while (is(how, "events") && SDL_GetTicks() - start < 40)
        SDL_WaitEventTimeout(&(SDL_Event){0}, (int)(start + 40 - SDL_GetTicks()));
}

static void stop_presenting(const char *how)
{
    while (is(how, "idle-sleep"))
        SDL_Delay(10000);
    while (is(how, "idle-poll"))
        poll(NULL, 0, 10);
    while (is(how, "idle-pump"))
        SDL_PumpEvents();
    while (is(how, "idle-events"))
        SDL_WaitEvent(&(SDL_Event){0});
    while (is(how, "stuck-on-clock") && time(NULL) && SDL_GetTicks64())
        continue;
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    for (int frame = 1; program_frame(renderer, NULL); frame++) {
        retake_int("frame", frame);
        if (frame == 2)
            stop_presenting(argv[1]);
        wait_out_frame(argv[1]);
    }
    return 0;
}
