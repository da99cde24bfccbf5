/* Boxes, text and sprites on the window's renderer. */
#pragma once
#include <SDL.h>
#include <stdbool.h>

/* 0xRRGGBBAA */
typedef Uint32 Colour;
#define COLOUR_BACKGROUND 0x14161fffU
#define COLOUR_PANEL 0x1f2331ffU
#define COLOUR_RAISED 0x2d3347ffU
#define COLOUR_HOVER 0x3c445effU
#define COLOUR_SHADE 0x0c0d14c8U
#define COLOUR_TEXT 0xece8dcffU
#define COLOUR_DIM 0x939ab0ffU
#define COLOUR_GOLD 0xf2c14effU
#define COLOUR_GOLD_HOVER 0xffd978ffU
#define COLOUR_HEALTH 0xc2413fffU
#define COLOUR_BAD 0xff8a80ffU
#define COLOUR_GOOD 0x8fd694ffU

typedef enum Font { FONT_SMALL, FONT_BODY, FONT_BOLD, FONT_TITLE, FONT_COUNT } Font;
typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

extern SDL_Renderer *renderer;

/* Both return false with SDL's error set. */
bool draw_init(SDL_Window *window);
bool sprites_init(void);

SDL_Rect rect_inset(SDL_Rect rect, int dx, int dy);
SDL_Rect rect_centred(SDL_Rect around, int width, int height);

/* These cut a strip off AREA and return it, which is how every screen is laid out. */
SDL_Rect cut_top(SDL_Rect *area, int height);
SDL_Rect cut_bottom(SDL_Rect *area, int height);
SDL_Rect cut_left(SDL_Rect *area, int width);
SDL_Rect cut_right(SDL_Rect *area, int width);

void draw_fill(SDL_Rect rect, Colour colour);
void draw_box(SDL_Rect rect, Colour colour);
void draw_framed_box(SDL_Rect rect, Colour colour, Colour frame);
void draw_bar(SDL_Rect rect, float fraction, Colour colour);

/* One line, in the middle of RECT's height. */
void draw_text(SDL_Rect rect, Align align, Font font, Colour colour, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(5);
int text_width(Font font, const char *text);

/* NAME is an item's id, a map symbol, or one of the others in sprites.c. */
void draw_sprite(const char *name, SDL_Rect rect, bool mirrored);
