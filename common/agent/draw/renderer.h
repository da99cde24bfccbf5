/* The agent's records of SDL's renderers and textures. Game process only, with SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/deferred.h"
#include "common/agent/draw/frame.h"
#include "common/agent/draw/registry.h"
#include "common/agent/draw/skipping.h"

struct Texture {
    Entry entry;
    SDL_Texture *handle;
    Renderer *renderer;
    uint64_t read_age, written_age; /* see Deferred */
    Sheet sheet;
    uint32_t format;
    Repaints repaints;
    bool is_large;      /* enough to be worth skipping */
    bool is_unblended;  /* when it was last drawn, so that its opacity did not matter */
    SDL_Rect lock_area; /* while it is locked */
    Pixels lock_pixels;
    SDL_Surface *lock_surface;
};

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
    bool knows_framing;
    View view; /* as last seen with no target */
    SDL_Rect view_area;
};

/* Each returns NULL for a pointer that SDL will refuse. */
Renderer *renderer_find(SDL_Renderer *handle);
Texture *texture_find(SDL_Texture *handle);

void textures_forget_renderer(Renderer *renderer);

const Framing *renderer_framing(Renderer *renderer);

/* What RENDERER is drawing on. */
Sheet *renderer_sheet(Renderer *renderer);
