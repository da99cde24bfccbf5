/* Making textures, and putting pixels into them. */
#include "common/agent/draw/renderer.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/hooks.h"

#include <stdlib.h>

static Registry textures;

Texture *texture_find(SDL_Texture *handle)
{
    return registry_find(&textures, (uintptr_t)handle);
}

void texture_free(Texture *texture)
{
    canvas_clear(&texture->canvas);
    free(texture->staging.pixels);
    free(texture);
}

/* Takes the lock's own surface away, if the agent made it. */
static void end_lock(Texture *texture)
{
    surface_forget(texture->lock_surface);
    if (texture->staging.pixels)
        REAL(SDL_FreeSurface)(texture->lock_surface);
    texture->lock_surface = NULL;
    texture->lock_area = (SDL_Rect){0};
}

/* Leaves only what deferred draws need. */
static void unlist(Texture *texture)
{
    Renderer *renderer = texture->renderer;
    if (renderer->target == texture) {
        renderer->target = NULL;
        renderer->target_handle = NULL;
        renderer->knows_framing = false;
    }
    registry_take(&textures, texture->entry.key);
    end_lock(texture);
    sheet_reset(&texture->sheet, 0, 0);
}

static void forget(Texture *texture)
{
    if (!texture)
        return;
    unlist(texture);
    texture_free(texture);
}

static void forget_if_owned(void *texture, void *renderer)
{
    if (((Texture *)texture)->renderer == renderer)
        forget(texture);
}

void textures_forget_renderer(Renderer *renderer)
{
    registry_each(&textures, forget_if_owned, renderer);
}

static Texture *note_texture(Renderer *renderer, SDL_Texture *handle)
{
    forget(texture_find(handle)); /* sdl2-compat destroys them along with a window */
    Texture *texture = registry_add(&textures, (uintptr_t)handle, sizeof *texture);
    Canvas *canvas = &texture->canvas;
    int access, width, height;
    REAL(SDL_QueryTexture)(handle, &canvas->format, &access, &width, &height);
    if (REAL(SDL_GetTextureScaleMode))
        REAL(SDL_GetTextureScaleMode)(handle, &canvas->scale_mode);
    canvas->handle = handle;
    canvas->bounds = (SDL_Rect){0, 0, width, height};
    canvas_touch(canvas);
    texture->renderer = renderer;
    sheet_reset(&texture->sheet, width, height);
    sheet_wipe(&texture->sheet, !SDL_ISPIXELFORMAT_ALPHA(canvas->format));
    texture->sheet.tracks_opacity = SDL_ISPIXELFORMAT_ALPHA(canvas->format);
    texture->is_large = access != SDL_TEXTUREACCESS_STATIC && skipping_suits_target(width, height);
    texture->is_streaming = access == SDL_TEXTUREACCESS_STREAMING;
    return texture;
}

SDL_Texture *hook_SDL_CreateTexture(SDL_Renderer *renderer, Uint32 format, int access, int width, int height)
{
    SDL_Texture *handle = REAL(SDL_CreateTexture)(renderer, format, access, width, height);
    SHEETS_LOCKED;
    if (handle && renderer_find(renderer))
        note_texture(renderer_find(renderer), handle);
    return handle;
}

SDL_Texture *hook_SDL_CreateTextureFromSurface(SDL_Renderer *renderer, SDL_Surface *surface)
{
    SDL_Texture *handle = REAL(SDL_CreateTextureFromSurface)(renderer, surface);
    SHEETS_LOCKED;
    if (handle && renderer_find(renderer))
        surface_upload(&note_texture(renderer_find(renderer), handle)->sheet, surface);
    return handle;
}

void hook_SDL_DestroyTexture(SDL_Texture *handle)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (texture && texture == texture->renderer->target)
        REAL(SDL_SetRenderTarget)(texture->renderer->handle, NULL);
    if (texture)
        unlist(texture);
    if (texture && deferred_destroy(texture))
        return;
    REAL(SDL_DestroyTexture)(handle);
    if (texture)
        texture_free(texture);
}

int hook_SDL_SetTextureScaleMode(SDL_Texture *handle, SDL_ScaleMode mode)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (texture)
        texture->canvas.scale_mode = mode;
    return REAL(SDL_SetTextureScaleMode)(handle, mode);
}

static SDL_Rect area_in(const Texture *texture, const SDL_Rect *rect)
{
    return rect ? rect_intersection(*rect, texture->canvas.bounds) : texture->canvas.bounds;
}

static void trace_upload(Texture *texture, SDL_Rect area, Pixels pixels)
{
    if (rect_equals(area, texture->canvas.bounds))
        repaints_note_repaint(&texture->repaints);
    if (texture->is_unblended)
        pixels.alpha_mask = 0;
    surfaces_upload(&texture->sheet, &pixels, area.x, area.y);
}

/* Returns whether the upload is put off, or left out. */
static bool trace_update(SDL_Texture *handle, const SDL_Rect *rect, const void *data, int pitch)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    SDL_Rect area = texture ? area_in(texture, rect) : (SDL_Rect){0};
    if (rect_is_empty(area) || !data || !pitch)
        return false;
    trace_upload(texture, area, pixels_of_format(texture->canvas.format, data, area.w, area.h, pitch));
    texture->staging.is_current &= data == texture->staging.pixels;
    if (!skipping_blits() || !repaints_skip(&texture->repaints, texture->is_large))
        return deferred_upload(texture, area, data, pitch);
    skipping_note_feed(data);
    return true;
}

