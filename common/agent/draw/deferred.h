/* A renderer's skipped draws, kept for two frames so that they can still be made if their pixels turn out to
 * be needed. Game process only, with SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/draw_list.h"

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

/* Zeroed, it is empty. */
typedef struct Deferred {
    DrawList shown, current;
    uint64_t age;
    uint64_t screen_age; /* like a texture's ages: when a draw on it was last put off */
    bool has_lost_shown; /* later draws have been made over the frame that is shown */
} Deferred;

/* Each returns whether it has put the draw off. If not, the caller must make it. SOURCE may be NULL. */
bool deferred_clear(Renderer *renderer);
bool deferred_shapes(Renderer *renderer, Shapes shapes);
bool deferred_copy(Renderer *renderer, Texture *source, const Copy *copy);
bool deferred_mesh(Renderer *renderer, Texture *source, const Mesh *mesh);
bool deferred_destroy(Renderer *renderer, Texture *texture);

/* Call before TEXTURE's pixels change. */
void deferred_before_change(Renderer *renderer, Texture *texture);

/* Call before the game reads the target's pixels. Returns whether they are now the true ones. */
bool deferred_before_read(Renderer *renderer);

/* Call at a present. Returns whether the screen lacks some of that frame's draws. */
bool deferred_end_frame(Renderer *renderer);

/* Makes the draws of the frame that was last presented. Returns whether the screen now shows it. */
bool deferred_draw_shown(Renderer *renderer);

void deferred_free(Deferred *deferred);
