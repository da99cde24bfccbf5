#include "common/agent/draw/draw_list.h"

#include "common/agent/draw/geometry.h"

#include <string.h>

/* Of a texture, or of a renderer's own draws. */
typedef struct Paint {
    SDL_Color colour;
    SDL_BlendMode blend;
} Paint;

typedef struct Draw {
    DrawKind kind;
    uint32_t size; /* with its arguments */
    SDL_Texture *target, *texture;
    Framing framing;
    Paint paint;
    uint64_t arguments[];
} Draw;

typedef int DrawShapes(SDL_Renderer *renderer, const void *shapes, int count);

Framing framing_of(SDL_Renderer *renderer)
{
    Framing framing = {.is_clipped = REAL(SDL_RenderIsClipEnabled)(renderer)};
    REAL(SDL_RenderGetViewport)(renderer, &framing.viewport);
    REAL(SDL_RenderGetScale)(renderer, &framing.scale.x, &framing.scale.y);
    if (framing.is_clipped)
        REAL(SDL_RenderGetClipRect)(renderer, &framing.clip);
    return framing;
}

/* Under sdl2-compat, the scale that is read includes that of the logical size, but the one that is set does
 * not. */
static void set_scale(SDL_Renderer *renderer, SDL_FPoint wanted)
{
    SDL_FPoint base;
    REAL(SDL_RenderSetScale)(renderer, 1, 1);
    REAL(SDL_RenderGetScale)(renderer, &base.x, &base.y);
    REAL(SDL_RenderSetScale)(renderer, wanted.x / base.x, wanted.y / base.y);
}

/* SDL rounds what it reports, so what has not changed is left alone. */
static void set_framing(SDL_Renderer *renderer, const Framing *wanted)
{
    Framing now = framing_of(renderer);
    if (now.scale.x != wanted->scale.x || now.scale.y != wanted->scale.y) {
        set_scale(renderer, wanted->scale);
        now = framing_of(renderer);
    }
    if (memcmp(&now.viewport, &wanted->viewport, sizeof now.viewport) != 0)
        REAL(SDL_RenderSetViewport)(renderer, &wanted->viewport);
    if (now.is_clipped != wanted->is_clipped || memcmp(&now.clip, &wanted->clip, sizeof now.clip) != 0)
        REAL(SDL_RenderSetClipRect)(renderer, wanted->is_clipped ? &wanted->clip : NULL);
}

static void read_paint(SDL_Renderer *renderer, SDL_Texture *texture, Paint *paint)
{
    SDL_Color *colour = &paint->colour;
    if (texture) {
        REAL(SDL_GetTextureColorMod)(texture, &colour->r, &colour->g, &colour->b);
        REAL(SDL_GetTextureAlphaMod)(texture, &colour->a);
        REAL(SDL_GetTextureBlendMode)(texture, &paint->blend);
    } else {
        REAL(SDL_GetRenderDrawColor)(renderer, &colour->r, &colour->g, &colour->b, &colour->a);
        REAL(SDL_GetRenderDrawBlendMode)(renderer, &paint->blend);
    }
}

static void set_paint(SDL_Renderer *renderer, SDL_Texture *texture, Paint paint)
{
    SDL_Color colour = paint.colour;
    if (texture) {
        REAL(SDL_SetTextureColorMod)(texture, colour.r, colour.g, colour.b);
        REAL(SDL_SetTextureAlphaMod)(texture, colour.a);
        REAL(SDL_SetTextureBlendMode)(texture, paint.blend);
    } else {
        REAL(SDL_SetRenderDrawColor)(renderer, colour.r, colour.g, colour.b, colour.a);
        REAL(SDL_SetRenderDrawBlendMode)(renderer, paint.blend);
    }
}

