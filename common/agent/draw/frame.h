/* The end of a frame, however it was drawn, and the picture of the first window. Game process only. */
#pragma once
#include "common/agent/draw/sheet.h"

/* How a window's pixels relate to the game's logical coordinates. */
typedef struct View {
    int width, height; /* logical */
    Affine to_logical;
} View;

static inline View view_of_size(int width, int height)
{
    return (View){width, height, AFFINE_IDENTITY};
}

/* Whether the frame that is about to be presented in WINDOW should be stored. */
bool frame_is_wanted(SDL_Window *window);

/* Returns room for the frame's XRGB8888 rows; once they are filled, frame_store() fits them to its size. */
uint32_t *frame_buffer(int width, int height);
void frame_store(int logical_width, int logical_height, bool is_bottom_up);

/* Stores AREA of SURFACE as the frame. */
void frame_store_surface(SDL_Surface *surface, SDL_Rect area, View view);

/* Instead of storing the frame: READ_LATER will store it if it is asked for. */
void frame_store_later(void (*read_later)(SDL_Window *window));

/* Takes the text of SCREEN as what WINDOW shows, and ends the tick. METHOD is for the fact "draws". */
void frame_present(SDL_Window *window, const Sheet *screen, View view, const char *method);
