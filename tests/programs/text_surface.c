/* Text drawn on a window's surface. */
#include "scene.h"

static SDL_Window *window;
static SDL_Surface *screen;

/* Frees SURFACE. */
static void show(SDL_Surface *surface, int x, int y)
{
    SDL_BlitSurface(surface, NULL, screen, &(SDL_Rect){x, y});
    SDL_FreeSurface(surface);
}

static void copies(void)
{
    SDL_FillRect(screen, NULL, 0);
    SDL_Surface *text = scene_text("copied"), *button = scene_blank(100, 30);
    show(SDL_ConvertSurfaceFormat(text, SDL_PIXELFORMAT_ABGR8888, 0), 0, 0);
    SDL_BlitScaled(text, NULL, screen, &(SDL_Rect){10, 30, 200, 40});
    SDL_FillRect(button, NULL, 0xff404040);
    SDL_BlitSurface(text, NULL, button, &(SDL_Rect){5, 5});
    show(button, 20, 100);
    SDL_FreeSurface(text);
}

static void repaints(void)
{
    if (frame == 0) {
        show(scene_text("stays"), 0, 0);
        show(scene_text("behind"), 10, 65);
        show(scene_text("beside"), 120, 65);
    }
    if (frame == 10) {
        SDL_Surface *panel = scene_half_panel();
        SDL_SetSurfaceRLE(panel, true);
        SDL_BlitSurface(panel, NULL, screen, &(SDL_Rect){0, 200});
        show(panel, 0, 60);
    }
    SDL_FillRect(screen, &(SDL_Rect){0, 30, 100, 20}, 0);
    show(scene_text(frame < 20 ? "Gold: 500" : "Gold: 50"), 0, 30);
}

static void own_pixels(void)
{
    memset(screen->pixels, frame % 64, (size_t)screen->pitch * (size_t)screen->h);
    show(scene_text(frame < 20 ? "early" : "late"), 0, 0);
}

static void own_scaling(void)
{
    SDL_FillRect(screen, NULL, 0);
    SDL_Surface *text = scene_text("doubled"), *large = scene_blank(2 * text->w, 2 * text->h);
    for (int y = 0; y < large->h; y++)
        for (int x = 0; x < large->w; x++)
            ((Uint32 *)large->pixels)[y * large->pitch / 4 + x] =
                ((Uint32 *)text->pixels)[y / 2 * (text->pitch / 4) + x / 2];
    SDL_FreeSurface(text);
    show(large, 10, 10);
    text = scene_text("unused");
    SDL_Surface *unrelated = scene_half_panel();
    SDL_FreeSurface(text);
    show(unrelated, 0, 100);
}

/* As pygame does it. Frees TEXT. */
static void blend_by_hand(SDL_Surface *text, int left, int top)
{
    SDL_BlendMode mode;
    SDL_GetSurfaceBlendMode(text, &mode);
    SDL_GetSurfaceBlendMode(screen, &mode);
    for (int y = 0; y < text->h; y++)
        for (int x = 0; x < text->w; x++)
            ((Uint32 *)screen->pixels)[(top + y) * screen->pitch / 4 + left + x] =
                (((Uint32 *)text->pixels)[y * text->pitch / 4 + x] >> 24) * 0x010101;
    SDL_FreeSurface(text);
}

static void own_blits(void)
{
    SDL_FillRect(screen, NULL, 0);
    SDL_FillRect(screen, &(SDL_Rect){0, 0, 320, 40}, 0xffffff);
    blend_by_hand(scene_text("Both here"), 30, 100);
    blend_by_hand(scene_text("Both here"), 130, 60);
    blend_by_hand(scene_text("Moving"), SDL_min(frame, 20), 150);
}

static void present(void)
{
    SDL_UpdateWindowSurface(window);
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    window = SDL_CreateWindow("test", 0, 0, 320, 240, 0);
    screen = SDL_GetWindowSurface(window);
    const Scene scenes[] = {SCENE(copies),      SCENE(repaints),  SCENE(own_pixels),
                            SCENE(own_scaling), SCENE(own_blits), {0}};
    return scene_run(scenes, argv[argc - 1], present);
}
