#include "common/agent/draw/mask.h"

#include "common/agent/agent.h"

#include <string.h>

enum { WORD_BITS = 64 };

void mask_reset(Mask *mask, int width, int height)
{
    mask->words_per_row = (size_t)width / WORD_BITS + 1;
    size_t count = mask->words_per_row * (size_t)SDL_max(height, 1);
    RESERVE(mask->words, mask->capacity, count);
    memset(mask->words, 0, count * sizeof *mask->words);
}

/* The columns of RECT that fall in word COLUMN of a row. */
static uint64_t bits_of(SDL_Rect rect, int column)
{
    int first = SDL_max(rect.x - column * WORD_BITS, 0);
    int end = SDL_min(rect.x + rect.w - column * WORD_BITS, WORD_BITS);
    return UINT64_MAX >> (WORD_BITS - (end - first)) << first;
}

static uint64_t *word_at(const Mask *mask, int column, int y)
{
    return &mask->words[(size_t)y * mask->words_per_row + (size_t)column];
}

void mask_add(Mask *mask, SDL_Rect rect)
{
    for (int column = rect.x / WORD_BITS; rect.w > 0 && column * WORD_BITS < rect.x + rect.w; column++) {
        uint64_t bits = bits_of(rect, column);
        for (int y = rect.y; y < rect.y + rect.h; y++)
            *word_at(mask, column, y) |= bits;
    }
}

bool mask_has(const Mask *mask, SDL_Rect rect)
{
    for (int column = rect.x / WORD_BITS; rect.w > 0 && column * WORD_BITS < rect.x + rect.w; column++) {
        uint64_t bits = bits_of(rect, column);
        for (int y = rect.y; y < rect.y + rect.h; y++)
            if ((*word_at(mask, column, y) & bits) != bits)
                return false;
    }
    return true;
}
