/* One frame's deferred draws, and the ways of making only those that matter. Game process only, with
 * SHEETS_LOCKED.
 *
 * They all walk the draws backwards from the pixels that are needed, to the draws that reach those, to the
 * pixels that these read. What else such draws paint is left wrong. */
#pragma once
#include "common/agent/draw/reach.h"

typedef struct Batch {
    uint64_t age; /* counts up from batch to batch */
    DrawList list;
    Canvas **targets; /* each that is drawn on */
    size_t target_count, target_capacity;
    Reach *reaches; /* worked out when first needed, after which no draw may be added */
    size_t reach_count, reach_capacity;
    bool has_reaches, has_hashes;
} Batch;

/* Makes every draw. */
void batch_make_all(Batch *batch, SDL_Renderer *renderer);

/* Makes the draws of BATCH whose pixels are still there after NEXT, or that NEXT draws from. */
void batch_make_lasting(Batch *batch, Batch *next, SDL_Renderer *renderer, Canvas *screen);

/* Whether BATCH paints over all that it draws on SCREEN, so that doing so twice does no harm. */
bool batch_covers_itself(Batch *batch, SDL_Renderer *renderer, const Canvas *screen);

/* Makes the draws that go into PARTS of SCREEN. */
void batch_make_parts(Batch *batch, SDL_Renderer *renderer, Canvas *screen, const SDL_Rect *parts,
                      size_t count);

/* A hash of all that goes into PART of SCREEN. */
uint64_t batch_sign(Batch *batch, Canvas *screen, SDL_Rect part);

/* Empties BATCH, and keeps its memory; or frees that. */
void batch_empty(Batch *batch);
void batch_clear(Batch *batch);
