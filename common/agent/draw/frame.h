/* The end of a frame, however it was drawn, and what the host asks about pictures. Game process only. */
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

/* Takes the text of SCREEN as what WINDOW shows, and ends the tick. METHOD is for the fact "draws". */
void frame_present(SDL_Window *window, const Sheet *screen, View view, const char *method);
