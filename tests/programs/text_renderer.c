/* Text drawn with a renderer. */
#include "scene.h"

static SDL_Renderer *renderer;

static SDL_Texture *upload(SDL_Surface *surface)
{
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

static SDL_Rect rect_for(SDL_Texture *texture, int x, int y)
{
    SDL_Rect rect = {x, y};
    SDL_QueryTexture(texture, NULL, NULL, &rect.w, &rect.h);
    return rect;
}

/* Destroys TEXTURE, and returns where it ends on the right. */
static int show(SDL_Texture *texture, int x, int y)
{
    SDL_Rect rect = rect_for(texture, x, y);
    SDL_RenderCopy(renderer, texture, NULL, &rect);
    SDL_DestroyTexture(texture);
    return x + rect.w;
}

static int say(const char *text, int x, int y)
{
    return show(upload(scene_text(text)), x, y);
}

static void fill(SDL_Rect rect, Uint8 alpha)
{
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, 0, 0, 90, alpha);
    SDL_RenderFillRect(renderer, &rect);
}

static SDL_Texture *new_texture(int access, int width, int height)
{
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, access, width, height);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

static void encodings(void)
{
    const SDL_Color black = {0, 0, 0, 255};
    show(upload(TTF_RenderText_Solid(font, "Caf\xe9", WHITE)), 0, 0);
    show(upload(TTF_RenderUTF8_Shaded(font, "  Größe \t 2 ", WHITE, black)), 0, 30);
    show(upload(TTF_RenderUNICODE_LCD(font, (Uint16[]){0xfeff, 0x416, 0x20ac, 0}, WHITE, black)), 0, 60);
    show(upload(TTF_RenderGlyph32_Blended(font, 0x1f600, WHITE)), 0, 90);
    show(upload(TTF_RenderUTF8_Blended_Wrapped(font, "one long\nwrapped text", WHITE, 90)), 0, 120);
    say("   ", 0, 200);
}

static void joining(void)
{
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            say("Outline", 10 + x, 10 + y);
    say("Outline", 10, 10);
    say("words", say("two", 10, 40) + 5, 40);
    int x = 10;
    for (const char *glyph = "Hill 11"; *glyph; glyph++) {
        show(upload(TTF_RenderGlyph_Blended(font, *glyph, WHITE)), x + 1, 71);
        x = show(upload(TTF_RenderGlyph_Blended(font, *glyph, WHITE)), x, 70);
    }
    say("far", say("not", 10, 100) + 20, 100);
    say("Shield", say("Sword", 10, 200), 200);
    fill((SDL_Rect){8, 130, 30, 20}, 255);
    x = say("Yes", 10, 130);
    fill((SDL_Rect){x + 2, 130, 30, 20}, 255);
    say("No", x + 4, 130);
    say("same", 10, 179);
    say("same", 10, 160);
}

static void hiding(void)
{
    say("filled", 10, 0);
    fill((SDL_Rect){0, 0, 100, 20}, 255);
    say("dimmed", 10, 30);
    fill((SDL_Rect){0, 30, 100, 20}, 128);
    say("behind", 10, 65);
    say("beside", 120, 65);
    show(upload(scene_half_panel()), 0, 60);
    say("outside", 330, 0);
    SDL_Texture *faded = upload(scene_text("faded"));
    SDL_SetTextureAlphaMod(faded, 0);
    show(faded, 10, 100);
    SDL_RenderSetClipRect(renderer, &(SDL_Rect){0, 130, 100, 20});
    say("inside", 10, 130);
    say("clipped", 10, 147);
    SDL_RenderSetClipRect(renderer, NULL);
}

static void framing(void)
{
    SDL_RenderSetScale(renderer, 2, 2);
    SDL_RenderSetViewport(renderer, &(SDL_Rect){10, 20, 100, 30});
    say("scaled", 5, 5);
    say("below", 5, 40);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetViewport(renderer, NULL);
}

static void logical(void)
{
    if (frame == 0)
        SDL_RenderSetLogicalSize(renderer, 100, 100);
    say("logical", 10, 20);
}

static void targets(void)
{
    static SDL_Texture *cached, *layer;
    if (!cached) {
        cached = new_texture(SDL_TEXTUREACCESS_TARGET, 100, 30);
        layer = new_texture(SDL_TEXTUREACCESS_TARGET, 320, 240);
        SDL_SetRenderTarget(renderer, cached);
        say("cached", 5, 5);
    }
    SDL_SetRenderTarget(renderer, layer);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 0);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, cached, NULL, &(SDL_Rect){20, 10, 100, 30});
    fill((SDL_Rect){0, 100, 100, 30}, 255);
    SDL_SetRenderTarget(renderer, NULL);
    say("under", 10, 105);
    say("through", 10, 150);
    SDL_RenderCopy(renderer, layer, NULL, NULL);
}

