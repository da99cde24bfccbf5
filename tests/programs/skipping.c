/* Ways of drawing that a careless skipping of draws would spoil. */
#include "scene.h"

static SDL_Window *window;
static SDL_Renderer *renderer;

static void clear(void)
{
    SDL_SetRenderDrawColor(renderer, 0, 0, 64, 255);
    SDL_RenderClear(renderer);
}

static void draw_square(void)
{
    SDL_SetRenderDrawColor(renderer, 255, 0, 0, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){frame, 0, 10, 10});
    SDL_RenderDrawLine(renderer, 0, 20, frame, 40);
}

static SDL_Texture *new_texture(int access)
{
    return SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, access, 320, 240);
}

/* The game peeks at the surface behind the renderer, to tell whether anything is being drawn. */
static void moving(void)
{
    clear();
    draw_square();
    SDL_RenderFlush(renderer);
    retake_bool("drawn",
                (((Uint32 *)SDL_GetWindowSurface(window)->pixels)[frame + 9] & 0xffffff) == 0xff0000);
}

static void letterbox(void)
{
    SDL_RenderSetLogicalSize(renderer, 80, 80);
    clear();
    draw_square();
}

static void reading(void)
{
    clear();
    draw_square();
    Uint32 pixel = 0;
    if (frame == 20)
        SDL_RenderReadPixels(renderer, &(SDL_Rect){29, 0, 1, 1}, SDL_PIXELFORMAT_RGB888, &pixel,
                             sizeof pixel);
    static int read;
    read |= (int)(pixel & 0xffffff);
    retake_int("read", read);
}

/* A target is repainted for a while, and then kept. */
static void caching(void)
{
    static SDL_Texture *target;
    target = target ?: new_texture(SDL_TEXTUREACCESS_TARGET);
    if (frame < 15) {
        SDL_SetRenderTarget(renderer, target);
        clear();
        draw_square();
        SDL_SetRenderTarget(renderer, NULL);
    }
    clear();
    if (frame < 15 || frame > 20)
        SDL_RenderCopy(renderer, target, NULL, NULL);
}

static void accumulating(void)
{
    if (frame < 10)
        clear();
    draw_square();
}

static void stopping(void)
{
    clear();
    draw_square();
    for (SDL_Event event; frame == 20;)
        SDL_WaitEvent(&event);
}

/* One texture shows two things in each frame. */
static void rewriting(void)
{
    static SDL_Texture *texture;
    static Uint32 pixels[240][320];
    texture = texture ?: new_texture(SDL_TEXTUREACCESS_STREAMING);
    clear();
    for (int i = 0; i < 2; i++) {
        memset(pixels, frame + 100 * i, sizeof pixels);
        SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
        SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){100 * i, 0, 50, 50});
    }
}

static void present(void)
{
    SDL_RendererInfo info;
    SDL_GetRendererInfo(renderer, &info);
    retake_bool("accelerated", info.flags & SDL_RENDERER_ACCELERATED);
    SDL_RenderPresent(renderer);
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    window = SDL_CreateWindow("test", 0, 0, 320, 240, 0);
    renderer = SDL_CreateRenderer(window, 0, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    const Scene scenes[] = {SCENE(moving),       SCENE(letterbox), SCENE(reading),   SCENE(caching),
                            SCENE(accumulating), SCENE(stopping),  SCENE(rewriting), {0}};
    return renderer ? scene_run(scenes, argv[argc - 1], present) : 1;
}