void *draw_list_add(DrawList *list, DrawKind kind, SDL_Renderer *renderer, const Framing *framing,
                    SDL_Texture *target, SDL_Texture *texture, size_t size)
{
    if (kind == DRAW_DESTROY)
        size = sizeof(uint64_t);
    size = sizeof(Draw) + (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
    if (list->size + size > list->capacity)
        RESERVE(list->bytes, list->capacity, list->size + size);
    Draw *draw = (Draw *)(list->bytes + list->size);
    *draw = (Draw){kind, (uint32_t)size, target, texture, *framing};
    read_paint(renderer, texture, &draw->paint);
    if (kind == DRAW_DESTROY) {
        draw->arguments[0] = list->destroys_end;
        list->destroys_end = list->size + 1;
    }
    list->size += size;
    return draw->arguments;
}

static void run_copy(SDL_Renderer *renderer, SDL_Texture *texture, const Copy *copy)
{
    REAL(SDL_RenderCopyExF)
    (renderer, texture, copy->has_from ? &copy->from : NULL, copy->has_to ? &copy->to : NULL, copy->degrees,
     copy->has_centre ? &copy->centre : NULL, copy->flip);
}

static void run_mesh(SDL_Renderer *renderer, SDL_Texture *texture, const KeptMesh *mesh)
{
    const int *indices = mesh->index_count ? (const int *)(mesh->vertices + mesh->vertex_count) : NULL;
    REAL(SDL_RenderGeometry)
    (renderer, texture, mesh->vertices, mesh->vertex_count, indices, mesh->index_count);
}

static void run_shapes(SDL_Renderer *renderer, const KeptShapes *shapes)
{
    ((DrawShapes *)hooks_real[shapes->call])(renderer, shapes->numbers, shapes->count);
}

static void run(SDL_Renderer *renderer, const Draw *draw)
{
    Paint saved;
    read_paint(renderer, draw->texture, &saved);
    const void *arguments = draw->arguments;
    REAL(SDL_SetRenderTarget)(renderer, draw->target);
    set_framing(renderer, &draw->framing);
    set_paint(renderer, draw->texture, draw->paint);
    if (draw->kind == DRAW_CLEAR)
        REAL(SDL_RenderClear)(renderer);
    else if (draw->kind == DRAW_SHAPES)
        run_shapes(renderer, arguments);
    else if (draw->kind == DRAW_COPY)
        run_copy(renderer, draw->texture, arguments);
    else
        run_mesh(renderer, draw->texture, arguments);
    set_paint(renderer, draw->texture, saved);
}

static const Draw *draw_at(const DrawList *list, size_t offset)
{
    return (const Draw *)(list->bytes + offset);
}

static float mesh_area(const KeptMesh *mesh)
{
    const int *indices = (const int *)(mesh->vertices + mesh->vertex_count);
    float area = 0;
    Point corners[3];
    for (int i = 0; i < (mesh->index_count ?: mesh->vertex_count); i++) {
        int index = mesh->index_count ? SDL_clamp(indices[i], 0, mesh->vertex_count - 1) : i;
        corners[i % 3] = (Point){mesh->vertices[index].position.x, mesh->vertices[index].position.y};
        if (i % 3 == 2) {
            Affine triangle = affine_of_triangle(corners);
            area += magnitude(affine_determinant(&triangle)) / 2;
        }
    }
    return area;
}

/* In the renderer's coordinates. */
static float area_of(const Draw *draw)
{
    const void *arguments = draw->arguments;
    const Copy *copy = arguments;
    const KeptShapes *shapes = arguments;
    if (draw->paint.blend != SDL_BLENDMODE_NONE && draw->paint.colour.a != SDL_ALPHA_OPAQUE)
        return 0;
    if (draw->kind == DRAW_MESH)
        return mesh_area(arguments);
    if (draw->kind == DRAW_COPY)
        return copy->has_to ? copy->to.w * copy->to.h
                            : (float)draw->framing.viewport.w * (float)draw->framing.viewport.h;
    float area = 0;
    if (draw->kind == DRAW_SHAPES && shapes->call == HOOK_SDL_RenderFillRectsF)
        for (const SDL_FRect *rect = (const SDL_FRect *)shapes->numbers, *end = rect + shapes->count;
             rect < end; rect++)
            area += rect->w * rect->h;
    return area;
}

bool draw_list_paints(const DrawList *list, float area)
{
    for (size_t offset = 0; offset < list->size && area > 0; offset += draw_at(list, offset)->size) {
        const Draw *draw = draw_at(list, offset);
        if (draw->kind == DRAW_CLEAR && !draw->target)
            return true;
        if (!draw->target)
            area -= area_of(draw) * draw->framing.scale.x * draw->framing.scale.y;
    }
    return area <= 0;
}

void draw_list_run(DrawList *list, SDL_Renderer *renderer, SDL_Texture *target)
{
    if (!list->size)
        return;
    Framing of_target = framing_of(renderer);
    REAL(SDL_SetRenderTarget)(renderer, NULL);
    Framing of_screen = framing_of(renderer);
    for (size_t offset = 0; offset < list->size; offset += draw_at(list, offset)->size)
        if (draw_at(list, offset)->kind != DRAW_DESTROY)
            run(renderer, draw_at(list, offset));
    REAL(SDL_SetRenderTarget)(renderer, NULL);
    set_framing(renderer, &of_screen);
    REAL(SDL_SetRenderTarget)(renderer, target);
    set_framing(renderer, &of_target);
    REAL(SDL_RenderFlush)(renderer);
    draw_list_drop(list);
}

void draw_list_drop(DrawList *list)
{
    for (size_t end = list->destroys_end; end; end = draw_at(list, end - 1)->arguments[0])
        REAL(SDL_DestroyTexture)(draw_at(list, end - 1)->texture);
    *list = (DrawList){list->bytes, 0, list->capacity};
}
