/* The agent's records of SDL's renderers and textures. Game process only, with SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/deferred.h"
#include "common/agent/draw/frame.h"
#include "common/agent/draw/registry.h"
#include "common/agent/draw/skipping.h"

/* What the game writes into while a texture is locked, and deferred draws may still need its old pixels. */
typedef struct Staging {
    uint8_t *pixels;
    int pitch;
    bool is_current; /* they equal the texture's */
} Staging;

struct Texture {
    Entry entry;
    Renderer *renderer;
    bool is_unblended; /* when it was last drawn, so that its opacity did not matter */
    bool is_large;     /* enough to be worth skipping */
    bool is_streaming;
    Sheet sheet;
    Canvas canvas;
    Repaints repaints;
    SDL_Rect lock_area; /* while it is locked */
    Pixels lock_pixels;
    SDL_Surface *lock_surface;
    Staging staging;
    Texture *next_doomed;
};

/* Where a renderer's coordinates fall on its target's sheet. */
typedef struct Viewport {
    Affine map;
    Box all; /* in the renderer's coordinates */
    Box clip;
} Viewport;

struct Renderer {
    Entry entry;
    SDL_Renderer *handle;
    Deferred deferred;
    SDL_Window *window; /* or NULL, and it draws on */
    SDL_Surface *surface;
    Sheet screen; /* in the window's pixels */
    SDL_Texture *target_handle;
    Texture *target;
    uint32_t claimed_flags;
    Framing framing;
    Viewport viewport;
    bool knows_framing; /* and the viewport */
    View view;          /* as last seen with no target */
    SDL_Rect view_area;
    SDL_Point shown_corner; /* of that area, when the last frame was presented */
};

/* Each returns NULL for a pointer that SDL will refuse. */
Renderer *renderer_find(SDL_Renderer *handle);
Texture *texture_find(SDL_Texture *handle);

/* WINDOW's pixels are gone, so nothing may be drawn on them late. */
void renderers_forget_window(SDL_Window *window);
void textures_forget_renderer(Renderer *renderer);

void texture_free(Texture *texture);

/* Hands what the game has written into a locked TEXTURE to SDL. */
void texture_commit(Texture *texture);

void renderer_read_framing(Renderer *renderer);

/* Brings RENDERER's framing and viewport up to date. */
static inline void renderer_frame(Renderer *renderer)
{
    if (!renderer->knows_framing)
        renderer_read_framing(renderer);
}

/* What RENDERER is drawing on. */
Sheet *renderer_sheet(Renderer *renderer);
