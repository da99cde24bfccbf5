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
    Renderer *renderer = renderer_find(texture->renderer);
    if (renderer && renderer->target == texture) {
        renderer->target = NULL;
        renderer->target_handle = NULL;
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

void textures_forget_renderer(SDL_Renderer *handle)
{
    registry_each(&textures, forget_if_owned, handle);
}

static Texture *note_texture(SDL_Renderer *renderer, SDL_Texture *handle)
{
    forget(texture_find(handle));
    Texture *texture = registry_add(&textures, (uintptr_t)handle, sizeof *texture);
    int access, width, height;
    REAL(SDL_QueryTexture)(handle, &texture->format, &access, &width, &height);
    texture->renderer = renderer;
    sheet_reset(&texture->sheet, width, height);
    sheet_wipe(&texture->sheet, !SDL_ISPIXELFORMAT_ALPHA(texture->format));
    texture->sheet.tracks_opacity = SDL_ISPIXELFORMAT_ALPHA(texture->format);
    const Renderer *owner = renderer_find(renderer);
    if (owner && owner->window && access != SDL_TEXTUREACCESS_STATIC) {
        int screen_width, screen_height;
        REAL(SDL_GetWindowSize)(owner->window, &screen_width, &screen_height);
        texture->is_large = skipping_suits_target(width, height, screen_width, screen_height);
    }
    return texture;
}

SDL_Texture *hook_SDL_CreateTexture(SDL_Renderer *renderer, Uint32 format, int access, int width, int height)
{
    SDL_Texture *handle = REAL(SDL_CreateTexture)(renderer, format, access, width, height);
    SHEETS_LOCKED;
    if (handle)
        note_texture(renderer, handle);
    return handle;
}

SDL_Texture *hook_SDL_CreateTextureFromSurface(SDL_Renderer *renderer, SDL_Surface *surface)
{
    SDL_Texture *handle = REAL(SDL_CreateTextureFromSurface)(renderer, surface);
    SHEETS_LOCKED;
    if (handle)
        surface_upload(&note_texture(renderer, handle)->sheet, surface);
    return handle;
}

void hook_SDL_DestroyTexture(SDL_Texture *handle)
{
    {
        SHEETS_LOCKED;
        forget(texture_find(handle));
    }
    REAL(SDL_DestroyTexture)(handle);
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
    SDL_Rect area = area_in(texture, rect);
    upload(texture, area, pixels_of_format(texture->format, data, area.w, area.h, pitch));
    return skipping_blits() && repaints_skip(&texture->repaints, texture->is_large);
}

int hook_SDL_UpdateTexture(SDL_Texture *handle, const SDL_Rect *rect, const void *data, int pitch)
{
    return trace_update(handle, rect, data, pitch) ? 0 : REAL(SDL_UpdateTexture)(handle, rect, data, pitch);
}

static void note_lock(SDL_Texture *handle, const SDL_Rect *rect, void *data, int pitch, SDL_Surface *surface)
{
    SHEETS_LOCKED;
    Texture *texture = texture_find(handle);
    if (!texture)
        return;
    SDL_Rect area = texture->lock_area = area_in(texture, rect);
    texture->lock_pixels = pixels_of_format(texture->format, data, area.w, area.h, pitch);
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
