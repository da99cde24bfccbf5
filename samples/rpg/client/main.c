/* The client of Ratford, the sample game: its window and its loop. */
#include <stdio.h>
#include <string.h>

#include "samples/rpg/client/screens.h"
#include "samples/rpg/client/testing.h"
#include "samples/rpg/client/world.h"
#include "samples/rpg/shared/link.h"

enum { WIDTH = 960, HEIGHT = 600, MIN_WIDTH = 800, MIN_HEIGHT = 520, FRAME_MS = 16 };

static SDL_Window *window;

static bool open_window(void)
{
    /* Testers switch between two clients, and the click that does so should count. */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) < 0)
        return false;
    window = SDL_CreateWindow("Ratford", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT,
                              SDL_WINDOW_RESIZABLE);
    if (!window)
        return false;
    SDL_SetWindowMinimumSize(window, MIN_WIDTH, MIN_HEIGHT);
    return draw_init(window) && sprites_init();
}

static void update_title(void)
{
    char title[2 * NAME_SIZE] = "Ratford";
    if (game.playing)
        SDL_snprintf(title, sizeof title, "Ratford: %s, id %d", game_actor(game.id)->name, game.id);
    if (strcmp(title, SDL_GetWindowTitle(window)) != 0)
        SDL_SetWindowTitle(window, title);
}

/* Returns false when the player quits. */
static bool handle_events(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (ui_handle(&event) || !game.playing)
            continue;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_RETURN && !event.key.repeat)
            chat_focus();
        else
            world_handle(&event);
    }
    return true;
}

static void draw_frame(void)
{
    SDL_Rect area = {0};
    SDL_GetWindowSize(window, &area.w, &area.h);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    ui_begin_frame();
    if (game.playing)
        hud_draw(area);
    else
        login_draw(area);
    ui_end_frame();
    SDL_RenderPresent(renderer);
}

static void run(void)
{
    Uint64 last_frame_ms = SDL_GetTicks64();
    while (handle_events()) {
        Uint64 frame_ms = SDL_GetTicks64();
        game_exchange();
        world_advance((float)(frame_ms - last_frame_ms) / 1000);
        update_title();
        draw_frame();
        last_frame_ms = frame_ms;
        Uint64 spent_ms = SDL_GetTicks64() - frame_ms;
        if (spent_ms < FRAME_MS)
            SDL_Delay(FRAME_MS - spent_ms);
    }
}

int main(int argc, char **argv)
{
    int port = DEFAULT_PORT;
    bool as_guest = false, understood = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--port") == 0 && i + 1 < argc)
            port = port_parse(argv[++i]);
        else if (strcmp(argv[i], "--guest") == 0)
            as_guest = true;
        else
            understood = false;
    }
    if (!understood || port < 0) {
        fputs("usage: rpg-client [--port N] [--guest]\n", stderr);
        return 2;
    }
    if (!open_window()) {
        fprintf(stderr, "rpg-client: %s\n", SDL_GetError());
        return 1;
    }
    testing_init();
    login_init(port, as_guest);
    run();
    game_disconnect();
    SDL_Quit();
    return 0;
}
