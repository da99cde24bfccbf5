#include "common/agent/draw/deferred.h"

#include "common/agent/draw/renderer.h"
#include "common/agent/draw/snapshot.h"

/* Of a batch, with the textures that it keeps alive. A 4K frame fits twice. */
enum { MOST_BYTES = 80 << 20 };

static void begin_batches(Deferred *deferred)
{
    deferred->shown.age = deferred->current.age + 1;
    deferred->current.age = deferred->shown.age + 1;
    deferred->has_setting = false;
}

void deferred_init(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    deferred->is_on =
        renderer->window && agent_settings.shortcuts & SHORTCUT_SKIP_DRAWS && REAL(SDL_RenderCopyExF);
    canvas_touch(&deferred->screen);
    begin_batches(deferred);
}

static void bury(Texture **doomed, bool destroys)
{
    for (Texture *texture; (texture = *doomed);) {
        *doomed = texture->next_doomed;
        if (destroys)
            REAL(SDL_DestroyTexture)(texture->canvas.handle);
        texture_free(texture);
    }
}

/* SDL destroys the textures along with their renderer. No canvas reaches the age that is left. */
void deferred_clear(Deferred *deferred)
{
    bury(&deferred->doomed_shown, false);
    bury(&deferred->doomed, false);
    batch_clear(&deferred->shown);
    batch_clear(&deferred->current);
    *deferred = (Deferred){.shown.age = UINT64_MAX};
}

static bool is_written(const Deferred *deferred, const Canvas *canvas)
{
    return canvas->written_age >= deferred->shown.age;
}

static bool is_in_use(const Deferred *deferred, const Canvas *canvas)
{
    return canvas->read_age >= deferred->shown.age || is_written(deferred, canvas);
}

static void make_shown(Renderer *renderer)
{
    batch_make_all(&renderer->deferred.shown, renderer->handle);
    batch_empty(&renderer->deferred.shown);
}

void deferred_catch_up(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    if (!deferred->is_on)
        return;
    make_shown(renderer);
    snapshot_keep(renderer->window);
    batch_make_all(&deferred->current, renderer->handle);
    batch_empty(&deferred->current);
    bury(&deferred->doomed_shown, true);
    bury(&deferred->doomed, true);
    deferred->doomed_bytes = 0;
    begin_batches(deferred);
}

static inline void make_room(Renderer *renderer)
{
    if (renderer->deferred.current.list.size + renderer->deferred.doomed_bytes > MOST_BYTES)
        deferred_catch_up(renderer);
}

static void note_written(Batch *batch, Canvas *target)
{
    if (target->written_age == batch->age)
        return;
    target->written_age = batch->age;
    RESERVE(batch->targets, batch->target_capacity, batch->target_count + 1);
    batch->targets[batch->target_count++] = target;
}

static Canvas *target_of(Renderer *renderer)
{
    return renderer->target ? &renderer->target->canvas : &renderer->deferred.screen;
}

static void add_setting(Renderer *renderer)
{
    Batch *batch = &renderer->deferred.current;
    Draw *setting =
        draw_list_add(&batch->list, DRAW_SETTING, target_of(renderer), (Paint){0}, sizeof(Framing));
    memcpy(setting->arguments, &renderer->framing, sizeof(Framing));
    note_written(batch, setting->canvas);
    renderer->deferred.has_setting = true;
}

static inline Draw *add_draw(Renderer *renderer, DrawKind kind, Texture *source, Paint paint, size_t size)
{
    Batch *batch = &renderer->deferred.current;
    make_room(renderer);
    renderer_frame(renderer);
    if (!renderer->deferred.has_setting)
        add_setting(renderer);
    if (source)
        source->canvas.read_age = batch->age;
    return draw_list_add(&batch->list, kind, source ? &source->canvas : NULL, paint, size);
}

static inline bool can_be_covered(const Deferred *deferred, const Canvas *target)
{
    return target->covered_age != deferred->current.age && target->read_age != deferred->current.age;
}

static inline void note_cover(Renderer *renderer, Canvas *target, const Draw *draw)
{
    if (!can_be_covered(&renderer->deferred, target) ||
        (draw->kind == DRAW_COPY && cover_of(draw->paint, draw->canvas) != COVER_ALL))
        return;
    Reach reach = reach_of(draw, target, &renderer->framing);
    if (reach.cover == COVER_ALL && rect_equals(reach.box, target->bounds))
        target->covered_age = renderer->deferred.current.age;
}

bool deferred_wipe(Renderer *renderer, Paint paint)
{
    if (renderer->deferred.is_on)
        note_cover(renderer, target_of(renderer), add_draw(renderer, DRAW_CLEAR, NULL, paint, 0));
    return renderer->deferred.is_on;
}

bool deferred_shapes(Renderer *renderer, Shapes shapes)
{
    if (!renderer->deferred.is_on)
        return false;
    size_t count = (size_t)shapes.count * (size_t)shapes.numbers_each;
    Draw *draw = add_draw(renderer, DRAW_SHAPES, NULL, paint_of_renderer(renderer->handle),
                          sizeof(KeptShapes) + count * sizeof(float));
    KeptShapes *kept = (KeptShapes *)draw->arguments;
    *kept = (KeptShapes){shapes.call, shapes.count, shapes.numbers_each};
    for (size_t i = 0; i < count; i++)
        kept->numbers[i] =
            shapes.are_floats ? ((const float *)shapes.numbers)[i] : (float)((const int *)shapes.numbers)[i];
    if (shapes.call == HOOK_SDL_RenderFillRectsF)
        note_cover(renderer, target_of(renderer), draw);
    return true;
}

