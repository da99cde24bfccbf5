/* Making renderers, and presenting their frames. */
#include "common/agent/draw/renderer.h"

#include "common/agent/draw/frame.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/hooks.h"

#include <stdlib.h>

static Registry renderers;

Renderer *renderer_find(SDL_Renderer *handle)
{
    return registry_find(&renderers, (uintptr_t)handle);
}

const Framing *renderer_framing(Renderer *renderer)
{
    if (!renderer->knows_framing)
        renderer->framing = framing_of(renderer->handle);
    renderer->knows_framing = true;
    return &renderer->framing;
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

int hook_SDL_RenderSetLogicalSize(SDL_Renderer *handle, int width, int height)
{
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
    textures_forget_renderer(renderer);
    deferred_free(&renderer->deferred);
    sheet_reset(&renderer->screen, 0, 0);
    free(renderer);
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
        if (renderer && renderer->window && !deferred_before_read(renderer))
            skipping_stop("the game reads its pixels back");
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

/* The software renderer draws on the window's surface, which no viewport hides. */
static void store_frame(const Renderer *renderer)
{
    SDL_Surface *surface = REAL(SDL_GetWindowSurface)(renderer->window);
    if (surface)
        frame_store_surface(surface, renderer->view_area, renderer->view);
}

static void draw_and_store_frame(SDL_Window *window)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(REAL(SDL_GetRenderer)(window));
    if (renderer && deferred_draw_shown(renderer))
        store_frame(renderer);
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

/* Returns NULL for a renderer that has no window. */
static Renderer *end_frame(SDL_Renderer *handle)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer || !renderer->window)
        return NULL;
    renderer->knows_framing = false; /* the window may be resized before the next frame */
    note_view(handle, renderer);
    bool is_unfinished = deferred_end_frame(renderer);
    if (!frame_is_wanted(renderer->window))
        return renderer;
    if (REAL(SDL_RenderFlush))
        REAL(SDL_RenderFlush)(handle);
    if (is_unfinished)
        frame_store_later(draw_and_store_frame);
    else
        store_frame(renderer);
    return renderer;
}

void hook_SDL_RenderPresent(SDL_Renderer *handle)
{
    Renderer *renderer = end_frame(handle);
    if (!renderer || !skipping_draws)
        REAL(SDL_RenderPresent)(handle);
    if (renderer)
        frame_present(renderer->window, &renderer->screen, renderer->view, "renderer");
}
