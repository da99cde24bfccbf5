/* A borrowed view of pixels in memory, for asking how opaque they are. Game process only. */
#pragma once
#include "common/agent/draw/geometry.h"

#include <string.h>

/* What lies under this much alpha cannot be read. */
enum { OPAQUE_ALPHA = 230 };

typedef struct Pixels {
    const uint8_t *data; /* NULL if they cannot be read */
    int width, height, pitch;
    int bytes; /* of one pixel */
    uint32_t alpha_mask;
    const SDL_Palette *palette; /* if its alphas count */
    bool has_key;
    uint32_t key;
} Pixels;

Pixels pixels_of_surface(SDL_Surface *surface);
Pixels pixels_of_format(uint32_t format, const void *data, int width, int height, int pitch);

void pixels_copy_rows(void *to, int to_pitch, const void *from, int from_pitch, int row_size, int count);

static inline bool pixels_can_be_clear(const Pixels *pixels)
{
    return pixels->alpha_mask || pixels->palette || pixels->has_key;
}

static inline const uint8_t *pixels_address(const Pixels *pixels, int x, int y)
{
    return pixels->data + (ptrdiff_t)y * pixels->pitch + (ptrdiff_t)x * pixels->bytes;
}

static inline uint32_t pixels_value(const Pixels *pixels, int x, int y)
{
    const uint8_t *address = pixels_address(pixels, x, y);
    uint32_t value = 0;
    if (pixels->bytes == sizeof value)
        memcpy(&value, address, sizeof value);
    else
        for (int i = 0; i < pixels->bytes; i++)
            value |= (uint32_t)address[i] << 8 * i;
    return value;
}

/* From 0 to 255. */
static inline int pixels_alpha(const Pixels *pixels, int x, int y)
{
    uint32_t value = pixels_value(pixels, x, y);
    if (pixels->has_key && (value & ~pixels->alpha_mask) == (pixels->key & ~pixels->alpha_mask))
        return 0;
    if (pixels->alpha_mask == 0xff000000)
        return (int)(value >> 24);
    if (pixels->alpha_mask)
        return (int)((uint64_t)(value & pixels->alpha_mask) * 255 / pixels->alpha_mask);
    if (pixels->palette && value < (uint32_t)pixels->palette->ncolors)
        return pixels->palette->colors[value].a;
    return 255;
}

/* Whether COPY holds the picture of ORIGINAL, perhaps padded, recoloured or upside down. If so, sets *MAP
 * from the original's coordinates to the copy's. */
bool pixels_find_copy(const Pixels *original, const Pixels *copy, Affine *map);

/* The same for a COPY that may have been scaled. */
bool pixels_find_likeness(const Pixels *original, const Pixels *copy, Affine *map);
