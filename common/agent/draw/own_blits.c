#include "common/agent/draw/own_blits.h"

#include "common/agent/draw/lock.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/tick.h"

#include <stdlib.h>

enum { MOST_PROBES = 96, FEWEST_PROBES = 6, SOLID_ALPHA = 240, COLOUR_SLACK = 16, HINT_COUNT = 256 };

/* Pixels of a source that must be in the target, and clear ones beside them that mostly must not. */
typedef struct Stamp {
    struct {
        SDL_Point at;
        uint32_t colour;
        int to_clear; /* how far down a clear pixel is, or 0 */
    } probes[MOST_PROBES];
    int count;
} Stamp;

/* Where a text was found before. Most stay in place, which saves the search. */
typedef struct Hint {
    const SDL_Surface *surface;
    uint64_t hash, tick;
    SDL_Point at;
} Hint;

static SDL_Surface *asked;
static SDL_Surface *source;
static SDL_Surface *_Atomic target;
static Hint hints[HINT_COUNT];
static size_t next_hint;

static int find_clear(const Pixels *pixels, int x, int y)
{
    if (y >= 2 && pixels_alpha(pixels, x, y - 2) == 0)
        return -2;
    return y + 2 < pixels->height && pixels_alpha(pixels, x, y + 2) == 0 ? 2 : 0;
}

static void add_probe(Stamp *stamp, const Pixels *pixels, int x, int top, int bottom)
{
    for (int i = 0; i < bottom - top; i++) {
        int y = top + (i + x) % (bottom - top);
        if (pixels_alpha(pixels, x, y) >= SOLID_ALPHA) {
            stamp->probes[stamp->count].at = (SDL_Point){x, y};
            stamp->probes[stamp->count].colour = pixels_value(pixels, x, y);
            stamp->probes[stamp->count++].to_clear = find_clear(pixels, x, y);
            return;
        }
    }
}

static void cut_stamp(Stamp *stamp, const Pixels *pixels, Box area)
{
    area = box_intersection(area, box_of_size(pixels->width, pixels->height));
    int step = (int)box_width(area) / MOST_PROBES + 1;
    stamp->count = 0;
    for (int x = (int)area.left; x < (int)area.right && stamp->count < MOST_PROBES; x += step)
        add_probe(stamp, pixels, x, (int)area.top, (int)area.bottom);
}

static inline bool has_colour(const Pixels *pixels, int x, int y, uint32_t colour)
{
    uint32_t value = pixels_value(pixels, x, y);
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(value >> shift & 0xff) - (int)(colour >> shift & 0xff)) > COLOUR_SLACK)
            return false;
    return true;
}

static inline bool is_stamped(const Pixels *pixels, const Stamp *stamp, SDL_Point at)
{
    int edges = 0, contrasts = 0;
    for (int i = 0; i < stamp->count; i++) {
        int x = at.x + stamp->probes[i].at.x, y = at.y + stamp->probes[i].at.y;
        if (!has_colour(pixels, x, y, stamp->probes[i].colour))
            return false;
        if (stamp->probes[i].to_clear) {
            edges++;
            contrasts += !has_colour(pixels, x, y + stamp->probes[i].to_clear, stamp->probes[i].colour);
        }
    }
    return contrasts * 2 > edges;
}

static bool is_taken(uint64_t hash, SDL_Point at)
{
    for (const Hint *hint = hints; hint < hints + HINT_COUNT; hint++)
        if (hint->hash == hash && hint->tick == tick_count() &&
            abs(hint->at.x - at.x) + abs(hint->at.y - at.y) <= 1)
            return true;
    return false;
}

/* LAST is the furthest position at which the source fits. */
static Hint *search(const Pixels *pixels, const Stamp *stamp, uint64_t hash, SDL_Point last)
{
    for (Hint *hint = hints; hint < hints + HINT_COUNT; hint++)
        if (hint->hash == hash && hint->tick != tick_count() && hint->at.x <= last.x &&
            hint->at.y <= last.y && is_stamped(pixels, stamp, hint->at))
            return hint;
    for (SDL_Point at = {0, 0}; at.y <= last.y; at.y++)
        for (at.x = 0; at.x <= last.x; at.x++)
            if (is_stamped(pixels, stamp, at) && !is_taken(hash, at)) {
                Hint *hint = &hints[next_hint++ % HINT_COUNT];
                *hint = (Hint){.hash = hash, .at = at};
                return hint;
            }
    return NULL;
}

static bool locate(SDL_Surface *from, SDL_Surface *onto, SDL_Point *at)
{
    const Sheet *sheet = surface_find_sheet(from);
    Pixels ink = pixels_of_surface(from), ground = pixels_of_surface(onto);
    if (!sheet || !sheet->count || !ink.data || !ground.data || ink.bytes != 4 || ground.bytes != 4)
        return false;
    const Mark *mark = &sheet->marks[sheet->count - 1];
    Stamp stamp;
    cut_stamp(&stamp, &ink, mark->bounds);
    if (stamp.count < FEWEST_PROBES)
        return false;
    /* Equal texts on different surfaces are not rivals. */
    uint64_t hash = mark->phrase->hash ^ (uintptr_t)onto ^ stamp.probes[0].colour;
    Hint *hint = search(&ground, &stamp, hash, (SDL_Point){onto->w - from->w, onto->h - from->h});
    if (hint) {
        hint->surface = onto;
        hint->tick = tick_count();
        *at = hint->at;
    }
    return hint;
}

void own_blits_settle(void)
{
    if (!atomic_load_explicit(&target, memory_order_relaxed))
        return;
    SHEETS_LOCKED;
    SDL_Surface *onto = atomic_exchange(&target, NULL);
    SDL_Point at;
    if (onto && locate(source, onto, &at))
        surface_note_blit(source, onto, box_at((float)at.x, (float)at.y, (float)source->w, (float)source->h));
}

void own_blits_forget(const SDL_Surface *surface)
{
    for (size_t i = 0; i < SDL_min(next_hint, HINT_COUNT); i++)
        if (hints[i].surface == surface)
            hints[i] = (Hint){0};
    if (surface == asked)
        asked = NULL;
    if (target && (surface == source || surface == target))
        target = NULL;
}

int hook_SDL_GetSurfaceBlendMode(SDL_Surface *surface, SDL_BlendMode *mode)
{
    own_blits_settle();
    SHEETS_LOCKED;
    const Sheet *sheet = surface_find_sheet(surface);
    if (asked && asked != surface) {
        source = asked;
        target = surface;
        asked = NULL;
    } else {
        asked = sheet && sheet->count && surface->format->Amask ? surface : NULL;
    }
    return REAL(SDL_GetSurfaceBlendMode)(surface, mode);
}
