/* Random use of a renderer: "scribble SEED". Most of each frame is the same as in the last, as in a game. It
 * publishes a digest of all that it has read back. */
#include "program.h"

enum { WIDTH = 200, HEIGHT = 150, TEXTURE_COUNT = 8, DRAW_COUNT = 40, SCENE_FRAMES = 12 };

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *textures[TEXTURE_COUNT];
static Uint64 state;
static Uint32 digest;

static int roll(int sides)
{
    state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9 + 0x9e3779b97f4a7c15;
    return (int)((state >> 33) % (Uint64)sides);
}

static void reseed(int a, int b, int c)
{
    state = (Uint64)a << 40 ^ (Uint64)b << 20 ^ (Uint64)c;
    roll(1);
    roll(1);
}

static Uint8 roll_alpha(void)
{
    return roll(3) ? 255 : (Uint8)roll(256);
}

static SDL_BlendMode roll_blend(void)
{
    const SDL_BlendMode modes[] = {SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND, SDL_BLENDMODE_BLEND,
                                   SDL_BLENDMODE_ADD};
    return modes[roll(4)];
}

static SDL_Rect roll_rect(int width, int height)
{
    SDL_Rect rect = {.x = roll(width + 10) - 10};
    rect.y = roll(height + 10) - 10;
    rect.w = 1 + roll(width / 2 + 1);
    rect.h = 1 + roll(height / 2 + 1);
    return rect;
}

static SDL_Rect bounds_of(SDL_Texture *texture)
{
    SDL_Rect all = {0};
    SDL_QueryTexture(texture, NULL, NULL, &all.w, &all.h);
    return all;
}

static int access_of(int index)
{
    return index % 3;
}

static void write_pixels(void *pixels, int pitch, SDL_Rect area)
{
    int kind = roll(3);
    for (ptrdiff_t y = 0; y < area.h; y++)
        for (int x = 0; x < area.w; x++)
            ((Uint32 *)((char *)pixels + y * pitch))[x] =
                (Uint32)roll(1 << 24) | (kind == 0 || (kind == 1 && roll(200)) ? 255U : (Uint32)roll(256))
                                            << 24;
}

static void upload(int index, bool is_whole)
{
    static Uint32 pixels[WIDTH * HEIGHT];
    SDL_Rect area = bounds_of(textures[index]), part = roll_rect(area.w, area.h);
    if (!is_whole && !SDL_IntersectRect(&part, &area, &area))
        return;
    SDL_Surface *surface;
    void *locked;
    int pitch, way = access_of(index) == SDL_TEXTUREACCESS_STREAMING ? roll(3) : 0;
    if (way == 0) {
        write_pixels(pixels, area.w * 4, area);
        SDL_UpdateTexture(textures[index], &area, pixels, area.w * 4);
    } else if (way == 1 && SDL_LockTexture(textures[index], &area, &locked, &pitch) == 0) {
        area.h = is_whole ? area.h : area.h / 2; /* the rest keeps its old pixels */
        write_pixels(locked, pitch, area);
        SDL_UnlockTexture(textures[index]);
    } else if (SDL_LockTextureToSurface(textures[index], &area, &surface) == 0) {
        write_pixels(surface->pixels, surface->pitch, area);
        SDL_UnlockTexture(textures[index]);
    }
}

static void renew(int index)
{
    const Uint32 formats[] = {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_ABGR8888, SDL_PIXELFORMAT_RGB888};
    if (textures[index])
        SDL_DestroyTexture(textures[index]);
    Uint32 format = formats[roll(3)];
    int width = 8 + roll(WIDTH / 2);
    textures[index] = SDL_CreateTexture(renderer, format, access_of(index), width, 8 + roll(HEIGHT / 2));
    upload(index, true);
}

static SDL_Texture *roll_source(void)
{
    int index = roll(TEXTURE_COUNT);
    SDL_Texture *texture = textures[textures[index] == SDL_GetRenderTarget(renderer) ? 0 : index];
    SDL_SetTextureBlendMode(texture, roll_blend());
    SDL_SetTextureAlphaMod(texture, roll_alpha());
    SDL_SetTextureColorMod(texture, 255, roll_alpha(), 255);
    SDL_SetTextureScaleMode(texture, (SDL_ScaleMode)roll(2));
    return texture;
}

static void copy(void)
{
    SDL_Texture *texture = roll_source();
    SDL_Rect all = bounds_of(texture), from = roll_rect(all.w, all.h), to = roll_rect(WIDTH, HEIGHT);
    if (!SDL_HasIntersection(&from, &all)) /* SDL 3 would read beyond the texture */
        from = all;
    int way = roll(10);
    if (way >= 8)
        SDL_RenderCopy(renderer, texture, &(SDL_Rect){0, 0, 8, 8},
                       &(SDL_Rect){to.x, to.y, 4 << to.w % 5, 8 << to.h % 4});
    else if (way < 3)
        SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){to.x, to.y, all.w, all.h});
    else if (way < 5)
        SDL_RenderCopy(renderer, texture, &from, &to);
    else if (way == 5)
        SDL_RenderCopyF(renderer, texture, NULL,
                        &(SDL_FRect){(float)to.x / 1.3F, (float)to.y / 1.7F, 20.6F, 9.2F});
    else
        SDL_RenderCopyEx(renderer, texture, NULL, &to, way == 6 ? 0 : to.x * 7, NULL,
                         (SDL_RendererFlip)roll(4));
}

