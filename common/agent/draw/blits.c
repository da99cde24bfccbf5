/* Drawing on surfaces, and showing a window's surface. */
#include "common/agent/areas.h"
#include "common/agent/draw/own_blits.h"
#include "common/agent/draw/registry.h"
#include "common/agent/draw/skipping.h"
#include "common/agent/draw/snapshot.h"
#include "common/agent/draw/surfaces.h"

#include <stdlib.h>

typedef int Blitter(SDL_Surface *source, SDL_Rect *from, SDL_Surface *target, SDL_Rect *to);

typedef struct WindowSurface {
    Entry entry; /* keyed by the window */
    SDL_Surface *surface;
    bool is_read; /* the game blits from it */
} WindowSurface;

static Registry window_surfaces;
static WindowSurface *shown; /* the one that was last presented */

static Box surface_box(const SDL_Surface *surface)
{
    return box_of_size(surface->w, surface->h);
}

static bool is_skipped(const SDL_Surface *target)
{
    if (!skipping_blits() || !shown || shown->surface != target || shown->is_read)
        return false;
    skipping_note_loss();
    return true;
}

/* Describes how SOURCE blends. PIXELS is room that the stroke points to. */
static Stroke stroke_of_surface(SDL_Surface *source, Sheet *sheet, Pixels *pixels)
{
    SDL_BlendMode mode;
    Uint8 alpha;
    REAL(SDL_GetSurfaceBlendMode)(source, &mode);
    REAL(SDL_GetSurfaceAlphaMod)(source, &alpha);
    *pixels = pixels_of_surface(source);
    Stroke stroke = {sheet, .pixels = pixels, .blend = blend_of_mode(mode), .alpha = (float)alpha / 255};
    if (mode == SDL_BLENDMODE_NONE) {
        pixels->alpha_mask = 0;
        pixels->palette = NULL;
        stroke.blend = pixels->has_key ? BLEND_OVER : BLEND_REPLACE;
        stroke.alpha = 1;
    }
    bool is_bare_text = sheet && !sheet->run && opacity_is_all(&sheet->opacity, false);
    if (is_bare_text || (!pixels->data && pixels_can_be_clear(pixels))) {
        stroke.pixels = NULL;
        stroke.opacity = &(sheet ?: surface_sheet(source))->opacity;
    }
    return stroke;
}

/* A run-length encoded surface has no pixels to look at, so its opacity is read once and kept. */
static void unpack_opacity(SDL_Surface *surface)
{
    Sheet *sheet = surface_find_sheet(surface);
    if (!(surface->flags & SDL_RLEACCEL) || (sheet && sheet->tracks_opacity) ||
        REAL(SDL_LockSurface)(surface) != 0)
        return;
    sheet = sheet ?: surface_sheet(surface);
    Pixels pixels = pixels_of_surface(surface);
    opacity_read(&sheet->opacity, &pixels, 0, 0);
    sheet->tracks_opacity = true;
    REAL(SDL_UnlockSurface)(surface);
}

static Sheet *start_sheet(SDL_Surface *target)
{
    Sheet *sheet = surface_sheet(target);
    Pixels pixels = pixels_of_surface(target);
    if (!sheet->count && target->w > 0 && target->h > 0)
        sheet_wipe(sheet, !pixels.data || pixels_alpha(&pixels, target->w / 2, target->h / 2));
    return sheet;
}

/* Paints the sheets before the pixels change. Returns whether TARGET has any text. */
static bool trace_blit(SDL_Surface *source, Box from, SDL_Surface *target, Box to)
{
    if (shown && shown->surface == source)
        shown->is_read = true;
    Sheet *carried = surface_find_sheet(source), *sheet = surface_find_sheet(target);
    if (carried && carried->count) {
        surface_check(source, carried, from);
        sheet = start_sheet(target);
    } else if (!sheet || !sheet->count) {
        return false;
    }
    surface_check(target, sheet, to);
    unpack_opacity(source);
    Pixels pixels;
    Stroke stroke = stroke_of_surface(source, surface_find_sheet(source), &pixels);
    stroke.from = box_intersection(from, surface_box(source));
    stroke.map = affine_between(from, to);
    stroke.clip = box_of_rect(&target->clip_rect, to);
    if (!box_is_empty(stroke.from))
        sheet_paint(sheet, &stroke);
    if (stroke.pixels && !sheet->tracks_opacity)
        opacity_fill(&sheet->opacity, true);
    return true;
}

