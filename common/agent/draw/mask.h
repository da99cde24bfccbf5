/* A set of pixels. Game process only. Rectangles must lie within its size. */
#pragma once
#include "common/agent/draw/rect.h"

typedef struct Mask {
    uint64_t *words; /* for free() */
    size_t capacity, words_per_row;
} Mask;

/* Empties MASK, and gives it a size. */
void mask_reset(Mask *mask, int width, int height);
void mask_add(Mask *mask, SDL_Rect rect);
bool mask_has(const Mask *mask, SDL_Rect rect);
