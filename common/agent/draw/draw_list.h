/* A renderer's draws as data, each with the settings that it was asked for under. Game process only. */
#pragma once
#include "common/agent/hooks.h"

/* After each kind: what its arguments are. */
typedef enum DrawKind {
    DRAW_CLEAR,
    DRAW_SHAPES,  /* KeptShapes */
    DRAW_COPY,    /* Copy */
    DRAW_MESH,    /* KeptMesh */
    DRAW_DESTROY, /* of a texture that earlier draws still need */
} DrawKind;

typedef struct KeptShapes {
    HookId call; /* takes a renderer, NUMBERS and COUNT */
    int count;
    float numbers[];
} KeptShapes;

/* The arguments of SDL_RenderCopyExF(). */
typedef struct Copy {
    SDL_Rect from;
    SDL_FRect to;
    double degrees;
    SDL_FPoint centre;
    SDL_RendererFlip flip;
    bool has_from, has_to, has_centre;
} Copy;

typedef struct KeptMesh {
    int vertex_count, index_count;
    SDL_Vertex vertices[]; /* and then the indices */
} KeptMesh;

/* Where a renderer's draws fall on its target. */
typedef struct Framing {
    SDL_Rect viewport, clip;
    SDL_FPoint scale;
    SDL_bool is_clipped;
} Framing;

Framing framing_of(SDL_Renderer *renderer);

/* Zeroed, it is empty. */
typedef struct DrawList {
    char *bytes;
    size_t size, capacity;
    size_t destroys_end; /* 1 + the offset of the last DRAW_DESTROY, or 0; each holds the one before */
    int target_count;    /* how many textures were last drawn on by this list */
    bool is_spoilt;      /* a texture that it draws from has changed since */
} DrawList;

/* Adds a draw from TEXTURE (may be NULL), and returns room for SIZE bytes of arguments. */
void *draw_list_add(DrawList *list, DrawKind kind, SDL_Renderer *renderer, const Framing *framing,
                    SDL_Texture *target, SDL_Texture *texture, size_t size);

/* Whether the draws that are not translucent add up to AREA pixels of the screen. */
bool draw_list_paints(const DrawList *list, float area);

/* Makes the draws, and empties LIST. RENDERER's settings, and its TARGET, end as they were. */
void draw_list_run(DrawList *list, SDL_Renderer *renderer, SDL_Texture *target);

/* Empties LIST without drawing. */
void draw_list_drop(DrawList *list);