bool deferred_copy(Renderer *renderer, Texture *source, Paint paint, const Copy *copy)
{
    if (!renderer->deferred.is_on)
        return false;
    Draw *draw = add_draw(renderer, DRAW_COPY, source, paint, sizeof *copy);
    memcpy(draw->arguments, copy, sizeof *copy);
    note_cover(renderer, target_of(renderer), draw);
    return true;
}

bool deferred_mesh(Renderer *renderer, Texture *source, Paint paint, const Mesh *mesh)
{
    if (!renderer->deferred.is_on)
        return false;
    int index_count = mesh->indices ? mesh->index_count : 0;
    size_t vertex_size = sizeof(SDL_Vertex) * (size_t)mesh->vertex_count;
    size_t index_size = sizeof(int) * (size_t)index_count;

    Draw *draw = add_draw(renderer, DRAW_MESH, source, paint, sizeof(KeptMesh) + vertex_size + index_size);
    KeptMesh *kept = (KeptMesh *)draw->arguments;
    *kept = (KeptMesh){mesh->vertex_count, index_count};
    memcpy(kept->vertices, mesh->vertices, vertex_size);
    if (index_count)
        memcpy(kept->vertices + mesh->vertex_count, mesh->indices, index_size);
    return true;
}

void deferred_before_change(Texture *texture)
{
    if (is_in_use(&texture->renderer->deferred, &texture->canvas))
        deferred_catch_up(texture->renderer);
    canvas_touch(&texture->canvas);
}

bool deferred_upload(Texture *texture, SDL_Rect area, const void *pixels, int pitch)
{
    Renderer *renderer = texture->renderer;
    Canvas *canvas = &texture->canvas;
    make_room(renderer);
    if (!is_in_use(&renderer->deferred, canvas) || SDL_ISPIXELFORMAT_FOURCC(canvas->format)) {
        deferred_before_change(texture);
        return false;
    }
    Batch *batch = &renderer->deferred.current;
    int row_size = area.w * (int)SDL_BYTESPERPIXEL(canvas->format);
    Draw *draw = draw_list_add(&batch->list, DRAW_UPLOAD, canvas, (Paint){0},
                               sizeof(KeptUpload) + (size_t)row_size * (size_t)area.h);
    KeptUpload *kept = (KeptUpload *)draw->arguments;
    *kept = (KeptUpload){area, row_size};
    pixels_copy_rows(kept->pixels, row_size, pixels, pitch, row_size, area.h);
    note_written(batch, canvas);
    note_cover(renderer, canvas, draw);
    return true;
}

bool deferred_destroy(Texture *texture)
{
    Renderer *renderer = texture->renderer;
    Deferred *deferred = &renderer->deferred;
    Canvas *canvas = &texture->canvas;
    make_room(renderer);
    if (!is_in_use(deferred, canvas))
        return false;

    if (can_be_covered(deferred, canvas))
        canvas->covered_age = deferred->current.age;
    deferred->doomed_bytes += sizeof(uint32_t) * (size_t)canvas->bounds.w * (size_t)canvas->bounds.h;
    texture->next_doomed = deferred->doomed;
    deferred->doomed = texture;
    return true;
}

void deferred_before_read(Renderer *renderer)
{
    if (is_written(&renderer->deferred, target_of(renderer)))
        deferred_catch_up(renderer);
}

static bool repaints_its_textures(const Deferred *deferred, const Batch *batch)
{
    for (size_t i = 0; i < batch->target_count; i++)
        if (batch->targets[i] != &deferred->screen && batch->targets[i]->covered_age != batch->age)
            return false;
    return true;
}

void deferred_end_frame(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    for (Texture *texture = deferred->doomed_shown; texture; texture = texture->next_doomed)
        texture->canvas.covered_age = deferred->current.age;
    batch_make_lasting(&deferred->shown, &deferred->current, renderer->handle, &deferred->screen);
    batch_empty(&deferred->shown);
    bury(&deferred->doomed_shown, true);

    Batch emptied = deferred->shown;
    deferred->shown = deferred->current;
    deferred->current = emptied;
    deferred->current.age = deferred->shown.age + 1;
    deferred->has_setting = false;
    deferred->doomed_shown = deferred->doomed;
    deferred->doomed = NULL;
    deferred->doomed_bytes = 0;
    deferred->redrawing = !repaints_its_textures(deferred, &deferred->shown)    ? REDRAWING_IS_UNSAFE
                          : deferred->screen.covered_age == deferred->shown.age ? REDRAWING_IS_SAFE
                                                                                : REDRAWING_IS_UNTRIED;
}

/* A frame that cannot be drawn twice is drawn whole, and leaves nothing to draw. So is any under
 * sdl2-compat, whose scaler is not the one that reach.c describes. */
static void settle_redrawing(Renderer *renderer)
{
    Deferred *deferred = &renderer->deferred;
    if (deferred->redrawing == REDRAWING_IS_UNSAFE || sdl_is_compat() ||
        (deferred->redrawing == REDRAWING_IS_UNTRIED &&
         !batch_covers_itself(&deferred->shown, renderer->handle, &deferred->screen)))
        make_shown(renderer);
    deferred->redrawing = REDRAWING_IS_SAFE;
}

uint64_t deferred_sign_shown(Renderer *renderer, SDL_Rect part)
{
    settle_redrawing(renderer);
    return batch_sign(&renderer->deferred.shown, &renderer->deferred.screen, part);
}

void deferred_draw_shown(Renderer *renderer, const SDL_Rect *parts, size_t count)
{
    settle_redrawing(renderer);
    batch_make_parts(&renderer->deferred.shown, renderer->handle, &renderer->deferred.screen, parts, count);
}