void surface_note_blit(SDL_Surface *source, SDL_Surface *target, Box area)
{
    if (trace_blit(source, surface_box(source), target, area))
        surface_check(target, surface_sheet(target), area);
}

static bool start_blit(SDL_Surface *source, Box from, SDL_Surface *target, Box to)
{
    own_blits_settle();
    SHEETS_LOCKED;
    return trace_blit(source, from, target, to);
}

static void finish_draw(SDL_Surface *target, Box area)
{
    SHEETS_LOCKED;
    Sheet *sheet = surface_find_sheet(target);
    if (sheet)
        surface_check(target, sheet, area);
}

/* Leaves in TO what a blit would have drawn, as games use that for their dirty rectangles. */
static int pretend_blit(SDL_Surface *source, Box from, SDL_Surface *target, Box area, SDL_Rect *to)
{
    Affine map = affine_between(from, area);
    Box drawn = affine_bounds(&map, box_intersection(from, surface_box(source)));
    drawn = box_intersection(drawn, box_of_rect(&target->clip_rect, area));
    bool is_drawn = !box_is_empty(drawn) && box_overlaps(from, surface_box(source));
    if (to)
        *to = (SDL_Rect){round_to_int(drawn.left), round_to_int(drawn.top),
                         is_drawn ? round_to_int(box_width(drawn)) : 0,
                         is_drawn ? round_to_int(box_height(drawn)) : 0};
    return 0;
}

static int blit(Blitter *real, bool scales, SDL_Surface *source, SDL_Rect *from, SDL_Surface *target,
                SDL_Rect *to)
{
    if (!source || !target || source->locked || target->locked)
        return real(source, from, target, to);
    Box part = box_of_rect(from, surface_box(source)), area = box_of_rect(to, surface_box(target));
    if (!scales)
        area = box_at(area.left, area.top, box_width(part), box_height(part));
    if (box_is_empty(part) || box_is_empty(area))
        return real(source, from, target, to);
    bool has_text = start_blit(source, part, target, area);
    bool is_unseen =
        is_skipped(target) || (box_has_box(area, surface_box(target)) && skipping_feeds(target->pixels));
    int result = is_unseen ? pretend_blit(source, part, target, area, to) : real(source, from, target, to);
    if (has_text)
        finish_draw(target, area);
    return result;
}

int hook_SDL_UpperBlit(SDL_Surface *source, const SDL_Rect *from, SDL_Surface *target, SDL_Rect *to)
{
    return blit((Blitter *)REAL(SDL_UpperBlit), false, source, (SDL_Rect *)from, target, to);
}

int hook_SDL_LowerBlit(SDL_Surface *source, SDL_Rect *from, SDL_Surface *target, SDL_Rect *to)
{
    return blit(REAL(SDL_LowerBlit), false, source, from, target, to);
}

int hook_SDL_UpperBlitScaled(SDL_Surface *source, const SDL_Rect *from, SDL_Surface *target, SDL_Rect *to)
{
    return blit((Blitter *)REAL(SDL_UpperBlitScaled), true, source, (SDL_Rect *)from, target, to);
}

int hook_SDL_LowerBlitScaled(SDL_Surface *source, SDL_Rect *from, SDL_Surface *target, SDL_Rect *to)
{
    return blit(REAL(SDL_LowerBlitScaled), true, source, from, target, to);
}

static int stretch(Blitter *real, SDL_Surface *source, const SDL_Rect *from, SDL_Surface *target,
                   const SDL_Rect *to)
{
    SDL_Rect area = to ? *to : (SDL_Rect){0};
    return blit(real, true, source, (SDL_Rect *)from, target, to ? &area : NULL);
}

int hook_SDL_SoftStretch(SDL_Surface *source, const SDL_Rect *from, SDL_Surface *target, const SDL_Rect *to)
{
    return stretch((Blitter *)REAL(SDL_SoftStretch), source, from, target, to);
}

int hook_SDL_SoftStretchLinear(SDL_Surface *source, const SDL_Rect *from, SDL_Surface *target,
                               const SDL_Rect *to)
{
    return stretch((Blitter *)REAL(SDL_SoftStretchLinear), source, from, target, to);
}