int hook_SDL_UpdateTexture(SDL_Texture *handle, const SDL_Rect *rect, const void *data, int pitch)
{
    return trace_update(handle, rect, data, pitch) ? 0 : REAL(SDL_UpdateTexture)(handle, rect, data, pitch);
}

static void note_video_frame(SDL_Texture *handle)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (texture)
        deferred_before_change(texture);
}

int hook_SDL_UpdateYUVTexture(SDL_Texture *handle, const SDL_Rect *rect, const Uint8 *y, int y_pitch,
                              const Uint8 *u, int u_pitch, const Uint8 *v, int v_pitch)
{
    note_video_frame(handle);
    return REAL(SDL_UpdateYUVTexture)(handle, rect, y, y_pitch, u, u_pitch, v, v_pitch);
}

int hook_SDL_UpdateNVTexture(SDL_Texture *handle, const SDL_Rect *rect, const Uint8 *y, int y_pitch,
                             const Uint8 *uv, int uv_pitch)
{
    note_video_frame(handle);
    return REAL(SDL_UpdateNVTexture)(handle, rect, y, y_pitch, uv, uv_pitch);
}

/* A lock shows a game the texture's old pixels, and some rely on that. */
static bool refresh_staging(Texture *texture)
{
    Staging *staging = &texture->staging;
    void *pixels;
    deferred_before_change(texture);
    if (REAL(SDL_LockTexture)(texture->canvas.handle, NULL, &pixels, &staging->pitch) != 0)
        return false;
    size_t size = (size_t)staging->pitch * (size_t)texture->canvas.bounds.h, capacity = 0;
    if (!staging->pixels)
        RESERVE(staging->pixels, capacity, size);
    memcpy(staging->pixels, pixels, size);
    REAL(SDL_UnlockTexture)(texture->canvas.handle);
    staging->is_current = true;
    return true;
}

/* Returns where the game is to write AREA; or NULL, and SDL must lock the texture itself. */
static void *stage(Texture *texture, SDL_Rect area)
{
    const Staging *staging = &texture->staging;
    uint32_t format = texture->canvas.format;
    if (texture->renderer->deferred.is_on && texture->is_streaming && !SDL_ISPIXELFORMAT_FOURCC(format) &&
        (staging->is_current || refresh_staging(texture)))
        return staging->pixels + (ptrdiff_t)area.y * staging->pitch +
               (ptrdiff_t)area.x * SDL_BYTESPERPIXEL(format);
    deferred_before_change(texture);
    return NULL;
}

static void note_lock(Texture *texture, SDL_Rect area, void *data, int pitch)
{
    texture->lock_area = area;
    texture->lock_pixels = pixels_of_format(texture->canvas.format, data, area.w, area.h, pitch);
    if (rect_equals(area, texture->canvas.bounds) && texture->is_large)
        skipping_note_feed(data);
}

int hook_SDL_LockTexture(SDL_Texture *handle, const SDL_Rect *rect, void **data, int *pitch)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (!texture)
        return REAL(SDL_LockTexture)(handle, rect, data, pitch);
    SDL_Rect area = area_in(texture, rect);
    *data = stage(texture, area);
    *pitch = texture->staging.pitch;
    if (!*data && REAL(SDL_LockTexture)(handle, rect, data, pitch) != 0)
        return -1;
    note_lock(texture, area, *data, *pitch);
    return 0;
}

int hook_SDL_LockTextureToSurface(SDL_Texture *handle, const SDL_Rect *rect, SDL_Surface **surface)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (!texture || !surface)
        return REAL(SDL_LockTextureToSurface)(handle, rect, surface);
    SDL_Rect area = area_in(texture, rect);
    void *data = stage(texture, area);
    if (data)
        *surface = REAL(SDL_CreateRGBSurfaceWithFormatFrom)(data, area.w, area.h, 0, texture->staging.pitch,
                                                            texture->canvas.format);
    if (data ? !*surface : REAL(SDL_LockTextureToSurface)(handle, rect, surface) != 0)
        return -1;
    note_lock(texture, area, (*surface)->pixels, (*surface)->pitch);
    texture->lock_surface = *surface;
    surface_forget(*surface);
    return 0;
}

void texture_commit(Texture *texture)
{
    SDL_Rect area = texture->lock_area;
    const Pixels *pixels = &texture->lock_pixels;
    if (rect_is_empty(area))
        return;
    trace_upload(texture, area, *pixels);
    if (texture->staging.pixels && !deferred_upload(texture, area, pixels->data, pixels->pitch))
        REAL(SDL_UpdateTexture)(texture->canvas.handle, &area, pixels->data, pixels->pitch);
}

void hook_SDL_UnlockTexture(SDL_Texture *handle)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (texture) {
        texture_commit(texture);
        end_lock(texture);
    }
    if (!texture || !texture->staging.pixels)
        REAL(SDL_UnlockTexture)(handle);
}
