/* What most of the tiny programs share. */
#pragma once
#include <SDL.h>
#include <retake.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROGRAM_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

/* Opens a 320 by 240 window, or exits. */
static inline SDL_Renderer *program_open(void)
{
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("test", 0, 0, 320, 240, 0) : NULL;
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    if (!renderer) {
        fprintf(stderr, "%s\n", SDL_GetError());
        exit(1);
    }
    return renderer;
}

/* Shows the frame, starts the next and hands its events to ON_EVENT, which may be NULL. False on quit. */
static inline bool program_frame(SDL_Renderer *renderer, void (*on_event)(const SDL_Event *event))
{
    SDL_RenderPresent(renderer);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (on_event)
            on_event(&event);
    }
    return true;
}

/* Adds a line to the file $LAUNCHES, or exits. */
static inline void program_note_launch(void)
{
    FILE *launches = fopen(getenv("LAUNCHES"), "a");
    if (!launches || fputs("launched\n", launches) < 0 || fclose(launches) != 0)
        exit(1);
}
