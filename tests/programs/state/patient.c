/* A small game for the doctor, with no SDK calls. Its argument, if any, gives it one ailment. */
#include "tests/programs/program.h"

#include <sys/stat.h>

struct {
    int gold;
} hero = {50};
int purchases;
int frame_count;
long run_identity;

static void on_event(const SDL_Event *event)
{
    hero.gold -= event->type == SDL_KEYDOWN;
}

static void quit_on_key(const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN)
        exit(0);
}

/* Paints once, long after the start, a picture that stays in the window from then on. */
static void paint_once(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("test", 0, 0, 320, 240, 0);
    SDL_Surface *picture = SDL_CreateRGBSurface(0, 320, 240, 32, 0, 0, 0, 0);
    SDL_FillRect(picture, NULL, 0xffffff);
    for (; !SDL_QuitRequested(); frame_count++) {
        if (frame_count == 100)
            SDL_BlitSurface(picture, NULL, SDL_GetWindowSurface(window), NULL);
        SDL_GetWindowSurface(window);
        SDL_UpdateWindowSurface(window);
    }
    exit(0);
}

int main(int argc, char **argv)
{
    const char *ailment = argc > 1 ? argv[1] : "";
    if (!strcmp(ailment, "blits"))
        paint_once();
    SDL_Renderer *renderer = program_open();
    struct stat file;
    if (!strcmp(ailment, "needs-data") && stat("data.txt", &file) != 0) {
        puts("cannot open data.txt");
        return 1;
    }
    /* The one thing here that Retake leaves different on each run. */
    if (!strcmp(ailment, "varies"))
        run_identity = (long)__builtin_ia32_rdtsc();
    while (program_frame(renderer, strcmp(ailment, "quits") ? on_event : quit_on_key))
        frame_count++;
    return 0;
}
