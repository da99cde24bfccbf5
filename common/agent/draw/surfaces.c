#include "common/agent/draw/surfaces.h"

#include "common/agent/draw/own_blits.h"
#include "common/agent/draw/registry.h"
#include "common/agent/hooks.h"

#include <stdlib.h>

enum {
    RECENT_COUNT = 4,
    PRINTED_ROWS = 6,
    MOST_SPOILT_COLUMNS = MARK_COLUMNS / 4, /* a caret or a pointer may spoil a few */
};

typedef struct Surface {
    Entry entry;
    Sheet sheet;
    Pixels pixels;          /* as last seen: the surface itself may be gone, if SDL freed it */
    SDL_Surface *successor; /* the last blank one made while this was the newest with text */
} Surface;

static Registry surfaces;
static SDL_Surface *newest_blank;

/* The last ones that got text, newest first: the likely sources of pixels that the game copied itself. */
static Surface *recent[RECENT_COUNT];

static void remove_recent(const Surface *record)
{
    size_t kept = 0;
    for (size_t i = 0; i < RECENT_COUNT; i++) {
        Surface *other = recent[i];
        recent[i] = NULL;
        if (other != record)
            recent[kept++] = other;
    }
}

void surface_forget(SDL_Surface *surface)
{
    own_blits_forget(surface);
    if (surface == newest_blank)
        newest_blank = NULL;
    Surface *record = registry_take(&surfaces, (uintptr_t)surface);
    if (!record)
        return;
    remove_recent(record);
    sheet_reset(&record->sheet, 0, 0);
    free(record);
}

Sheet *surface_find_sheet(SDL_Surface *surface)
{
    Surface *record = registry_find(&surfaces, (uintptr_t)surface);
    if (!record)
        return NULL;
    if (record->sheet.width != surface->w || record->sheet.height != surface->h)
        sheet_reset(&record->sheet, surface->w, surface->h);
    return &record->sheet;
}

Sheet *surface_sheet(SDL_Surface *surface)
{
    Surface *record = registry_find(&surfaces, (uintptr_t)surface)
                          ?: registry_add(&surfaces, (uintptr_t)surface, sizeof *record);
    record->pixels = pixels_of_surface(surface);
    if (recent[0] != record) {
        remove_recent(record);
        memmove(recent + 1, recent, sizeof recent - sizeof(Surface *));
        recent[0] = record;
    }
    return surface_find_sheet(surface);
}

static void take_prints(const Pixels *pixels, Box box, uint8_t prints[MARK_COLUMNS])
{
    int left = round_to_int(box.left), width = round_to_int(box.right) - left;
    uint32_t digests[MARK_COLUMNS] = {0};
    for (int row = 1; row <= PRINTED_ROWS; row++) {
        int y = (int)(box.top + box_height(box) * (float)row / (PRINTED_ROWS + 1));
        for (int column = 0, x = 0; column < MARK_COLUMNS; column++)
            for (; x < (column + 1) * width / MARK_COLUMNS; x++)
                digests[column] = digests[column] * 33 + pixels_value(pixels, left + x, y);
    }
    for (int column = 0; column < MARK_COLUMNS; column++)
        prints[column] = (uint8_t)(digests[column] * 0x9e3779b1U >> 24);
}

static void check_mark(const Pixels *pixels, Mark *mark)
{
    Box box = box_intersection(mark->bounds, box_of_size(pixels->width, pixels->height));
    if (box_is_empty(box))
        return;
    uint8_t prints[MARK_COLUMNS];
    take_prints(pixels, box, prints);
    int spoilt = 0;
    for (int column = 0; mark->has_prints && column < MARK_COLUMNS; column++)
        spoilt += prints[column] != mark->prints[column];
    if (spoilt > MOST_SPOILT_COLUMNS)
        mark->visible = 0;
    if (!mark->has_prints)
        memcpy(mark->prints, prints, sizeof prints);
    mark->has_prints = true;
}

void surface_check(SDL_Surface *surface, Sheet *sheet, Box area)
{
    /* Games recolour bare text in place, and it stays the same text. */
    if (!sheet->count || !sheet->run)
        return;
    Pixels pixels = pixels_of_surface(surface);
    if (!pixels.data)
        return;
    for (size_t i = 0; i < sheet->count; i++)
        if (box_overlaps(sheet->marks[i].bounds, area))
            check_mark(&pixels, &sheet->marks[i]);
    sheet_prune(sheet);
}

/* Whose memory some pixels are, and where they start in it. */
typedef struct Search {
    const Pixels *pixels;
    Surface *owner;
    Affine map;
} Search;

static SDL_Surface *surface_of(const Surface *record)
{
    return (SDL_Surface *)record->entry.key; // NOLINT(performance-no-int-to-ptr)
}

static void try_as_owner(void *record, void *context)
{
    Surface *surface = record;
    Search *search = context;
    const Pixels *own = &surface->pixels;
    uintptr_t offset = (uintptr_t)search->pixels->data - (uintptr_t)own->data;
    if (search->owner || !own->data || !surface->sheet.count ||
        offset >= (size_t)own->height * (size_t)own->pitch)
        return;
    size_t x = offset % (size_t)own->pitch / (size_t)own->bytes, y = offset / (size_t)own->pitch;
    search->owner = surface;
    search->map = affine_shift(-(float)x, -(float)y);
}

static Search find_source(const Pixels *pixels)
{
    Search search = {pixels};
    if (!pixels->data)
        return search;
    for (size_t i = 0; i < RECENT_COUNT && recent[i]; i++)
        try_as_owner(recent[i], &search);
    if (!search.owner)
        registry_each(&surfaces, try_as_owner, &search);
    for (size_t i = 0; i < RECENT_COUNT && recent[i] && !search.owner; i++) {
        Pixels original = pixels_of_surface(surface_of(recent[i]));
        if (recent[i]->sheet.count && pixels_find_copy(&original, pixels, &search.map))
            search.owner = recent[i];
    }
    return search;
}

