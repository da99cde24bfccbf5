#include "common/agent/draw/batch.h"

#include <stdlib.h>
#include <xxhash.h>

static void find_reaches(Batch *batch)
{
    if (batch->has_reaches)
        return;
    batch->has_reaches = true;
    const Draw *setting = NULL;
    for (const Draw *draw = NULL; (draw = draw_list_next(&batch->list, draw));) {
        if (draw->kind == DRAW_SETTING) {
            setting = draw;
            continue;
        }
        if (batch->reach_count == batch->reach_capacity)
            RESERVE(batch->reaches, batch->reach_capacity, batch->reach_count + 1);
        Reach *reach = &batch->reaches[batch->reach_count];
        *reach = setting ? reach_of(draw, setting->canvas, (const Framing *)setting->arguments)
                         : reach_of(draw, NULL, NULL);
        batch->reach_count += !rect_is_empty(reach->box);
    }
}

/* Passes the need for PART of REACH's box on to what the draw makes it from. */
static void pass_need_on(const Reach *reach, SDL_Rect part)
{
    if (reach->cover == COVER_ALL && rect_has_rect(reach->box, reach->target->need))
        reach->target->need = (SDL_Rect){0};
    if (reach->source)
        reach->source->need = rect_union(reach->source->need, reach_source_part(reach, part));
}

static void need_only(Batch *batch, Canvas *screen, SDL_Rect part)
{
    find_reaches(batch);
    for (size_t i = 0; i < batch->target_count; i++)
        batch->targets[i]->need = (SDL_Rect){0};
    screen->need = part;
}

static inline bool is_needed(const Reach *reach)
{
    SDL_Rect box = reach->box, need = reach->target->need;
    return (box.x < need.x + need.w) & (need.x < box.x + box.w) & (box.y < need.y + need.h) &
           (need.y < box.y + box.h);
}

/* Adds to what is wanted of each draw, by what the targets need. Draws within HIDDEN on SCREEN are left out.
 */
static void mark_wanted(Batch *batch, const Canvas *screen, const Mask *hidden)
{
    for (size_t i = batch->reach_count; i-- > 0;) {
        Reach *reach = &batch->reaches[i];
        if (!is_needed(reach) || (hidden && reach->target == screen && mask_has(hidden, reach->box)))
            continue;
        SDL_Rect part = rect_intersection(reach->box, reach->target->need);
        reach->wanted = rect_union(reach->wanted, part);
        pass_need_on(reach, part);
    }
}

/* Makes the wanted draws. If they are to stay, their targets get new versions. */
static void make_wanted(Batch *batch, SDL_Renderer *renderer, bool is_for_good)
{
    Loan loan = {0};
    const Canvas *target = NULL;
    Framing framing = {0};
    for (size_t i = 0; i < batch->reach_count; i++) {
        Reach *reach = &batch->reaches[i];
        if (rect_is_empty(reach->wanted))
            continue;
        if (!loan.renderer)
            loan = loan_begin(renderer);
        if (reach->framing) {
            SDL_Rect clip = reach_clip_around(reach, reach->wanted);
            Framing next =
                rect_equals(clip, reach->box) ? *reach->framing : framing_narrowed(*reach->framing, clip);
            if (reach->target != target)
                REAL(SDL_SetRenderTarget)(renderer, reach->target->handle);
            /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a -0 only sets it once more */
            if (reach->target != target || memcmp(&next, &framing, sizeof next) != 0)
                framing_set(renderer, &next);
            target = reach->target;
            framing = next;
        }
        draw_make(reach->draw, renderer);
        reach->wanted = (SDL_Rect){0};
        if (is_for_good)
            canvas_touch(reach->target);
    }
    if (loan.renderer)
        loan_end(&loan);
}

void batch_make_all(Batch *batch, SDL_Renderer *renderer)
{
    find_reaches(batch);
    for (size_t i = 0; i < batch->reach_count; i++)
        batch->reaches[i].wanted = batch->reaches[i].box;
    make_wanted(batch, renderer, true);
}

void batch_make_parts(Batch *batch, SDL_Renderer *renderer, Canvas *screen, const SDL_Rect *parts,
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        need_only(batch, screen, parts[i]);
        mark_wanted(batch, screen, NULL);
    }
    make_wanted(batch, renderer, false);
}

/* SDL does not yet hold the pixels of a source that was drawn on since OLDEST_AGE. */
static bool is_opaque(const Reach *reach, SDL_Renderer *renderer, uint64_t oldest_age)
{
    return reach->cover == COVER_ALL ||
           (reach->cover == COVER_IF_SOLID && reach->source->written_age < oldest_age &&
            canvas_is_solid(reach->source, renderer, reach->from));
}

