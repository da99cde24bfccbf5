#include "common/agent/draw/frame.h"

#include "common/agent/areas.h"
#include "common/agent/draw/renderer.h"
#include "common/agent/draw/snapshot.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/draw/text.h"
#include "common/agent/link.h"
#include "common/agent/tree.h"
#include "common/pixel_hash.h"

#include <stdio.h>

enum { CELL_COUNT = CELL_COLUMNS * CELL_ROWS, MEMO_COUNT = 1 << 14 };

/* A region whose hash is published. */
typedef struct Watch {
    SDL_Rect region;
    char path[64];
    uint64_t signature;
    int64_t hash;
    bool is_known; /* the hash, without drawing */
} Watch;

/* The hash of a region that was drawn before from the same things, as in an animation that loops. */
typedef struct Memo {
    uint64_t signature;
    int64_t hash;
} Memo;

static Memo memos[MEMO_COUNT];
static Watch *watches;
static size_t watch_count, watch_capacity;
static Watch cells[CELL_COUNT];
static bool watches_cells;
static bool must_draw;
static SDL_Rect drawn_region;
static bool has_new_watches;

void frame_present(SDL_Window *window, const Sheet *screen, View view, const char *method)
{
    static const char *last_method;
    if (method != last_method)
        agent_fact("draws", "%s", last_method = method);
    text_show(window, screen, view);
    skipping_end_frame();
    clock_on_present();
}

static void lay_out_cells(void)
{
    SDL_Rect all = snapshot_bounds();
    for (int i = 0; i < CELL_COUNT; i++) {
        int column = i % CELL_COLUMNS, row = i / CELL_COLUMNS;
        cells[i].region = rect_between(column * all.w / CELL_COLUMNS, row * all.h / CELL_ROWS,
                                       (column + 1) * all.w / CELL_COLUMNS, (row + 1) * all.h / CELL_ROWS);
        if (!cells[i].path[0])
            snprintf(cells[i].path, sizeof cells[i].path, PATH_CELL "%d,%d", column, row);
    }
}

static void draw_unknown(Watch *all, size_t count)
{
    static SDL_Rect *regions;
    static size_t capacity;
    RESERVE(regions, capacity, count);
    size_t unknown_count = 0;
    for (Watch *watch = all; watch < all + count; watch++) {
        if (!snapshot_has(watch->region))
            continue;
        watch->signature = snapshot_sign(watch->region);
        const Memo *memo = &memos[watch->signature % MEMO_COUNT];
        watch->hash = memo->hash;
        watch->is_known = watch->signature && memo->signature == watch->signature;
        if (!watch->is_known)
            regions[unknown_count++] = watch->region;
    }
    snapshot_draw(regions, unknown_count);
}

static void publish_hashes(Watch *all, size_t count)
{
    draw_unknown(all, count);
    for (Watch *watch = all; watch < all + count; watch++) {
        if (!snapshot_has(watch->region))
            continue;
        if (!watch->is_known)
            watch->hash = pixel_hash(snapshot_crop(watch->region), watch->region.w, watch->region.h);
        memos[watch->signature % MEMO_COUNT] = (Memo){watch->signature, watch->hash};
        tree_set_int(SOURCE_PICTURES, tree_child(TREE_ROOT, watch->path, strlen(watch->path)), watch->hash);
    }
}

static void publish_pictures(void)
{
    SHEETS_LOCKED;
    if (!snapshot_take_news() && !has_new_watches)
        return;
    if (watches_cells) {
        lay_out_cells();
        publish_hashes(cells, CELL_COUNT);
    }
    if (watch_count)
        publish_hashes(watches, watch_count);
    tree_sweep(SOURCE_PICTURES);
}

void draw_publish(void)
{
    skipping_end_tick();
    text_publish();
    if (watch_count || watches_cells || has_new_watches)
        publish_pictures();
    has_new_watches = false;
}

static void send_pixels(SDL_Rect region)
{
    SHEETS_LOCKED;
    if (rect_is_empty(region))
        region = snapshot_bounds();
    if (snapshot_has(region) && snapshot_draw(&region, 1))
        link_send(WIRE_PIXELS, &(WireRect){region.x, region.y, region.w, region.h}, sizeof(WireRect),
                  snapshot_crop(region), sizeof(uint32_t) * (size_t)region.w * (size_t)region.h);
    else
        link_send(WIRE_PIXELS, &(WireRect){0}, sizeof(WireRect), NULL, 0);
}

static void add_watch(SDL_Rect region)
{
    for (size_t i = 0; i < watch_count; i++)
        if (rect_equals(watches[i].region, region))
            return;
    RESERVE(watches, watch_capacity, watch_count + 1);
    Watch *watch = &watches[watch_count++];
    *watch = (Watch){region};
    snprintf(watch->path, sizeof watch->path, PATH_PICTURE "%d,%d,%d,%d", region.x, region.y, region.w,
             region.h);
}

static SDL_Rect wanted_region(void)
{
    SDL_Rect region = must_draw || watches_cells ? RECT_OF_ALL : rect_intersection(drawn_region, RECT_OF_ALL);
    for (size_t i = 0; i < watch_count; i++)
        region = rect_union(region, rect_intersection(watches[i].region, RECT_OF_ALL));
    return region;
}

static SDL_Rect rect_of_wire(const WireRect *rect)
{
    return (SDL_Rect){rect->x, rect->y, rect->w, rect->h};
}

void draw_obey(WireType type, const void *payload)
{
    if (type == WIRE_GET_PIXELS) {
        send_pixels(rect_of_wire(payload));
        return;
    }
    if (type == WIRE_WATCH_LAYOUT) {
        text_watch_layout();
        return;
    }
    if (type == WIRE_DRAW)
        must_draw = *(const uint32_t *)payload;
    else if (type == WIRE_DRAW_REGION)
        drawn_region = rect_of_wire(payload);
    else if (type == WIRE_WATCH_CELLS)
        watches_cells = *(const uint32_t *)payload;
    else if (rect_is_empty(rect_of_wire(payload)))
        watch_count = 0;
    else
        add_watch(rect_of_wire(payload));
    has_new_watches = true;
    skipping_set_wanted(wanted_region());
}

void draw_before_resize(SDL_Window *window)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(REAL(SDL_GetRenderer)(window));
    if (renderer) {
        deferred_catch_up(renderer);
        renderer->knows_framing = false;
    }
    snapshot_keep(window);
}

void draw_forget_window(SDL_Window *window)
{
    text_forget(window);
    surfaces_forget_window(window);
    SHEETS_LOCKED;
    renderers_forget_window(window);
    snapshot_forget(window);
}
