/* Making renderers, and presenting their frames. */
#include "common/agent/draw/renderer.h"

#include "common/agent/draw/snapshot.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/hooks.h"

#include <stdlib.h>

static Registry renderers;

Renderer *renderer_find(SDL_Renderer *handle)
{
    return registry_find(&renderers, (uintptr_t)handle);
}

static Viewport viewport_of(const Framing *framing)
{
    SDL_Rect area = framing->viewport;
    SDL_FPoint scale = framing->scale;
    Viewport viewport = {{{(float)area.x * scale.x, (float)area.y * scale.y}, {scale.x, 0}, {0, scale.y}},
                         box_of_size(area.w, area.h)};
    Box open = box_intersection(viewport.all,
                                box_of_rect(framing->is_clipped ? &framing->clip : NULL, viewport.all));
    viewport.clip = box_is_empty(open) ? (Box){0} : affine_bounds(&viewport.map, open);
    return viewport;
}

void renderer_read_framing(Renderer *renderer)
{
    renderer->framing = framing_of(renderer->handle);
    renderer->viewport = viewport_of(&renderer->framing);
    renderer->knows_framing = true;
    renderer->deferred.has_setting = false;
    SDL_Rect *screen = &renderer->deferred.screen.bounds;
    if (renderer->deferred.is_on && !renderer->target)
        REAL(SDL_GetRendererOutputSize)(renderer->handle, &screen->w, &screen->h);
}

static int reframe(SDL_Renderer *handle, int result)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (renderer)
        renderer->knows_framing = false;
    return result;
}

int hook_SDL_RenderSetViewport(SDL_Renderer *handle, const SDL_Rect *rect)
{
    return reframe(handle, REAL(SDL_RenderSetViewport)(handle, rect));
}

int hook_SDL_RenderSetClipRect(SDL_Renderer *handle, const SDL_Rect *rect)
{
    return reframe(handle, REAL(SDL_RenderSetClipRect)(handle, rect));
}

int hook_SDL_RenderSetScale(SDL_Renderer *handle, float x, float y)
{
    return reframe(handle, REAL(SDL_RenderSetScale)(handle, x, y));
}

/* Under sdl2-compat, a framing does not hold the logical size. */
static void before_logical_size(SDL_Renderer *handle, int width, int height)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer || !sdl_is_compat())
        return;
    SDL_Point old;
    REAL(SDL_RenderGetLogicalSize)(handle, &old.x, &old.y);
    if (old.x != width || old.y != height)
        deferred_catch_up(renderer);
}

int hook_SDL_RenderSetLogicalSize(SDL_Renderer *handle, int width, int height)
{
    before_logical_size(handle, width, height);
    return reframe(handle, REAL(SDL_RenderSetLogicalSize)(handle, width, height));
}

int hook_SDL_RenderSetIntegerScale(SDL_Renderer *handle, SDL_bool is_on)
{
    return reframe(handle, REAL(SDL_RenderSetIntegerScale)(handle, is_on));
}

Sheet *renderer_sheet(Renderer *renderer)
{
    if (renderer->target)
        return &renderer->target->sheet;
    return renderer->window ? &renderer->screen : surface_sheet(renderer->surface);
}

static void forget(SDL_Renderer *handle)
{
    SHEETS_LOCKED;
    Renderer *renderer = registry_take(&renderers, (uintptr_t)handle);
    if (!renderer)
        return;
    if (renderer->deferred.is_on)
        snapshot_forget(renderer->window);
    textures_forget_renderer(renderer);
    deferred_clear(&renderer->deferred);
    sheet_reset(&renderer->screen, 0, 0);
    free(renderer);
}

static void stop_if_on_window(void *record, void *window)
{
    Renderer *renderer = record;
    if (renderer->window == window)
        deferred_clear(&renderer->deferred);
}

void renderers_forget_window(SDL_Window *window)
{
    registry_each(&renderers, stop_if_on_window, window);
}

