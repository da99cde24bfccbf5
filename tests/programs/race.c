/* A game with no SDK whose world does not wait: a splash screen that any key ends or that ends by itself, a
 * countdown during which keys do nothing, then a car that Right moves, under a fuel bar that shrinks anyway.
 * Only the scene is in a global; the rest shows in the picture alone. */
#include <SDL.h>
#include <stdbool.h>

enum { SPLASH_MS = 9000, COUNTDOWN_MS = 1500 };

enum { SPLASH, GRID } scene;

static void fill(SDL_Renderer *renderer, Uint8 shade, SDL_Rect box)
{
    SDL_SetRenderDrawColor(renderer, shade, shade, 40, 255);
    SDL_RenderFillRect(renderer, &box);
}

int main(void)
{
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("Race", 0, 0, 320, 240, 0) : NULL;
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
    if (!renderer)
        return 1;
    for (int start_ms = 0, car_x = 5;; SDL_Delay(16)) {
        bool pressed = false;
        for (SDL_Event event; SDL_PollEvent(&event);)
            pressed |= event.type == SDL_KEYDOWN;
        int now_ms = (int)SDL_GetTicks();
        if (scene == SPLASH && (pressed || now_ms > SPLASH_MS)) {
            scene = GRID;
            start_ms = now_ms + COUNTDOWN_MS;
        }
        int raced_ms = scene == GRID ? SDL_max(now_ms - start_ms, 0) : 0;
        if (raced_ms > 0 && SDL_GetKeyboardState(NULL)[SDL_SCANCODE_RIGHT])
            car_x = SDL_min(car_x + 20, 285);
        fill(renderer, 0, (SDL_Rect){0, 0, 320, 240});
        fill(renderer, 120, (SDL_Rect){0, 65, 320 - raced_ms / 6, 110});
        fill(renderer, 255, (SDL_Rect){car_x, 205, 30, 10});
        SDL_RenderPresent(renderer);
    }
}
