#include "samples/rpg/client/draw.h"

#include <SDL_ttf.h>

#define FONT_FOLDER "/usr/share/fonts/truetype/dejavu/"

enum { TEXT_SIZE = 512, CACHED_TEXTS = 128 };

/* A line rendered in white, to be tinted when it is drawn. */
typedef struct RenderedText {
    Font font;
    Uint32 hash;
    char text[TEXT_SIZE];
    SDL_Texture *texture;
    int width, height;
    Uint64 last_use;
} RenderedText;

SDL_Renderer *renderer;

static TTF_Font *fonts[FONT_COUNT];

bool draw_init(SDL_Window *window)
{
    static const struct {
        const char *file;
        int size;
    } faces[FONT_COUNT] = {
        [FONT_SMALL] = {FONT_FOLDER "DejaVuSans.ttf", 12},
        [FONT_BODY] = {FONT_FOLDER "DejaVuSans.ttf", 14},
        [FONT_BOLD] = {FONT_FOLDER "DejaVuSans-Bold.ttf", 14},
        [FONT_TITLE] = {FONT_FOLDER "DejaVuSans-Bold.ttf", 34},
    };
    renderer = SDL_CreateRenderer(window, -1, 0);
    if (!renderer || TTF_Init() < 0)
        return false;
    for (int font = 0; font < FONT_COUNT; font++) {
        fonts[font] = TTF_OpenFont(faces[font].file, faces[font].size);
        if (!fonts[font])
            return false;
    }
    return true;
}

SDL_Rect rect_inset(SDL_Rect rect, int dx, int dy)
{
    return (SDL_Rect){rect.x + dx, rect.y + dy, rect.w - 2 * dx, rect.h - 2 * dy};
}

SDL_Rect rect_centred(SDL_Rect around, int width, int height)
{
    return (SDL_Rect){around.x + (around.w - width) / 2, around.y + (around.h - height) / 2, width, height};
}

SDL_Rect cut_top(SDL_Rect *area, int height)
{
    area->y += height;
    area->h -= height;
    return (SDL_Rect){area->x, area->y - height, area->w, height};
}

SDL_Rect cut_bottom(SDL_Rect *area, int height)
{
    area->h -= height;
    return (SDL_Rect){area->x, area->y + area->h, area->w, height};
}

SDL_Rect cut_left(SDL_Rect *area, int width)
{
    area->x += width;
    area->w -= width;
    return (SDL_Rect){area->x - width, area->y, width, area->h};
}

SDL_Rect cut_right(SDL_Rect *area, int width)
{
    area->w -= width;
    return (SDL_Rect){area->x + area->w, area->y, width, area->h};
}

static void fill_rects(const SDL_Rect *rects, int count, Colour colour)
{
    SDL_SetRenderDrawBlendMode(renderer, (Uint8)colour == 0xff ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, colour >> 24, colour >> 16, colour >> 8, colour);
    SDL_RenderFillRects(renderer, rects, count);
}

void draw_fill(SDL_Rect rect, Colour colour)
{
    fill_rects(&rect, 1, colour);
}

void draw_box(SDL_Rect rect, Colour colour)
{
    SDL_Rect top = rect_inset(cut_top(&rect, 2), 2, 0), bottom = rect_inset(cut_bottom(&rect, 2), 2, 0);
    fill_rects((SDL_Rect[]){top, rect, bottom}, 3, colour);
}

void draw_framed_box(SDL_Rect rect, Colour colour, Colour frame)
{
    draw_box(rect, frame);
    draw_fill(rect_inset(rect, 2, 2), colour);
}

void draw_bar(SDL_Rect rect, float fraction, Colour colour)
{
    draw_fill(rect, COLOUR_BACKGROUND);
    rect = rect_inset(rect, 1, 1);
    rect.w = (int)((float)rect.w * SDL_clamp(fraction, 0, 1));
    if (rect.w > 0)
        draw_fill(rect, colour);
}

static void render_text(RenderedText *rendered)
{
    SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *surface = TTF_RenderUTF8_Blended(fonts[rendered->font], rendered->text, white);
    if (!surface)
        return;
    rendered->texture = SDL_CreateTextureFromSurface(renderer, surface);
    rendered->width = surface->w;
    rendered->height = surface->h;
    SDL_FreeSurface(surface);
}

static Uint32 hash_text(const char *text)
{
    Uint32 hash = 0;
    for (; *text; text++)
        hash = hash * 31 + (Uint8)*text;
    return hash;
}

static const RenderedText *cached_text(Font font, const char *text)
{
    static RenderedText cache[CACHED_TEXTS];
    static Uint64 uses;
    Uint32 hash = hash_text(text);
    RenderedText *oldest = cache;
    for (RenderedText *entry = cache; entry < cache + CACHED_TEXTS; entry++) {
        if (entry->hash == hash && entry->font == font && SDL_strcmp(entry->text, text) == 0) {
            entry->last_use = ++uses;
            return entry;
        }
        if (entry->last_use < oldest->last_use)
            oldest = entry;
    }
    if (oldest->texture)
        SDL_DestroyTexture(oldest->texture);
    *oldest = (RenderedText){.font = font, .hash = hash, .last_use = ++uses};
    SDL_utf8strlcpy(oldest->text, text, sizeof oldest->text);
    render_text(oldest);
    return oldest;
}

void draw_text(SDL_Rect rect, Align align, Font font, Colour colour, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const RenderedText *rendered = cached_text(font, text);
    if (!rendered->texture)
        return;
    SDL_Rect place = rect_centred(rect, rendered->width, rendered->height);
    if (align != ALIGN_CENTRE)
        place.x = align == ALIGN_LEFT ? rect.x : rect.x + rect.w - place.w;
    SDL_SetTextureColorMod(rendered->texture, colour >> 24, colour >> 16, colour >> 8);
    SDL_RenderCopy(renderer, rendered->texture, NULL, &place);
}

int text_width(Font font, const char *text)
{
    return cached_text(font, text)->width;
}