static void upload(Sheet *sheet, const Pixels *pixels, int x, int y, const Sheet *source, Affine map)
{
    Box area = box_at((float)x, (float)y, (float)pixels->width, (float)pixels->height);
    bool tracks_opacity = sheet->tracks_opacity, is_bare_text = source && source->count && !source->run;
    sheet->tracks_opacity = false;
    if (box_has_box(area, sheet_box(sheet)))
        sheet_wipe(sheet, false);
    else
        sheet_paint(sheet, &(Stroke){.from = area, .map = AFFINE_IDENTITY, .clip = area, .source = NULL});
    if (source) {
        sheet->run -= is_bare_text && sheet->run;
        map = affine_then(map, affine_shift((float)x, (float)y));
        sheet_paint(sheet, &(Stroke){source, .from = sheet_box(source), map, area, .alpha = 1});
    }
    sheet->tracks_opacity = tracks_opacity;
    /* Letters hide nothing, and it is common to render them anew for each frame. */
    if (!(is_bare_text && opacity_is_all(&source->opacity, false)))
        opacity_read(&sheet->opacity, pixels, x, y);
}

void surfaces_upload(Sheet *sheet, const Pixels *pixels, int x, int y)
{
    Search search = find_source(pixels);
    Sheet *source = search.owner ? &search.owner->sheet : NULL;
    if (source) {
        Affine back = affine_inverse(search.map);
        surface_check(surface_of(search.owner), source,
                      affine_bounds(&back, box_of_size(pixels->width, pixels->height)));
    }
    upload(sheet, pixels, x, y, source, search.map);
}

void surface_upload(Sheet *sheet, SDL_Surface *surface)
{
    Sheet *source = surface_find_sheet(surface);
    if (source)
        surface_check(surface, source, sheet_box(source));
    bool is_packed = surface->flags & SDL_RLEACCEL && REAL(SDL_LockSurface)(surface) == 0;
    Pixels pixels = pixels_of_surface(surface);
    upload(sheet, &pixels, 0, 0, source, AFFINE_IDENTITY);
    if (is_packed)
        REAL(SDL_UnlockSurface)(surface);
}

static SDL_Surface *note_copy(SDL_Surface *copy, SDL_Surface *original)
{
    if (!copy)
        return NULL;
    own_blits_settle();
    SHEETS_LOCKED;
    Sheet *source = surface_find_sheet(original);
    surface_forget(copy);
    if (source && source->count) {
        surface_check(original, source, sheet_box(source));
        Sheet *sheet = surface_sheet(copy);
        Box all = sheet_box(source);
        sheet_paint(sheet, &(Stroke){source, .from = all, AFFINE_IDENTITY, all, .alpha = 1});
        bool has_ground =
            !opacity_is_all(&source->opacity, false) || !pixels_can_be_clear(&recent[0]->pixels);
        opacity_fill(&sheet->opacity, has_ground);
    }
    return copy;
}

SDL_Surface *hook_SDL_ConvertSurface(SDL_Surface *surface, const SDL_PixelFormat *format, Uint32 flags)
{
    return note_copy(REAL(SDL_ConvertSurface)(surface, format, flags), surface);
}

SDL_Surface *hook_SDL_ConvertSurfaceFormat(SDL_Surface *surface, Uint32 format, Uint32 flags)
{
    return note_copy(REAL(SDL_ConvertSurfaceFormat)(surface, format, flags), surface);
}

SDL_Surface *hook_SDL_DuplicateSurface(SDL_Surface *surface)
{
    return note_copy(REAL(SDL_DuplicateSurface)(surface), surface);
}

static SDL_Surface *note_blank(SDL_Surface *surface)
{
    SHEETS_LOCKED;
    surface_forget(surface);
    if (recent[0] && !recent[0]->sheet.run)
        recent[0]->successor = newest_blank = surface;
    return surface;
}

SDL_Surface *hook_SDL_CreateRGBSurface(Uint32 flags, int width, int height, int depth, Uint32 red,
                                       Uint32 green, Uint32 blue, Uint32 alpha)
{
    return note_blank(REAL(SDL_CreateRGBSurface)(flags, width, height, depth, red, green, blue, alpha));
}

SDL_Surface *hook_SDL_CreateRGBSurfaceWithFormat(Uint32 flags, int width, int height, int depth,
                                                 Uint32 format)
{
    return note_blank(REAL(SDL_CreateRGBSurfaceWithFormat)(flags, width, height, depth, format));
}

/* Games scale text with code of their own: they make a surface, fill it, and free the text. */
static void bequeath(SDL_Surface *surface)
{
    Surface *record = registry_find(&surfaces, (uintptr_t)surface);
    if (!record || !record->successor || record->successor != newest_blank || !record->sheet.count ||
        surface_find_sheet(newest_blank))
        return;
    Pixels original = pixels_of_surface(surface), copy = pixels_of_surface(newest_blank);
    Stroke stroke = {&record->sheet, .from = sheet_box(&record->sheet),
                     .clip = box_of_size(copy.width, copy.height), .alpha = 1};
    if (pixels_find_likeness(&original, &copy, &stroke.map))
        sheet_paint(surface_sheet(newest_blank), &stroke);
}

void hook_SDL_FreeSurface(SDL_Surface *surface)
{
    own_blits_settle();
    if (surface && surface->refcount <= 1 && !(surface->flags & SDL_DONTFREE)) {
        SHEETS_LOCKED;
        bequeath(surface);
        surface_forget(surface);
    }
    REAL(SDL_FreeSurface)(surface);
}