static bool trace_fill(SDL_Surface *target, Box area)
{
    own_blits_settle();
    SHEETS_LOCKED;
    Sheet *sheet = surface_find_sheet(target);
    if (!sheet || !sheet->count)
        return false;
    Stroke stroke = stroke_of_fill(area, box_of_rect(&target->clip_rect, area), BLEND_REPLACE, 1);
    if (!box_has_box(area, surface_box(target)))
        surface_check(target, sheet, area);
    sheet_paint(sheet, &stroke);
    return sheet->count;
}

int hook_SDL_FillRect(SDL_Surface *target, const SDL_Rect *rect, Uint32 colour)
{
    if (!target)
        return REAL(SDL_FillRect)(target, rect, colour);
    Box area = box_of_rect(rect, surface_box(target));
    bool has_text = trace_fill(target, area);
    int result = is_skipped(target) ? 0 : REAL(SDL_FillRect)(target, rect, colour);
    if (has_text)
        finish_draw(target, area);
    return result;
}

int hook_SDL_FillRects(SDL_Surface *target, const SDL_Rect *rects, int count, Uint32 colour)
{
    if (!target || !rects)
        return REAL(SDL_FillRects)(target, rects, count, colour);
    int result = 0;
    for (int i = 0; i < count && result == 0; i++)
        result = hook_SDL_FillRect(target, &rects[i], colour);
    return result;
}

void surfaces_forget_window(SDL_Window *window)
{
    SHEETS_LOCKED;
    WindowSurface *record = registry_take(&window_surfaces, (uintptr_t)window);
    if (record)
        surface_forget(record->surface);
    if (record == shown)
        shown = NULL;
    free(record);
}

SDL_Surface *hook_SDL_GetWindowSurface(SDL_Window *window)
{
    SDL_Surface *surface = REAL(SDL_GetWindowSurface)(window);
    SHEETS_LOCKED;
    WindowSurface *record = registry_find(&window_surfaces, (uintptr_t)window)
                                ?: registry_add(&window_surfaces, (uintptr_t)window, sizeof *record);
    if (record->surface != surface) { /* SDL has freed the old one */
        surface_forget(record->surface);
        surface_forget(surface);
        record->surface = surface;
    }
    return surface;
}

static bool copy_window_surface(SDL_Window *window, const SDL_Rect *parts, size_t count)
{
    const WindowSurface *record = registry_find(&window_surfaces, (uintptr_t)window);
    bool is_copied = record && record->surface;
    for (size_t i = 0; i < count && is_copied; i++)
        is_copied = snapshot_copy(record->surface, (SDL_Point){0, 0}, parts[i]);
    return is_copied;
}

static void take_snapshot(SDL_Window *window, View view)
{
    static const Painter painter = {.paint = copy_window_surface};
    SHEETS_LOCKED;
    SDL_Rect part = snapshot_begin(window, view, view.width, view.height);
    if (rect_is_empty(part))
        return;
    if (skipping_draws)
        snapshot_leave_to(&painter);
    else
        copy_window_surface(window, &part, 1);
}

static Sheet *take_window_sheet(SDL_Window *window)
{
    own_blits_settle();
    SHEETS_LOCKED;
    shown = registry_find(&window_surfaces, (uintptr_t)window);
    Sheet *sheet = shown && shown->surface ? surface_find_sheet(shown->surface) : NULL;
    if (sheet)
        surface_check(shown->surface, sheet, sheet_box(sheet));
    return sheet;
}

static int present(SDL_Window *window, int result)
{
    if (result != 0)
        return result;
    int width, height;
    REAL(SDL_GetWindowSize)(window, &width, &height);
    const Sheet *sheet = take_window_sheet(window);
    take_snapshot(window, view_of_size(width, height));
    frame_present(window, sheet, view_of_size(width, height), "surface");
    return 0;
}

int hook_SDL_UpdateWindowSurface(SDL_Window *window)
{
    return present(window, REAL(SDL_UpdateWindowSurface)(window));
}

int hook_SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int count)
{
    return present(window, REAL(SDL_UpdateWindowSurfaceRects)(window, rects, count));
}