static SDL_Renderer *note_renderer(SDL_Renderer *handle, SDL_Window *window, SDL_Surface *surface,
                                   Uint32 flags)
{
    if (!handle)
        return NULL;
    forget(handle);
    SHEETS_LOCKED;
    Renderer *renderer = registry_add(&renderers, (uintptr_t)handle, sizeof *renderer);
    renderer->handle = handle;
    renderer->window = window;
    renderer->surface = surface;
    renderer->claimed_flags = flags & (SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    sheet_reset(&renderer->screen, SHEET_UNBOUNDED, SHEET_UNBOUNDED);
    deferred_init(renderer);
    return handle;
}

/* Always the software renderer, whose pixels are the same on every machine, and never with a wait. */
SDL_Renderer *hook_SDL_CreateRenderer(SDL_Window *window, int index, Uint32 flags)
{
    REAL(SDL_SetHintWithPriority)(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    REAL(SDL_SetHintWithPriority)(SDL_HINT_RENDER_VSYNC, "0", SDL_HINT_OVERRIDE);
    return note_renderer(REAL(SDL_CreateRenderer)(window, -1, 0), window, NULL, flags);
}

int hook_SDL_CreateWindowAndRenderer(int width, int height, Uint32 flags, SDL_Window **window,
                                     SDL_Renderer **renderer)
{
    const int anywhere = SDL_WINDOWPOS_UNDEFINED;
    *window = hook_SDL_CreateWindow("", anywhere, anywhere, width, height, flags);
    *renderer = *window ? hook_SDL_CreateRenderer(*window, -1, 0) : NULL;
    return *renderer ? 0 : -1;
}

SDL_Renderer *hook_SDL_CreateSoftwareRenderer(SDL_Surface *surface)
{
    return note_renderer(REAL(SDL_CreateSoftwareRenderer)(surface), NULL, surface, 0);
}

void hook_SDL_DestroyRenderer(SDL_Renderer *handle)
{
    forget(handle);
    REAL(SDL_DestroyRenderer)(handle);
}

/* A game that checks whether it got what it asked for is told that it did. */
int hook_SDL_GetRendererInfo(SDL_Renderer *handle, SDL_RendererInfo *info)
{
    int result = REAL(SDL_GetRendererInfo)(handle, info);
    SHEETS_LOCKED;
    const Renderer *renderer = renderer_find(handle);
    if (result != 0 || !renderer || !renderer->window)
        return result;
    info->flags = SDL_RENDERER_TARGETTEXTURE | renderer->claimed_flags;
    if (!(info->flags & SDL_RENDERER_ACCELERATED))
        info->flags |= SDL_RENDERER_SOFTWARE;
    /* SDL's 0 means no limit, which games take for no room. */
    info->max_texture_width = info->max_texture_height = 16384;
    return 0;
}

int hook_SDL_RenderSetVSync(SDL_Renderer *handle, int vsync)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer)
        return REAL(SDL_RenderSetVSync)(handle, vsync);
    renderer->claimed_flags &= ~SDL_RENDERER_PRESENTVSYNC;
    renderer->claimed_flags |= vsync ? SDL_RENDERER_PRESENTVSYNC : 0;
    return 0;
}

int hook_SDL_RenderReadPixels(SDL_Renderer *handle, const SDL_Rect *rect, Uint32 format, void *pixels,
                              int pitch)
{
    {
        SHEETS_LOCKED;
        Renderer *renderer = renderer_find(handle);
        if (renderer && renderer->window) {
            deferred_before_read(renderer);
            skipping_note_read();
        }
    }
    return REAL(SDL_RenderReadPixels)(handle, rect, format, pixels, pitch);
}

/* As SDL does for mouse events: through the viewport and the scale only if there is a logical size. *AREA
 * is the part of the window that the view shows. */
static View find_view(SDL_Renderer *handle, SDL_Window *window, SDL_Rect *area)
{
    View view = {0};
    int width = 1, height = 1;
    REAL(SDL_GetRendererOutputSize)(handle, &width, &height);
    REAL(SDL_RenderGetLogicalSize)(handle, &view.width, &view.height);
    if (!view.width) {
        *area = (SDL_Rect){0, 0, width, height};
        REAL(SDL_GetWindowSize)(window, &view.width, &view.height);
        view.to_logical = affine_between(box_of_size(width, height), box_of_size(view.width, view.height));
        return view;
    }
    SDL_Rect viewport;
    Point scale;
    REAL(SDL_RenderGetViewport)(handle, &viewport);
    REAL(SDL_RenderGetScale)(handle, &scale.x, &scale.y);
    view.to_logical = (Affine){{(float)-viewport.x, (float)-viewport.y}, {1 / scale.x, 0}, {0, 1 / scale.y}};
    area->w = SDL_min((int)((float)view.width * scale.x + 0.01F), width);
    area->h = SDL_min((int)((float)view.height * scale.y + 0.01F), height);
    area->x = (width - area->w) / 2;
    area->y = (height - area->h) / 2;
    return view;
}

