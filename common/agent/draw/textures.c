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

static void forget(Texture *texture)
{
    if (!texture)
        return;
    Renderer *renderer = texture->renderer;
    if (renderer->target == texture) {
        renderer->target = NULL;
        renderer->target_handle = NULL;
        renderer->knows_framing = false;
    }
    registry_take(&textures, texture->entry.key);
    surface_forget(texture->lock_surface);
    sheet_reset(&texture->sheet, 0, 0);
    free(texture);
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
    forget(texture_find(handle));
    Texture *texture = registry_add(&textures, (uintptr_t)handle, sizeof *texture);
    int access, width, height;
    REAL(SDL_QueryTexture)(handle, &texture->format, &access, &width, &height);
    texture->handle = handle;
    texture->renderer = renderer;
    sheet_reset(&texture->sheet, width, height);
    sheet_wipe(&texture->sheet, !SDL_ISPIXELFORMAT_ALPHA(texture->format));
    texture->sheet.tracks_opacity = SDL_ISPIXELFORMAT_ALPHA(texture->format);
    texture->is_large = access != SDL_TEXTUREACCESS_STATIC && skipping_suits_target(width, height);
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
    if (!texture || !deferred_destroy(texture->renderer, texture))
        REAL(SDL_DestroyTexture)(handle);
    forget(texture);
}

static SDL_Rect area_in(const Texture *texture, const SDL_Rect *rect)
{
    SDL_Rect all = {0, 0, texture->sheet.width, texture->sheet.height};
    if (rect && !REAL(SDL_IntersectRect)(rect, &(SDL_Rect){0, 0, all.w, all.h}, &all))
        return (SDL_Rect){0};
    return all;
}

static void upload(Texture *texture, SDL_Rect area, Pixels pixels)
{
    if (area.w == texture->sheet.width && area.h == texture->sheet.height)
        repaints_note_repaint(&texture->repaints);
    if (texture->is_unblended)
        pixels.alpha_mask = 0;
    if (area.w > 0)
        surfaces_upload(&texture->sheet, &pixels, area.x, area.y);
}

/* Returns whether the upload can be left out. */
static bool trace_update(SDL_Texture *handle, const SDL_Rect *rect, const void *data, int pitch)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (!texture || !data || !pitch)
        return false;
    deferred_before_change(texture->renderer, texture);
    SDL_Rect area = area_in(texture, rect);
    upload(texture, area, pixels_of_format(texture->format, data, area.w, area.h, pitch));
    bool is_skipped = skipping_blits() && repaints_skip(&texture->repaints, texture->is_large);
    if (is_skipped)
        skipping_note_feed(data);
    return is_skipped;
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
        deferred_before_change(texture->renderer, texture);
}

int hook_SDL_UpdateYUVTexture(SDL_Texture *handle, const SDL_Rect *rect, const Uint8 *y, int y_pitch,
                              const Uint8 *u, int u_pitch, const Uint8 *v, int v_pitch)
{
    note_video_frame(handle);
    return REAL(SDL_UpdateYUVTexture)(handle, rect, y, y_pitch, u, u_pitch, v, v_pitch);
}

static void note_lock(SDL_Texture *handle, const SDL_Rect *rect, void *data, int pitch, SDL_Surface *surface)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (!texture)
        return;
    deferred_before_change(texture->renderer, texture);
    SDL_Rect area = texture->lock_area = area_in(texture, rect);
    texture->lock_pixels = pixels_of_format(texture->format, data, area.w, area.h, pitch);
    if (area.w == texture->sheet.width && area.h == texture->sheet.height && texture->is_large)
        skipping_note_feed(data);
    texture->lock_surface = surface;
    surface_forget(surface);
}

int hook_SDL_LockTexture(SDL_Texture *handle, const SDL_Rect *rect, void **data, int *pitch)
{
    int result = REAL(SDL_LockTexture)(handle, rect, data, pitch);
    if (result == 0)
        note_lock(handle, rect, *data, *pitch, NULL);
    return result;
}

int hook_SDL_LockTextureToSurface(SDL_Texture *handle, const SDL_Rect *rect, SDL_Surface **surface)
{
    int result = REAL(SDL_LockTextureToSurface)(handle, rect, surface);
    if (result == 0)
        note_lock(handle, rect, (*surface)->pixels, (*surface)->pitch, *surface);
    return result;
}

static void trace_unlock(SDL_Texture *handle)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (!texture)
        return;
    upload(texture, texture->lock_area, texture->lock_pixels);
    surface_forget(texture->lock_surface);
    texture->lock_surface = NULL;
    texture->lock_area = (SDL_Rect){0};
}

void hook_SDL_UnlockTexture(SDL_Texture *handle)
{
    trace_unlock(handle);
    REAL(SDL_UnlockTexture)(handle);
}