static void roll_colour(void)
{
    int colour = roll(1 << 24);
    SDL_SetRenderDrawColor(renderer, (Uint8)colour, (Uint8)(colour >> 8), (Uint8)(colour >> 16),
                           roll_alpha());
    SDL_SetRenderDrawBlendMode(renderer, roll_blend());
}

static void triangle(void)
{
    SDL_Vertex corners[3];
    for (int i = 0; i < 3; i++) {
        SDL_Rect place = roll_rect(WIDTH, HEIGHT);
        corners[i] = (SDL_Vertex){{(float)place.x, (float)place.y},
                                  {200, (Uint8)place.w, 90, 255},
                                  {(float)place.w / WIDTH, (float)place.h / HEIGHT}};
    }
    SDL_RenderGeometry(renderer, roll(2) ? roll_source() : NULL, corners, 3, NULL, 0);
}

static void shape(void)
{
    roll_colour();
    SDL_Rect rect = roll_rect(WIDTH, HEIGHT);
    int way = roll(6);
    if (way < 2)
        SDL_RenderFillRect(renderer, &rect);
    else if (way == 2)
        SDL_RenderFillRects(renderer, (SDL_Rect[]){rect, {rect.y, rect.x, 0, 9}}, 2);
    else if (way == 3)
        SDL_RenderDrawRect(renderer, &rect);
    else if (way == 4)
        SDL_RenderDrawLine(renderer, rect.x, rect.y, rect.w, rect.h);
    else
        triangle();
}

static void reframe(void)
{
    SDL_Rect rect = roll_rect(WIDTH / 2, HEIGHT / 2);
    rect = (SDL_Rect){abs(rect.x), abs(rect.y), rect.w + WIDTH / 2, rect.h + HEIGHT / 2};
    int way = roll(3);
    if (way == 0)
        SDL_RenderSetClipRect(renderer, roll(2) ? &rect : NULL);
    else if (way == 1)
        SDL_RenderSetViewport(renderer, &rect);
    else
        SDL_RenderSetScale(renderer, (float)(4 + roll(8)) / 7, (float)(4 + roll(8)) / 6);
}

/* In one of the ways that games do it, or not at all. */
static void paint_over(void)
{
    roll_colour();
    int way = roll(8);
    if (way < 4)
        SDL_RenderClear(renderer);
    else if (way == 4)
        SDL_RenderFillRect(renderer, NULL);
    else if (way == 5)
        SDL_RenderCopy(renderer, roll_source(), NULL, NULL);
    SDL_Texture *tile = roll_source();
    for (int i = 0; way == 6 && i < 25; i++)
        SDL_RenderCopy(renderer, tile, NULL, &(SDL_Rect){i % 5 * 50, i / 5 * 50, 50, 50});
}

static void draw_on_target(void)
{
    SDL_SetRenderTarget(renderer, textures[roll(2) ? 2 : 5]);
    paint_over();
    if (!roll(4))
        reframe();
    copy();
    shape();
    SDL_SetRenderTarget(renderer, NULL);
}

static void read_back(void)
{
    static Uint32 pixels[WIDTH * HEIGHT];
    SDL_SetRenderTarget(renderer, roll(2) ? textures[2] : NULL);
    SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, WIDTH, HEIGHT}, SDL_PIXELFORMAT_RGB888, pixels,
                         WIDTH * 4);
    SDL_SetRenderTarget(renderer, NULL);
    for (size_t i = 0; i < SDL_arraysize(pixels); i++)
        digest = digest * 31 + (pixels[i] & 0xffffff);
}

static void act(void)
{
    int way = roll(400);
    if (way < 200)
        copy();
    else if (way < 350)
        shape();
    else if (way < 368)
        draw_on_target();
    else if (way < 380)
        reframe();
    else if (way < 392)
        upload(roll(TEXTURE_COUNT), true);
    else if (way < 395)
        upload(roll(TEXTURE_COUNT), false);
    else if (way < 399)
        renew(roll(TEXTURE_COUNT));
    else
        read_back();
}

static void reset_framing(int view)
{
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetLogicalSize(renderer, view == 1 ? 150 : view == 2 ? 97 : 0, view ? 131 : 0);
    SDL_RenderSetClipRect(renderer, NULL);
}

static void draw_frame(int seed, int frame)
{
    int scene = frame / SCENE_FRAMES;
    reseed(seed, scene, 0);
    int view = roll(5) % 3;
    if (frame % SCENE_FRAMES == 0 && !roll(4))
        SDL_SetWindowSize(window, WIDTH + roll(2) * 17, HEIGHT);
    reseed(seed, scene, 1);
    reset_framing(view);
    paint_over();
    for (int i = 0; i < DRAW_COUNT; i++) {
        reseed(seed, i == frame % DRAW_COUNT || i == DRAW_COUNT / 2 ? 1000 + frame : scene, 2 + i);
        act();
    }
    reset_framing(view);
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    window = SDL_CreateWindow("test", 0, 0, WIDTH, HEIGHT, 0);
    renderer = SDL_CreateRenderer(window, -1, 0);
    for (int i = 0; i < TEXTURE_COUNT; i++)
        renew(i);
    for (int frame = 0;; frame++) {
        SDL_PumpEvents();
        draw_frame((int)strtol(argv[argc - 1], NULL, 10), frame);
        retake_int("digest", digest);
        SDL_RenderPresent(renderer);
    }
}