static Renderer *renderer_of(SDL_Window *window)
{
    return renderer_find(REAL(SDL_GetRenderer)(window));
}

static SDL_Rect part_on_screen(const Renderer *renderer, SDL_Rect part)
{
    return rect_moved(part, renderer->shown_corner.x, renderer->shown_corner.y);
}

static uint64_t sign_shown(SDL_Window *window, SDL_Rect part)
{
    Renderer *renderer = renderer_of(window);
    return deferred_sign_shown(renderer, part_on_screen(renderer, part));
}

/* The software renderer draws on the window's surface, which no viewport hides. */
static bool paint_shown(SDL_Window *window, const SDL_Rect *parts, size_t count)
{
    static SDL_Rect *on_screen;
    static size_t capacity;
    Renderer *renderer = renderer_of(window);
    RESERVE(on_screen, capacity, count);
    for (size_t i = 0; i < count; i++)
        on_screen[i] = part_on_screen(renderer, parts[i]);
    if (renderer->deferred.is_on)
        deferred_draw_shown(renderer, on_screen, count);
    else if (REAL(SDL_RenderFlush))
        REAL(SDL_RenderFlush)(renderer->handle);
    SDL_Surface *surface = REAL(SDL_GetWindowSurface)(window);
    bool is_copied = surface;
    for (size_t i = 0; i < count && is_copied; i++)
        is_copied = snapshot_copy(surface, renderer->shown_corner, parts[i]);
    return is_copied;
}

/* While a texture is the target, SDL answers for that. */
static void note_view(SDL_Renderer *handle, Renderer *renderer)
{
    if (renderer->window && !renderer->target)
        renderer->view = find_view(handle, renderer->window, &renderer->view_area);
}

int hook_SDL_SetRenderTarget(SDL_Renderer *handle, SDL_Texture *texture)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer)
        return REAL(SDL_SetRenderTarget)(handle, texture);
    if (renderer->target_handle == texture)
        return 0;
    note_view(handle, renderer);
    int result = REAL(SDL_SetRenderTarget)(handle, texture);
    if (result == 0) {
        renderer->knows_framing = false;
        renderer->target_handle = texture;
        renderer->target = texture_find(texture);
    }
    return result;
}

/* For a format that it converts, SDL would answer with a texture of its own. */
SDL_Texture *hook_SDL_GetRenderTarget(SDL_Renderer *handle)
{
    SHEETS_LOCKED;
    const Renderer *renderer = renderer_find(handle);
    return renderer ? renderer->target_handle : REAL(SDL_GetRenderTarget)(handle);
}

/* Returns NULL for a renderer that has no window. */
static Renderer *end_frame(SDL_Renderer *handle)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer || !renderer->window)
        return NULL;
    renderer->knows_framing = false; /* the window may be resized before the next frame */
    note_view(handle, renderer);
    if (renderer->deferred.is_on)
        deferred_end_frame(renderer);
    SDL_Rect area = renderer->view_area,
             part = snapshot_begin(renderer->window, renderer->view, area.w, area.h);
    renderer->shown_corner = (SDL_Point){area.x, area.y};
    if (rect_is_empty(part))
        return renderer;
    static const Painter painter = {sign_shown, paint_shown};
    if (renderer->deferred.is_on)
        snapshot_leave_to(&painter);
    else
        paint_shown(renderer->window, &part, 1);
    return renderer;
}

void hook_SDL_RenderPresent(SDL_Renderer *handle)
{
    Renderer *renderer = end_frame(handle);
    if (!renderer || !renderer->deferred.is_on)
        REAL(SDL_RenderPresent)(handle);
    if (renderer)
        frame_present(renderer->window, &renderer->screen, renderer->view, "renderer");
}
