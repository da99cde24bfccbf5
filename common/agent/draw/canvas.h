/* A texture or a renderer's screen, as deferred draws see it. Game process only, with SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/mask.h"

typedef struct Canvas {
    /* The ages of the last lists that drew from it, that drew on it, and that painted over all of it before
     * they drew from it. */
    uint64_t read_age, written_age, covered_age;
    SDL_Texture *handle; /* NULL for a screen */
    SDL_ScaleMode scale_mode;
    uint32_t format;
    SDL_Rect bounds;
    uint64_t version; /* of the pixels that SDL holds; no other canvas has it */
    SDL_Rect need;    /* room for a walk back through a list: the part whose pixels matter at that point */
    uint64_t solid_version;
    bool is_solid;
    Mask solid;
} Canvas;

/* SDL's pixels have changed. */
void canvas_touch(Canvas *canvas);

/* Whether SDL's pixels in PART of a texture are wholly opaque. It reads them, once for each version. */
bool canvas_is_solid(Canvas *canvas, SDL_Renderer *renderer, SDL_Rect part);

void canvas_clear(Canvas *canvas);
