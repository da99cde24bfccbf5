#include "player/explore/spots.h"

#include <stdlib.h>

enum { BLOCK = 6, REACH = 2, SPACING = 26, MOST_ICONS = 60, EDGE_CONTRAST = 48, LEAST_EDGES = 24, GRID = 4 };

typedef struct Block {
    int x, y;
    int across, down; /* edges in each direction */
    int score;
} Block;

static int brightness(uint32_t pixel)
{
    return (int)((pixel >> 16 & 0xff) + (pixel >> 8 & 0xff) + (pixel & 0xff));
}

static void count_edges(const Picture *frame, Block *block)
{
    for (int y = block->y; y < block->y + BLOCK; y++) {
        const uint32_t *pixel = frame->pixels + (size_t)y * frame->width + block->x;
        for (const uint32_t *end = pixel + BLOCK; pixel < end; pixel++) {
            block->across += abs(brightness(pixel[1]) - brightness(*pixel)) > EDGE_CONTRAST;
            block->down += abs(brightness(pixel[frame->width]) - brightness(*pixel)) > EDGE_CONTRAST;
        }
    }
}

/* A panel's border has edges in one direction, and an icon in both. */
static int score_around(const Block *blocks, int columns, int rows, int index)
{
    int across = 0, down = 0, column = index % columns, row = index / columns;
    for (int y = MAX(row - REACH, 0); y <= MIN(row + REACH, rows - 1); y++) {
        for (int x = MAX(column - REACH, 0); x <= MIN(column + REACH, columns - 1); x++) {
            int closeness = 2 * REACH + 1 - abs(x - column) - abs(y - row);
            across += blocks[y * columns + x].across * closeness;
            down += blocks[y * columns + x].down * closeness;
        }
    }
    return MIN(across, down);
}

static int highest_first(const void *left, const void *right)
{
    const Block *a = left, *b = right;
    return b->score - a->score ?: a->y - b->y ?: a->x - b->x;
}

static void add_if_apart(GArray *spots, int x, int y)
{
    for (guint i = 0; i < spots->len; i++) {
        Place other = g_array_index(spots, Place, i);
        if (abs(other.x - x) < SPACING && abs(other.y - y) < SPACING)
            return;
    }
    g_array_append_val(spots, ((Place){x, y, 1, 1}));
}

static void add_icons(GArray *spots, const Picture *frame)
{
    int columns = (frame->width - 1) / BLOCK, rows = (frame->height - 1) / BLOCK, count = columns * rows;
    g_autofree Block *blocks = g_new(Block, count + 1);
    for (int i = 0; i < count; i++) {
        blocks[i] = (Block){i % columns * BLOCK, i / columns * BLOCK};
        count_edges(frame, &blocks[i]);
    }
    for (int i = 0; i < count; i++)
        blocks[i].score = score_around(blocks, columns, rows, i);
    qsort(blocks, (size_t)count, sizeof *blocks, highest_first);
    for (int i = 0; i < count && blocks[i].score >= LEAST_EDGES && spots->len < MOST_ICONS; i++)
        add_if_apart(spots, blocks[i].x + BLOCK / 2, blocks[i].y + BLOCK / 2);
}

GArray *spots_find(const Picture *frame, Place window)
{
    GArray *spots = g_array_new(false, false, sizeof(Place));
    if (frame)
        add_icons(spots, frame);
    for (int i = 0; i < GRID * GRID; i++)
        add_if_apart(spots, (2 * (i % GRID) + 1) * window.w / (2 * GRID),
                     (2 * (i / GRID) + 1) * window.h / (2 * GRID));
    return spots;
}
