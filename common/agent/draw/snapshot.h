/* The picture of the first window's last frame, stored or still to be drawn. Game process only, with
 * SHEETS_LOCKED. A region is in logical coordinates, and a part in the pixels of the view. */
#pragma once
#include "common/agent/draw/frame.h"
#include "common/agent/draw/rect.h"

/* What can draw a frame later. */
typedef struct Painter {
    /* A hash of all that goes into PART. May be NULL. */
    uint64_t (*sign)(SDL_Window *window, SDL_Rect part);
    /* Draws PARTS, and passes them to snapshot_copy(). Returns false if it cannot. */
    bool (*paint)(SDL_Window *window, const SDL_Rect *parts, size_t count);
} Painter;

/* WINDOW is about to present a frame of WIDTH by HEIGHT pixels. Returns the part that is to be stored, by one
 * of the next three; it is empty for other windows, and after skipped draws. */
SDL_Rect snapshot_begin(SDL_Window *window, View view, int width, int height);

/* Stores PART from SURFACE, in which the view starts at CORNER. Returns whether it could. */
bool snapshot_copy(SDL_Surface *surface, SDL_Point corner, SDL_Rect part);

/* Returns room for the whole frame's XRGB8888 rows, the lowest first. */
uint32_t *snapshot_rows_upwards(void);

void snapshot_leave_to(const Painter *painter);

/* What would draw WINDOW's frame is about to be lost, so it is stored now. */
void snapshot_keep(SDL_Window *window);
void snapshot_forget(SDL_Window *window);

/* Whether the picture may have changed since the last call. */
bool snapshot_take_news(void);

/* All of the frame; empty if there is none. */
SDL_Rect snapshot_bounds(void);
bool snapshot_has(SDL_Rect region);

/* The rest take only regions that it has. */

/* Equal results mean equal pixels, but for 0. */
uint64_t snapshot_sign(SDL_Rect region);

/* Readies REGIONS for snapshot_crop(). Returns false if they cannot be drawn. */
bool snapshot_draw(const SDL_Rect *regions, size_t count);

/* REGION's XRGB8888 rows, with X zero. They last until the next call. */
const uint32_t *snapshot_crop(SDL_Rect region);
