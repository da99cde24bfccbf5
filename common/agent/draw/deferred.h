/* A renderer's draws and uploads, put off until their pixels are needed. One is dropped only once later ones
 * have painted over all that it would have changed, so no pixel that anybody sees differs. Game process only,
 * with SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/batch.h"

typedef struct Renderer Renderer;
typedef struct Texture Texture;

/* The arguments of SDL_RenderGeometry(). */
typedef struct Mesh {
    const SDL_Vertex *vertices;
    int vertex_count;
    const int *indices;
    int index_count;
} Mesh;

/* The arguments of one of SDL's draws of several points or rectangles. */
typedef struct Shapes {
    HookId call; /* the one that takes floats */
    const void *numbers;
    bool are_floats;
    int count, numbers_each;
} Shapes;

typedef enum Redrawing {
    REDRAWING_IS_UNSAFE, /* the frame builds on what an earlier one left in a texture that it draws on */
    REDRAWING_IS_UNTRIED,
    REDRAWING_IS_SAFE,
} Redrawing;

typedef struct Deferred {
    bool is_on;
    bool has_setting; /* the current batch names the renderer's target and framing */
    Canvas screen;
    Batch shown, current;           /* the frame that was last presented, and the next */
    Redrawing redrawing;            /* whether parts of the shown frame can be drawn, and drawn again */
    Texture *doomed, *doomed_shown; /* destroyed by the game during each */
    size_t doomed_bytes;
} Deferred;

void deferred_init(Renderer *renderer);
/* Drops all that was put off, and puts off no more. */
void deferred_clear(Deferred *deferred);

/* Each returns whether it has put the work off. If not, the caller must do it. A mesh's SOURCE may be NULL.
 */
bool deferred_wipe(Renderer *renderer, Paint paint);
bool deferred_shapes(Renderer *renderer, Shapes shapes);
bool deferred_copy(Renderer *renderer, Texture *source, Paint paint, const Copy *copy);
bool deferred_mesh(Renderer *renderer, Texture *source, Paint paint, const Mesh *mesh);
bool deferred_upload(Texture *texture, SDL_Rect area, const void *pixels, int pitch);

/* If it puts the destruction off, it takes TEXTURE, for texture_free(). */
bool deferred_destroy(Texture *texture);

/* Makes all the draws so far. */
void deferred_catch_up(Renderer *renderer);

/* Call before TEXTURE's pixels change in any other way, or the game reads the target's. */
void deferred_before_change(Texture *texture);
void deferred_before_read(Renderer *renderer);

/* Call at a present. */
void deferred_end_frame(Renderer *renderer);

/* A hash of all that goes into PART of the screen in the frame that was last presented. */
uint64_t deferred_sign_shown(Renderer *renderer, SDL_Rect part);

/* Makes PARTS of the screen show that frame. */
void deferred_draw_shown(Renderer *renderer, const SDL_Rect *parts, size_t count);
