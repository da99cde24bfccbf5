#include "common/agent/draw/snapshot.h"

#include "common/agent/areas.h"
#include "common/agent/draw/skipping.h"

#include <xxhash.h>

enum { RGB_MASK = 0xffffff };

static SDL_Window *pictured_window;
static SDL_Rect logical, actual; /* the frame's bounds */
static SDL_Rect true_region;
static bool is_stored, is_upwards, has_news;
static const Painter *painter;

static uint32_t *stored, *cropped;
static size_t stored_capacity, cropped_capacity;

/* The pixel at the centre of a logical one. */
static int column_of(int x)
{
    uint64_t step = ((uint64_t)actual.w << 32) / (uint64_t)logical.w;
    return (int)(((uint64_t)x * step + step / 2) >> 32);
}

static int row_of(int y)
{
    return (int)((2 * (int64_t)y + 1) * actual.h / (2 * (int64_t)logical.h));
}

static SDL_Rect part_of(SDL_Rect region)
{
    return rect_between(column_of(region.x), row_of(region.y), column_of(region.x + region.w - 1) + 1,
                        row_of(region.y + region.h - 1) + 1);
}

void snapshot_forget(SDL_Window *window)
{
    if (window != pictured_window)
        return;
    is_stored = is_upwards = false;
    painter = NULL;
    has_news = true;
}

SDL_Rect snapshot_begin(SDL_Window *window, View view, int width, int height)
{
    if (windows_number(window) != 0)
        return (SDL_Rect){0};
    pictured_window = window;
    snapshot_forget(window);
    logical = (SDL_Rect){0, 0, view.width, view.height};
    actual = (SDL_Rect){0, 0, width, height};
    true_region = rect_intersection(logical, skipping_true_region());
    if (rect_is_empty(true_region) || rect_is_empty(actual) ||
        (int64_t)logical.w * logical.h >= WIRE_MAX_MESSAGE / 4)
        return (SDL_Rect){0};
    return part_of(true_region);
}

static uint32_t *stored_row(int y)
{
    return stored + (size_t)y * (size_t)actual.w;
}

static void make_room(void)
{
    RESERVE(stored, stored_capacity, (size_t)actual.w * (size_t)actual.h);
    is_stored = true;
}

bool snapshot_copy(SDL_Surface *surface, SDL_Point corner, SDL_Rect part)
{
    Pixels all = pixels_of_surface(surface);
    SDL_Rect from = rect_moved(part, corner.x, corner.y);
    if (!all.data || !rect_has_rect((SDL_Rect){0, 0, all.width, all.height}, from))
        return false;
    make_room();
    /* Row by row, since SDL 3 copies whole pitches where they are equal. */
    for (int y = 0; y < part.h && is_stored; y++)
        is_stored =
            REAL(SDL_ConvertPixels)(part.w, 1, surface->format->format,
                                    pixels_address(&all, from.x, from.y + y), part.w * all.bytes,
                                    SDL_PIXELFORMAT_RGB888, stored_row(part.y + y) + part.x, part.w * 4) == 0;
    return is_stored;
}

uint32_t *snapshot_rows_upwards(void)
{
    make_room();
    is_upwards = true;
    return stored;
}

void snapshot_leave_to(const Painter *later)
{
    painter = later;
}

void snapshot_keep(SDL_Window *window)
{
    if (window == pictured_window && painter)
        snapshot_draw(&true_region, 1);
}

bool snapshot_take_news(void)
{
    bool had_news = has_news;
    has_news = false;
    return had_news;
}

SDL_Rect snapshot_bounds(void)
{
    return is_stored || painter ? logical : (SDL_Rect){0};
}

bool snapshot_has(SDL_Rect region)
{
    return (is_stored || painter) && !rect_is_empty(region) && rect_has_rect(true_region, region);
}

uint64_t snapshot_sign(SDL_Rect region)
{
    if (!painter || !painter->sign)
        return 0;
    SDL_Rect sampling[] = {logical, actual, region};
    return XXH3_64bits_withSeed(sampling, sizeof sampling, painter->sign(pictured_window, part_of(region)));
}

bool snapshot_draw(const SDL_Rect *regions, size_t count)
{
    static SDL_Rect *parts;
    static size_t capacity;
    if (!painter || !count)
        return true;
    RESERVE(parts, capacity, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = part_of(regions[i]);
    if (!painter->paint(pictured_window, parts, count))
        snapshot_forget(pictured_window);
    else if (rect_equals(regions[0], true_region))
        painter = NULL;
    return is_stored;
}

static void sample_row(uint32_t *restrict to, const uint32_t *restrict row, int left, int width)
{
    enum { BLOCK = 8 }; /* a fixed count, which the compiler turns into vector operations */
    int x = 0;
    if (logical.w == actual.w)
        for (; x + BLOCK <= width; x += BLOCK)
            for (int i = 0; i < BLOCK; i++)
                to[x + i] = row[left + x + i] & RGB_MASK;
    for (; x < width; x++)
        to[x] = row[column_of(left + x)] & RGB_MASK;
}

const uint32_t *snapshot_crop(SDL_Rect region)
{
    RESERVE(cropped, cropped_capacity, (size_t)region.w * (size_t)region.h);
    for (int y = 0; y < region.h; y++) {
        int row = row_of(region.y + y);
        sample_row(cropped + (size_t)y * (size_t)region.w, stored_row(is_upwards ? actual.h - 1 - row : row),
                   region.x, region.w);
    }
    return cropped;
}
