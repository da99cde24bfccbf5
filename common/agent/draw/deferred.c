#include "common/agent/draw/deferred.h"

#include "common/agent/draw/renderer.h"

#include <stdlib.h>

enum { MOST_BYTES = 32 << 20 };

/* An age is that of the current frame, or one less for the frame that is shown. Older draws are gone, and 0
 * is never. */
static uint64_t current_age(const Deferred *deferred)
{
    return deferred->age + 2;
}

static bool is_shown(const Deferred *deferred, uint64_t age)
{
    return age + 1 == current_age(deferred) && deferred->shown.size;
}

static bool is_pending(const Deferred *deferred, uint64_t age)
{
    return age == current_age(deferred) || is_shown(deferred, age);
}

/* Whether the last frame drew on anything that this frame has not drawn over. */
static bool needs_shown(const Renderer *renderer)
{
    const Deferred *deferred = &renderer->deferred;
    float most_of_screen = 0.7F * (float)renderer->view_area.w * (float)renderer->view_area.h;
    return deferred->shown.target_count > 0 ||
           (deferred->shown.size && !draw_list_paints(&deferred->current, most_of_screen));
}

static void catch_up(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    deferred->has_lost_shown |= deferred->shown.is_spoilt || deferred->screen_age == current_age(deferred);
    if (deferred->current.is_spoilt)
        skipping_note_loss(0);
    else if (deferred->shown.is_spoilt && needs_shown(renderer))
        skipping_note_loss(1);
    draw_list_run(&deferred->shown, renderer->handle, renderer->target_handle);
    draw_list_run(&deferred->current, renderer->handle, renderer->target_handle);
    deferred->age += 2;
}

/* Drawing late costs a whole frame, so TEXTURE must earn being skipped again. */
static void catch_up_for(Renderer *renderer, Texture *texture)
{
    repaints_note_setback(&texture->repaints);
    catch_up(renderer);
}

void deferred_before_change(Renderer *renderer, Texture *texture)
{
    Deferred *deferred = &renderer->deferred;
    if (is_pending(deferred, texture->written_age)) {
        catch_up_for(renderer, texture);
    } else if (is_pending(deferred, texture->read_age)) {
        deferred->shown.is_spoilt = deferred->shown.size;
        deferred->current.is_spoilt |= texture->read_age == current_age(deferred);
    }
}

static bool can_skip(const Renderer *renderer)
{
    const Texture *target = renderer->target;
    return skipping_draws && renderer->window && renderer->deferred.current.size < MOST_BYTES &&
           (!target || repaints_are_steady(&target->repaints)) && REAL(SDL_RenderCopyExF);
}

static void prepare_to_draw(Renderer *renderer, Texture *source)
{
    Deferred *deferred = &renderer->deferred;
    if (source && is_pending(deferred, source->written_age))
        catch_up_for(renderer, source);
    if (renderer->target) {
        deferred_before_change(renderer, renderer->target);
        return;
    }
    if (is_pending(deferred, deferred->screen_age))
        catch_up(renderer);
    deferred->has_lost_shown = true;
}

static void note_target(Deferred *deferred, Texture *target)
{
    if (!target) {
        deferred->screen_age = current_age(deferred);
    } else if (target->written_age != current_age(deferred)) {
        deferred->shown.target_count -= is_shown(deferred, target->written_age);
        deferred->current.target_count++;
        target->written_age = current_age(deferred);
    }
}

/* Returns room for SIZE bytes of arguments; or NULL if the draw must be made now. */
static void *put_off(Renderer *renderer, DrawKind kind, Texture *source, size_t size)
{
    Deferred *deferred = &renderer->deferred;
    if (!can_skip(renderer)) {
        prepare_to_draw(renderer, source);
        return NULL;
    }
    if (source && is_shown(deferred, source->written_age))
        catch_up_for(renderer, source);
    if (source)
        source->read_age = current_age(deferred);
    note_target(deferred, renderer->target);
    return draw_list_add(&deferred->current, kind, renderer->handle, renderer_framing(renderer),
                         renderer->target_handle, source ? source->handle : NULL, size);
}

bool deferred_clear(Renderer *renderer)
{
    return put_off(renderer, DRAW_CLEAR, NULL, 0);
}

bool deferred_shapes(Renderer *renderer, Shapes shapes)
{
    size_t count = (size_t)shapes.count * (size_t)shapes.numbers_each;
    KeptShapes *kept = put_off(renderer, DRAW_SHAPES, NULL, sizeof *kept + count * sizeof(float));
    if (!kept)
        return false;
    *kept = (KeptShapes){shapes.call, shapes.count};
    for (size_t i = 0; i < count; i++)
        kept->numbers[i] =
            shapes.are_floats ? ((const float *)shapes.numbers)[i] : (float)((const int *)shapes.numbers)[i];
    return true;
}

bool deferred_copy(Renderer *renderer, Texture *source, const Copy *copy)
{
    Copy *kept = put_off(renderer, DRAW_COPY, source, sizeof *kept);
    if (kept)
        *kept = *copy;
    return kept;
}

bool deferred_mesh(Renderer *renderer, Texture *source, const Mesh *mesh)
{
    int index_count = mesh->indices ? mesh->index_count : 0;
    size_t vertex_size = sizeof(SDL_Vertex) * (size_t)mesh->vertex_count;
    size_t index_size = sizeof(int) * (size_t)index_count;
    KeptMesh *kept = put_off(renderer, DRAW_MESH, source, sizeof *kept + vertex_size + index_size);
    if (!kept)
        return false;
    *kept = (KeptMesh){mesh->vertex_count, index_count};
    memcpy(kept->vertices, mesh->vertices, vertex_size);
    if (index_count)
        memcpy(kept->vertices + mesh->vertex_count, mesh->indices, index_size);
    return true;
}

bool deferred_destroy(Renderer *renderer, Texture *texture)
{
    Deferred *deferred = &renderer->deferred;
    if (!is_pending(deferred, texture->read_age) && !is_pending(deferred, texture->written_age))
        return false;
    if (texture == renderer->target || deferred->current.size >= MOST_BYTES) {
        catch_up(renderer);
        return false;
    }
    draw_list_add(&deferred->current, DRAW_DESTROY, renderer->handle, renderer_framing(renderer), NULL,
                  texture->handle, 0);
    return true;
}

bool deferred_before_read(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    uint64_t age = renderer->target ? renderer->target->written_age : deferred->screen_age;
    if (!is_pending(deferred, age))
        return renderer->target || skipping_frame_is_true();
    catch_up(renderer);
    return skipping_frame_is_true();
}

bool deferred_end_frame(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    if (needs_shown(renderer))
        catch_up(renderer);
    draw_list_drop(&deferred->shown);
    DrawList emptied = deferred->shown;
    deferred->shown = deferred->current;
    deferred->current = emptied;
    deferred->age++;
    deferred->has_lost_shown = false;
    return is_shown(deferred, deferred->screen_age);
}

bool deferred_draw_shown(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    if (deferred->has_lost_shown || deferred->shown.is_spoilt)
        return false;
    draw_list_run(&deferred->shown, renderer->handle, renderer->target_handle);
    return true;
}

void deferred_free(Deferred *deferred)
{
    free(deferred->shown.bytes);
    free(deferred->current.bytes);
}
