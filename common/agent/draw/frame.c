#include "common/agent/draw/frame.h"

#include "common/agent/areas.h"
#include "common/agent/draw/skipping.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/draw/text.h"
#include "common/agent/link.h"
#include "common/agent/tree.h"
#include "common/pixel_hash.h"

#include <stdio.h>

enum { RGB_MASK = 0xffffff };

typedef struct Image {
    uint32_t *pixels;
    size_t capacity;
    int width, height;
} Image;

static Image raw;     /* as the window has it */
static Image picture; /* at logical size */
static Image part;
static bool has_picture;
static SDL_Window *pictured_window;
static void (*read_picture)(SDL_Window *window);

static WireRect *watches;
static size_t watch_count, watch_capacity;
static bool watches_cells;
static bool must_draw;
static bool hashes_are_due;

static uint32_t *image_resize(Image *image, int width, int height)
{
    RESERVE(image->pixels, image->capacity, (size_t)width * (size_t)height + 1);
    image->width = width;
    image->height = height;
    return image->pixels;
}

static uint32_t *image_row(const Image *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width;
}

bool frame_is_wanted(SDL_Window *window)
{
    if (windows_number(window) != 0)
        return false;
    pictured_window = window;
    has_picture = false;
    read_picture = NULL;
    hashes_are_due = true;
    return skipping_frame_is_true();
}

uint32_t *frame_buffer(int width, int height)
{
    return image_resize(&raw, width, height);
}

/* The pixel at the centre of logical pixel INDEX. */
static int nearest(int index, int logical_size, int size)
{
    return (int)((2 * (int64_t)index + 1) * size / (2 * (int64_t)logical_size));
}

static void copy_row(uint32_t *restrict to, int width, const uint32_t *restrict from, int from_width)
{
    enum { BLOCK = 8 }; /* a fixed count, which the compiler turns into vector operations */
    int x = 0;
    if (width == from_width)
        for (; x + BLOCK <= width; x += BLOCK)
            for (int i = 0; i < BLOCK; i++)
                to[x + i] = from[x + i] & RGB_MASK;
    uint64_t step = ((uint64_t)from_width << 32) / (uint64_t)width;
    for (; x < width; x++)
        to[x] = from[((uint64_t)x * step + step / 2) >> 32] & RGB_MASK;
}

void frame_store(int logical_width, int logical_height, bool is_bottom_up)
{
    if (raw.width <= 0 || raw.height <= 0 || logical_width <= 0 || logical_height <= 0 ||
        (int64_t)logical_width * logical_height >= WIRE_MAX_MESSAGE / 4)
        return;
    image_resize(&picture, logical_width, logical_height);
    for (int y = 0; y < logical_height; y++) {
        int row = nearest(y, logical_height, raw.height);
        copy_row(image_row(&picture, y), logical_width,
                 image_row(&raw, is_bottom_up ? raw.height - 1 - row : row), raw.width);
    }
    has_picture = true;
}

void frame_store_surface(SDL_Surface *surface, SDL_Rect area, View view)
{
    Pixels all = pixels_of_surface(surface);
    if (all.data && area.x + area.w <= all.width && area.y + area.h <= all.height &&
        REAL(SDL_ConvertPixels)(area.w, area.h, surface->format->format, pixels_address(&all, area.x, area.y),
                                all.pitch, SDL_PIXELFORMAT_RGB888, frame_buffer(area.w, area.h),
                                area.w * 4) == 0)
        frame_store(view.width, view.height, false);
}

void frame_store_later(void (*read_later)(SDL_Window *window))
{
    read_picture = read_later;
}

void frame_present(SDL_Window *window, const Sheet *screen, View view, const char *method)
{
    static const char *last_method;
    if (method != last_method)
        agent_fact("draws", "%s", last_method = method);
    text_show(window, screen, view);
    skipping_end_frame();
    clock_on_present();
}

static bool picture_has(WireRect region)
{
    return has_picture && region.x >= 0 && region.y >= 0 && region.w > 0 && region.h > 0 &&
           region.w <= picture.width - region.x && region.h <= picture.height - region.y;
}