static SDL_Rect extent_on(const Batch *batch, const Canvas *screen)
{
    SDL_Rect extent = {0};
    for (size_t i = 0; i < batch->reach_count; i++)
        if (batch->reaches[i].target == screen)
            extent = rect_union(extent, batch->reaches[i].box);
    return extent;
}

/* Returns NULL if OVER hides all that UNDER draws on SCREEN. Otherwise returns what it hides, which lasts
 * until the next call. */
static const Mask *find_hidden(Batch *under, Batch *over, SDL_Renderer *renderer, const Canvas *screen)
{
    static Mask hidden;
    find_reaches(under);
    find_reaches(over);
    SDL_Rect extent = extent_on(under, screen);
    const Reach *end = over->reaches + over->reach_count;
    for (const Reach *reach = over->reaches; reach < end; reach++)
        if (reach->target == screen && rect_has_rect(reach->box, extent) &&
            is_opaque(reach, renderer, under->age))
            return NULL;
    SDL_Rect size = rect_union(screen->bounds, rect_union(extent, extent_on(over, screen)));
    mask_reset(&hidden, size.w, size.h);
    for (const Reach *reach = over->reaches; reach < end; reach++)
        if (reach->target == screen && reach->cover != COVER_SOME && !mask_has(&hidden, reach->box) &&
            is_opaque(reach, renderer, under->age))
            mask_add(&hidden, reach->box);
    for (size_t i = 0; i < under->reach_count; i++)
        if (under->reaches[i].target == screen && !mask_has(&hidden, under->reaches[i].box))
            return &hidden;
    return NULL;
}

bool batch_covers_itself(Batch *batch, SDL_Renderer *renderer, const Canvas *screen)
{
    return !find_hidden(batch, batch, renderer, screen);
}

void batch_make_lasting(Batch *batch, Batch *next, SDL_Renderer *renderer, Canvas *screen)
{
    const Mask *hidden = NULL;
    bool has_lasting = false;
    for (size_t i = 0; i < batch->target_count; i++) {
        Canvas *target = batch->targets[i];
        bool lasts = target->covered_age != next->age;
        if (lasts && target == screen)
            lasts = (hidden = find_hidden(batch, next, renderer, screen));
        target->need = lasts ? target->bounds : (SDL_Rect){0};
        has_lasting |= lasts;
    }
    if (!has_lasting)
        return;
    find_reaches(batch);
    mark_wanted(batch, screen, hidden);
    make_wanted(batch, renderer, true);
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, hash);
}

/* Of an upload's pixels, only those that are needed count, and so they are left out here. */
static uint64_t hash_of(const Reach *reach)
{
    const Draw *draw = reach->draw;
    uint64_t facts[] = {reach->target->version, reach->source ? reach->source->version : 0, draw->kind,
                        draw->scale_mode};
    uint64_t hash = mix(mix(0, facts, sizeof facts), &draw->paint, sizeof draw->paint);
    if (draw->kind == DRAW_UPLOAD)
        return mix(hash, draw->arguments, sizeof(KeptUpload));
    return mix(mix(hash, reach->framing, sizeof *reach->framing), draw->arguments, draw->size);
}

static uint64_t mix_upload(uint64_t hash, const Reach *reach, SDL_Rect part)
{
    const KeptUpload *upload = (const KeptUpload *)reach->draw->arguments;
    size_t bytes = SDL_BYTESPERPIXEL(reach->target->format);
    part = rect_moved(part, -upload->area.x, -upload->area.y);
    for (int y = part.y; y < part.y + part.h; y++)
        hash = mix(hash, upload->pixels + (size_t)y * (size_t)upload->pitch + (size_t)part.x * bytes,
                   (size_t)part.w * bytes);
    return hash;
}

uint64_t batch_sign(Batch *batch, Canvas *screen, SDL_Rect part)
{
    need_only(batch, screen, part);
    for (size_t i = 0; !batch->has_hashes && i < batch->reach_count; i++)
        batch->reaches[i].hash = hash_of(&batch->reaches[i]);
    batch->has_hashes = true;
    uint64_t hash = mix(screen->version, &part, sizeof part);
    for (size_t i = batch->reach_count; i-- > 0;) {
        const Reach *reach = &batch->reaches[i];
        if (!is_needed(reach))
            continue;
        SDL_Rect needed = rect_intersection(reach->box, reach->target->need);
        hash = mix(hash, &reach->hash, sizeof reach->hash);
        if (reach->draw->kind == DRAW_UPLOAD)
            hash = mix_upload(hash, reach, needed);
        pass_need_on(reach, needed);
    }
    return hash;
}

void batch_empty(Batch *batch)
{
    batch->list.size = batch->target_count = batch->reach_count = 0;
    batch->has_reaches = batch->has_hashes = false;
}

void batch_clear(Batch *batch)
{
    free(batch->list.bytes);
    free(batch->targets);
    free(batch->reaches);
}
