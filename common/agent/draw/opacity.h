/* A coarse record of where a texture is opaque, kept because its pixels cannot be read back, and may never
 * be drawn. Game process only. Zeroed, it is wholly clear. */
#pragma once
#include "common/agent/draw/pixels.h"

typedef struct Opacity {
    bool *cells; /* NULL while it is the same all over */
    bool is_opaque;
    int shift; /* a cell is 1 << SHIFT pixels wide and high */
    int columns, rows;
} Opacity;

typedef bool OpacityProbe(const void *context, Point point, bool was_opaque);

void opacity_init(Opacity *opacity, int width, int height);

/* Makes it the same all over, which also frees its memory. */
void opacity_fill(Opacity *opacity, bool is_opaque);

/* Asks PROBE about each cell whose centre is in AREA. */
void opacity_update(Opacity *opacity, Box area, OpacityProbe *probe, const void *context);

/* Records PIXELS, which lie at X, Y. */
void opacity_read(Opacity *opacity, const Pixels *pixels, int x, int y);

static inline bool opacity_is_all(const Opacity *opacity, bool is_opaque)
{
    return !opacity->cells && opacity->is_opaque == is_opaque;
}

static inline bool opacity_at(const Opacity *opacity, int x, int y)
{
    if (!opacity->cells)
        return opacity->is_opaque;
    int column = SDL_clamp(x >> opacity->shift, 0, opacity->columns - 1);
    int row = SDL_clamp(y >> opacity->shift, 0, opacity->rows - 1);
    return opacity->cells[(size_t)row * (size_t)opacity->columns + (size_t)column];
}