static void uploads(void)
{
    SDL_Surface *text = scene_text("updated");
    SDL_Texture *texture = new_texture(SDL_TEXTUREACCESS_STATIC, 150, 30);
    SDL_UpdateTexture(texture, &(SDL_Rect){7, 3, text->w, text->h}, text->pixels, text->pitch);
    SDL_FreeSurface(text);
    show(texture, 0, 0);

    char *pixels;
    int pitch;
    text = scene_text("locked");
    texture = new_texture(SDL_TEXTUREACCESS_STREAMING, text->w, text->h);
    SDL_LockTexture(texture, NULL, (void **)&pixels, &pitch);
    for (ptrdiff_t y = 0; y < text->h; y++)
        memcpy(pixels + y * pitch, (char *)text->pixels + y * text->pitch, 4 * (size_t)text->w);
    SDL_UnlockTexture(texture);
    show(texture, 0, 40);

    SDL_Surface *locked;
    texture = new_texture(SDL_TEXTUREACCESS_STREAMING, 150, 30);
    SDL_LockTextureToSurface(texture, NULL, &locked);
    SDL_BlitSurface(text, NULL, locked, NULL);
    SDL_UnlockTexture(texture);
    SDL_FreeSurface(text);
    show(texture, 0, 80);
}

static void shapes(void)
{
    SDL_Texture *texture = upload(scene_text("turned"));
    SDL_Rect rect = rect_for(texture, 100, 100);
    SDL_RenderCopyEx(renderer, texture, NULL, &rect, 90, &(SDL_Point){0, 0}, SDL_FLIP_NONE);
    SDL_DestroyTexture(texture);
    texture = upload(scene_text("mesh"));
    const SDL_Vertex corners[] = {{{10, 20}, WHITE, {0, 0}},
                                  {{90, 20}, WHITE, {1, 0}},
                                  {{90, 50}, WHITE, {1, 1}},
                                  {{10, 50}, WHITE, {0, 1}}};
    SDL_RenderGeometry(renderer, texture, corners, 4, (int[]){0, 1, 2, 0, 2, 3}, 6);
    SDL_DestroyTexture(texture);
}

/* The allocator hands the same addresses out again. */
static void reuse(void)
{
    SDL_Surface *text = scene_text("gone");
    int width = text->w, height = text->h;
    SDL_DestroyTexture(upload(text));
    show(upload(scene_blank(width, height)), 0, 0);
    say(frame < 20 ? "before" : "after", 0, 30);
}

static int load(void *text)
{
    for (int i = 0; i < 200; i++)
        SDL_FreeSurface(scene_text("scratch"));
    SDL_AtomicSetPtr(text, scene_text("loaded"));
    return 0;
}

static void loader(void)
{
    static void *text;
    if (frame == 0)
        SDL_DetachThread(SDL_CreateThread(load, "loader", &text));
    if (SDL_AtomicGetPtr(&text))
        show(upload(SDL_DuplicateSurface(text)), 10, 10);
}

static int write_on(void *unused)
{
    for (int i = 0;; i++)
        SDL_FreeSurface(
            scene_text((char[]){(char)('!' + i % 90), (char)(0xc4 + i % 12), (char)(0x80 + i % 61), 0}));
    return 0;
}

/* Two threads render with one font. */
static void sharing(void)
{
    if (frame == 0)
        SDL_DetachThread(SDL_CreateThread(write_on, "writer", NULL));
    for (int i = 0; i < 40; i++)
        SDL_FreeSurface(scene_text((char[]){(char)(0xd0 + i % 2), (char)(0x80 + i), 0}));
    show(upload(scene_text("shared")), 10, 10);
}

static void present(void)
{
    program_frame(renderer, NULL);
}

int main(int argc, char **argv)
{
    renderer = program_open();
    const Scene scenes[] = {SCENE(encodings), SCENE(joining), SCENE(hiding),  SCENE(framing),
                            SCENE(logical),   SCENE(targets), SCENE(uploads), SCENE(shapes),
                            SCENE(reuse),     SCENE(sharing), SCENE(loader),  {0}};
    return scene_run(scenes, argv[argc - 1], present);
}
