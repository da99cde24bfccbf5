/* Counts key presses. It is also built with SDL linked in statically. */
#include "program.h"

static int presses;

static void count(const SDL_Event *event)
{
    presses += event->type == SDL_KEYDOWN;
}

int main(void)
{
    SDL_Renderer *renderer = program_open();
    do
        retake_int("presses", presses);
    while (program_frame(renderer, count));
    return 0;
}