static const uint32_t *crop(WireRect region)
{
    if (region.w == picture.width)
        return image_row(&picture, region.y);
    image_resize(&part, region.w, region.h);
    for (int y = 0; y < region.h; y++)
        memcpy(image_row(&part, y), image_row(&picture, region.y + y) + region.x,
               sizeof(uint32_t) * (size_t)region.w);
    return part.pixels;
}

static void fetch_picture(void)
{
    if (read_picture)
        read_picture(pictured_window);
    read_picture = NULL;
}

static void publish_hash(const char *path, WireRect region)
{
    if (picture_has(region))
        tree_set_int(SOURCE_PICTURES, tree_child(TREE_ROOT, path, strlen(path)),
                     pixel_hash(crop(region), region.w, region.h));
}

static void publish_cell(int column, int row)
{
    char path[32];
    snprintf(path, sizeof path, PATH_CELL "%d,%d", column, row);
    int left = column * picture.width / CELL_COLUMNS, right = (column + 1) * picture.width / CELL_COLUMNS;
    int top = row * picture.height / CELL_ROWS, bottom = (row + 1) * picture.height / CELL_ROWS;
    publish_hash(path, (WireRect){left, top, right - left, bottom - top});
}

static void publish_hashes(void)
{
    if (watch_count || watches_cells)
        fetch_picture();
    for (size_t i = 0; i < watch_count; i++) {
        char path[64];
        WireRect region = watches[i];
        snprintf(path, sizeof path, PATH_PICTURE "%d,%d,%d,%d", region.x, region.y, region.w, region.h);
        publish_hash(path, region);
    }
    for (int cell = 0; watches_cells && cell < CELL_COLUMNS * CELL_ROWS; cell++)
        publish_cell(cell % CELL_COLUMNS, cell / CELL_COLUMNS);
    tree_sweep(SOURCE_PICTURES);
}

void draw_publish(void)
{
    static bool was_watching;
    bool is_watching = watch_count || watches_cells;
    skipping_end_tick();
    text_publish();
    if (hashes_are_due && (is_watching || was_watching))
        publish_hashes();
    hashes_are_due = false;
    was_watching = is_watching;
}

static void send_pixels(WireRect region)
{
    fetch_picture();
    if (region.w <= 0 || region.h <= 0)
        region = (WireRect){0, 0, picture.width, picture.height};
    if (picture_has(region))
        link_send(WIRE_PIXELS, &region, sizeof region, crop(region),
                  sizeof(uint32_t) * (size_t)region.w * (size_t)region.h);
    else
        link_send(WIRE_PIXELS, &(WireRect){0}, sizeof region, NULL, 0);
}

static void watch(WireRect region)
{
    if (region.w <= 0 || region.h <= 0) {
        watch_count = 0;
        return;
    }
    for (size_t i = 0; i < watch_count; i++)
        if (memcmp(&watches[i], &region, sizeof region) == 0)
            return;
    RESERVE(watches, watch_capacity, watch_count + 1);
    watches[watch_count++] = region;
}

void draw_obey(WireType type, const void *payload)
{
    if (type == WIRE_GET_PIXELS) {
        send_pixels(*(const WireRect *)payload);
        return;
    }
    if (type == WIRE_WATCH_LAYOUT) {
        text_watch_layout();
        return;
    }
    if (type == WIRE_DRAW)
        must_draw = *(const uint32_t *)payload;
    else if (type == WIRE_WATCH_CELLS)
        watches_cells = *(const uint32_t *)payload;
    else
        watch(*(const WireRect *)payload);
    hashes_are_due = true;
    skipping_set_watched(must_draw || watches_cells || watch_count);
}

void draw_forget_window(SDL_Window *window)
{
    text_forget(window);
    surfaces_forget_window(window);
    if (window == pictured_window) {
        has_picture = false;
        read_picture = NULL;
        hashes_are_due = true;
    }
}
