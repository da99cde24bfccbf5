#include "common/agent/draw/opacity.h"

#include "common/agent/agent.h"

#include <stdlib.h>

enum {
    SMALL_AREA = 64 * 64, /* textures this small are often stretched, so each pixel counts */
    COARSE_SHIFT = 2,
};

void opacity_init(Opacity *opacity, int width, int height)
{
    opacity_fill(opacity, false);
    opacity->shift = (int64_t)width * height <= SMALL_AREA || SDL_min(width, height) < 8 ? 0 : COARSE_SHIFT;
    opacity->columns = SDL_max(width >> opacity->shift, 1);
    opacity->rows = SDL_max(height >> opacity->shift, 1);
}

void opacity_fill(Opacity *opacity, bool is_opaque)
{
    free(opacity->cells);
    opacity->cells = NULL;
    opacity->is_opaque = is_opaque;
}

static void make_cells(Opacity *opacity)
{
    size_t capacity = 0, count = (size_t)opacity->columns * (size_t)opacity->rows;
    RESERVE(opacity->cells, capacity, count);
    memset(opacity->cells, opacity->is_opaque, count);
}

static inline void set_cell(Opacity *opacity, int column, int row, bool is_opaque)
{
    if (!opacity->cells && is_opaque == opacity->is_opaque)
        return;
    if (!opacity->cells)
        make_cells(opacity);
    opacity->cells[(size_t)row * (size_t)opacity->columns + (size_t)column] = is_opaque;
}

/* The columns and rows of the cells whose centres are in AREA. */
static SDL_Rect cells_in(const Opacity *opacity, Box area)
{
    float size = (float)(1 << opacity->shift);
    Box cells = {area.left / size, area.top / size, area.right / size, area.bottom / size};
    cells = box_intersection(cells, box_of_size(opacity->columns, opacity->rows));
    int left = round_to_int(cells.left), top = round_to_int(cells.top);
    return (SDL_Rect){left, top, round_to_int(cells.right) - left, round_to_int(cells.bottom) - top};
}

void opacity_update(Opacity *opacity, Box area, OpacityProbe *probe, const void *context)
{
    SDL_Rect cells = cells_in(opacity, area);
    float size = (float)(1 << opacity->shift);
    for (int row = cells.y; row < cells.y + cells.h; row++)
        for (int column = cells.x; column < cells.x + cells.w; column++) {
            Point centre = {((float)column + 0.5F) * size, ((float)row + 0.5F) * size};
            bool was_opaque = opacity_at(opacity, column << opacity->shift, row << opacity->shift);
            set_cell(opacity, column, row, probe(context, centre, was_opaque));
        }
}

/* The common case, of which a game loads many megabytes: all of a picture with 8 bits of alpha on top. */
static void read_all_alphas(Opacity *opacity, const Pixels *pixels)
{
    int half = (1 << opacity->shift) / 2;
    size_t step = sizeof(uint32_t) << opacity->shift, columns = (size_t)opacity->columns, opaque_count = 0;
    make_cells(opacity);
    bool *cell = opacity->cells;
    for (int row = 0; row < opacity->rows; row++) {
        const uint8_t *alpha = pixels_address(pixels, half, (row << opacity->shift) + half) + 3;
        for (size_t column = 0; column < columns; column++)
            opaque_count += *cell++ = alpha[column * step] >= OPAQUE_ALPHA;
    }
    if (opaque_count == 0 || opaque_count == columns * (size_t)opacity->rows)
        opacity_fill(opacity, opaque_count);
}

void opacity_read(Opacity *opacity, const Pixels *pixels, int x, int y)
{
    SDL_Rect cells =
        cells_in(opacity, box_at((float)x, (float)y, (float)pixels->width, (float)pixels->height));
    bool is_solid = !pixels->data || !pixels_can_be_clear(pixels);
    if (cells.w == opacity->columns && cells.h == opacity->rows) {
        opacity_fill(opacity, is_solid || pixels_alpha(pixels, 0, 0) >= OPAQUE_ALPHA);
        if (is_solid)
            return;
        if (!x && !y && pixels->alpha_mask == 0xff000000 && !pixels->has_key) {
            read_all_alphas(opacity, pixels);
            return;
        }
    }
    int half = (1 << opacity->shift) / 2;
    for (int row = cells.y; row < cells.y + cells.h; row++) {
        int pixel_y = SDL_clamp((row << opacity->shift) + half - y, 0, pixels->height - 1);
        for (int column = cells.x; column < cells.x + cells.w; column++) {
            int pixel_x = SDL_clamp((column << opacity->shift) + half - x, 0, pixels->width - 1);
            set_cell(opacity, column, row,
                     is_solid || pixels_alpha(pixels, pixel_x, pixel_y) >= OPAQUE_ALPHA);
        }
    }
}
