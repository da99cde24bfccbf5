/* Reads its input in the unusual way that its argument names. */
#include "input_trace.h"

static void read_input(const char *way)
{
    SDL_Event event;
    if (strcmp(way, "waits") == 0) {
        if (frame > 0 && SDL_WaitEvent(&event))
            trace_event(&event);
    } else if (strcmp(way, "one_a_frame") == 0) {
        if (SDL_PollEvent(&event))
            trace_event(&event);
    } else if (strcmp(way, "seldom") == 0) {
        while (frame % 10 == 0 && SDL_PollEvent(&event))
            trace_event(&event);
    } else {
        SDL_PumpEvents();
        if (strcmp(way, "mouse_only") == 0)
            SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_MOUSEMOTION, SDL_MOUSEWHEEL);
    }
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    for (;;) {
        read_input(argv[1]);
        trace_present(renderer);
    }
}
