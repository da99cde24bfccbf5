/* A renderer's draws: each is repeated on the target's sheet, and then made or skipped. */
#include "common/agent/draw/renderer.h"
#include "common/agent/hooks.h"

static const Viewport *viewport_of(Renderer *renderer)
{
    renderer_frame(renderer);
    return &renderer->viewport;
}

static Box box_of_float_rect(SDL_FRect rect)
{
    return box_at(rect.x, rect.y, rect.w, rect.h);
}

static Stroke stroke_of_paint(Paint paint, Texture *texture)
{
    Stroke stroke = {.blend = blend_of_mode(paint.blend), .alpha = (float)paint.colour.a / 255};
    if (texture) {
        stroke.source = &texture->sheet;
        stroke.opacity = &texture->sheet.opacity;
    }
    return stroke;
}

/* Notes that TEXTURE is drawn from, and returns how. */
static Paint use_texture(Texture *texture)
{
    if (texture->lock_area.w)
        texture_commit(texture);
    Paint paint = paint_of_texture(texture->canvas.handle);
    texture->is_unblended = paint.blend == SDL_BLENDMODE_NONE;
    return paint;
}

/* Keeping the opacity of a whole scene costs much, and is needless if the scene is never blended. */
static void note_repaint(Texture *target)
{
    repaints_note_repaint(&target->repaints);
    target->sheet.tracks_opacity = SDL_ISPIXELFORMAT_ALPHA(target->canvas.format) &&
                                   !(target->is_unblended && target->repaints.streak > 1);
    if (!target->sheet.tracks_opacity)
        opacity_fill(&target->sheet.opacity, true);
}

static void paint(Renderer *renderer, const Stroke *stroke)
{
    Sheet *sheet = renderer_sheet(renderer);
    bool is_solid = !stroke->opacity || opacity_is_all(stroke->opacity, true);
    if (renderer->target &&
        (stroke->blend == BLEND_REPLACE || (stroke->blend == BLEND_OVER && stroke->alpha == 1 && is_solid))) {
        Box area = box_intersection(affine_bounds(&stroke->map, stroke->from), stroke->clip);
        if (affine_is_upright(&stroke->map) && box_has_box(area, sheet_box(sheet)))
            note_repaint(renderer->target);
    }
    sheet_paint(sheet, stroke);
}

/* Whether a draw may show a target to be repainted in each frame, which ends the tracking of its opacity. */
static bool may_repaint(const Renderer *renderer)
{
    return renderer->target && !repaints_are_steady(&renderer->target->repaints);
}

/* Whether a draw must be described. */
static inline bool needs_stroke(Renderer *renderer, const Texture *source)
{
    return sheet_is_affected(renderer_sheet(renderer), source ? &source->sheet : NULL) ||
           may_repaint(renderer);
}

/* The functions named trace_* return whether to skip the draw. */

static bool trace_clear(SDL_Renderer *handle)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer)
        return false;
    renderer->knows_framing = false; /* the window may have been resized */
    Paint colour = paint_of_renderer(handle);
    sheet_wipe(renderer_sheet(renderer), !renderer->target || colour.colour.a >= OPAQUE_ALPHA);
    if (renderer->target)
        note_repaint(renderer->target);
    return deferred_wipe(renderer, colour);
}

int hook_SDL_RenderClear(SDL_Renderer *handle)
{
    return trace_clear(handle) ? 0 : REAL(SDL_RenderClear)(handle);
}

static Box shape_box(Shapes shapes, int index)
{
    if (shapes.are_floats)
        return box_of_float_rect(((const SDL_FRect *)shapes.numbers)[index]);
    return box_of_rect((const SDL_Rect *)shapes.numbers + index, UNIT_BOX);
}

static void paint_fills(Renderer *renderer, Shapes shapes)
{
    const Viewport *viewport = viewport_of(renderer);
    Stroke stroke = stroke_of_paint(paint_of_renderer(renderer->handle), NULL);
    stroke.map = viewport->map;
    stroke.clip = viewport->clip;
    for (int i = 0; i < shapes.count; i++) {
        stroke.from = shape_box(shapes, i);
        if (!box_is_empty(stroke.from))
            paint(renderer, &stroke);
    }
}

/* Points, lines and outlines hide no text, but they do part one label from the next. */
static bool trace_shapes(SDL_Renderer *handle, Shapes shapes)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer || !shapes.numbers || shapes.count < 1)
        return false;
    if (shapes.call == HOOK_SDL_RenderFillRectsF && needs_stroke(renderer, NULL))
        paint_fills(renderer, shapes);
    else
        renderer_sheet(renderer)->run++;
    return deferred_shapes(renderer, shapes);
}

/* A NULL rectangle stands for the whole viewport. */
static bool trace_rect(SDL_Renderer *handle, HookId call, const void *rect, bool has_floats)
{
    if (rect || !handle)
        return trace_shapes(handle, (Shapes){call, rect, has_floats, 1, 4});
    Framing framing = framing_of(handle);
    SDL_FRect all = framing_whole(&framing);
    return trace_shapes(handle, (Shapes){call, &all, true, 1, 4});
}

#define SHAPE_DRAW(slot, name, trace, parameters, arguments) \
    int hook_##name parameters                               \
    {                                                        \
        return (trace) ? 0 : REAL(name) arguments;           \
    }
#include "common/agent/hooks/shapes.def"

static Affine map_copy(Box from, Box to, const Copy *copy)
{
    Box flipped = to;
    if (copy->flip & SDL_FLIP_HORIZONTAL)
        flipped = (Box){to.right, flipped.top, to.left, flipped.bottom};
    if (copy->flip & SDL_FLIP_VERTICAL)
        flipped = (Box){flipped.left, to.bottom, flipped.right, to.top};
    Affine map = affine_between(from, flipped);
    if (copy->degrees == 0)
        return map;
    Point centre =
        copy->has_centre ? (Point){to.left + copy->centre.x, to.top + copy->centre.y} : box_centre(to);
    double radians = copy->degrees * M_PI / 180;
    float sine = (float)REAL(SDL_sin)(radians), cosine = (float)REAL(SDL_cos)(radians);
    map = affine_then(map, affine_shift(-centre.x, -centre.y));
    return affine_then(map, (Affine){centre, {cosine, sine}, {-sine, cosine}});
}

static void paint_copy(Renderer *renderer, Texture *texture, Paint how, const Copy *copy)
{
    const Viewport *viewport = viewport_of(renderer);
    Stroke stroke = stroke_of_paint(how, texture);
    Box all = sheet_box(&texture->sheet), area = copy->has_to ? box_of_float_rect(copy->to) : viewport->all;
    stroke.from = box_intersection(box_of_rect(copy->has_from ? &copy->from : NULL, all), all);
    stroke.map = affine_then(map_copy(stroke.from, area, copy), viewport->map);
    stroke.clip = viewport->clip;
    if (!box_is_empty(stroke.from) && !box_is_empty(area))
        paint(renderer, &stroke);
}

static bool passes_over(Renderer *renderer, const Texture *texture, const Copy *copy)
{
    if (!copy->has_to || copy->degrees != 0 || may_repaint(renderer))
        return false;
    const Viewport *viewport = viewport_of(renderer);
    Box area = box_intersection(affine_bounds(&viewport->map, box_of_float_rect(copy->to)), viewport->clip);
    return sheet_pass_over(renderer_sheet(renderer), &texture->sheet, area);
}

static bool trace_copy(SDL_Renderer *handle, SDL_Texture *source, const SDL_Rect *from, const SDL_FRect *to,
                       Copy *copy)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    Texture *texture = texture_find(source);
    if (!renderer || !texture || texture->renderer != renderer)
        return false;
    copy->has_from = from;
    copy->from = from ? *from : (SDL_Rect){0};
    copy->has_to = to;
    copy->to = to ? *to : (SDL_FRect){0};
    Paint how = use_texture(texture);
    if (needs_stroke(renderer, texture) && !passes_over(renderer, texture, copy))
        paint_copy(renderer, texture, how, copy);
    return deferred_copy(renderer, texture, how, copy);
}

#define FLOAT_RECT(rect) \
    ((rect) ? &(SDL_FRect){(float)(rect)->x, (float)(rect)->y, (float)(rect)->w, (float)(rect)->h} : NULL)

int hook_SDL_RenderCopy(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from, const SDL_Rect *to)
{
    if (trace_copy(handle, texture, from, FLOAT_RECT(to), &(Copy){0}))
        return 0;
    return REAL(SDL_RenderCopy)(handle, texture, from, to);
}

int hook_SDL_RenderCopyF(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from,
                         const SDL_FRect *to)
{
    if (trace_copy(handle, texture, from, to, &(Copy){0}))
        return 0;
    return REAL(SDL_RenderCopyF)(handle, texture, from, to);
}

int hook_SDL_RenderCopyEx(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from,
                          const SDL_Rect *to, double degrees, const SDL_Point *centre, SDL_RendererFlip flip)
{
    Copy copy = {.degrees = degrees, .flip = flip, .has_centre = centre};
    if (centre)
        copy.centre = (SDL_FPoint){(float)centre->x, (float)centre->y};
    if (trace_copy(handle, texture, from, FLOAT_RECT(to), &copy))
        return 0;
    return REAL(SDL_RenderCopyEx)(handle, texture, from, to, degrees, centre, flip);
}

int hook_SDL_RenderCopyExF(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from,
                           const SDL_FRect *to, double degrees, const SDL_FPoint *centre,
                           SDL_RendererFlip flip)
{
    Copy copy = {.degrees = degrees, .flip = flip, .has_centre = centre};
    if (centre)
        copy.centre = *centre;
    if (trace_copy(handle, texture, from, to, &copy))
        return 0;
    return REAL(SDL_RenderCopyExF)(handle, texture, from, to, degrees, centre, flip);
}

static void paint_mesh_triangle(Sheet *sheet, Stroke stroke, const Affine *map, const Mesh *mesh, int first)
{
    Point corners[3], texels[3];
    stroke.alpha = 0;
    for (int i = 0; i < 3; i++) {
        int index = mesh->indices ? mesh->indices[first + i] : first + i;
        if (index < 0 || index >= mesh->vertex_count)
            return;
        const SDL_Vertex *vertex = &mesh->vertices[index];
        corners[i] = affine_apply(map, (Point){vertex->position.x, vertex->position.y});
        stroke.alpha += (float)vertex->color.a / (3 * 255);
        if (stroke.source)
            texels[i] = (Point){vertex->tex_coord.x * (float)stroke.source->width,
                                vertex->tex_coord.y * (float)stroke.source->height};
    }
    sheet_paint_triangle(sheet, stroke, corners, stroke.source ? texels : NULL);
}

static bool trace_mesh(SDL_Renderer *handle, SDL_Texture *source, Mesh mesh)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    Texture *texture = texture_find(source);
    int count = mesh.indices ? mesh.index_count : mesh.vertex_count;
    if (!renderer || !mesh.vertices || mesh.vertex_count < 3 || count < 3 ||
        (source && (!texture || texture->renderer != renderer)))
        return false;
    Paint how = texture ? use_texture(texture) : paint_of_renderer(handle);
    Sheet *sheet = renderer_sheet(renderer);
    if (sheet_is_affected(sheet, texture ? &texture->sheet : NULL)) {
        const Viewport *viewport = viewport_of(renderer);
        Stroke stroke = stroke_of_paint(how, texture);
        stroke.clip = viewport->clip;
        for (int first = 0; first + 3 <= count; first += 3)
            paint_mesh_triangle(sheet, stroke, &viewport->map, &mesh, first);
    }
    return deferred_mesh(renderer, texture, how, &mesh);
}

int hook_SDL_RenderGeometry(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Vertex *vertices,
                            int vertex_count, const int *indices, int index_count)
{
    if (trace_mesh(handle, texture, (Mesh){vertices, vertex_count, indices, index_count}))
        return 0;
    return REAL(SDL_RenderGeometry)(handle, texture, vertices, vertex_count, indices, index_count);
}

static void gather(void *field, size_t size, const void *array, int stride, int index)
{
    if (array)
        memcpy(field, (const char *)array + (ptrdiff_t)stride * index, size);
}

int hook_SDL_RenderGeometryRaw(SDL_Renderer *handle, SDL_Texture *texture, const float *positions,
                               int position_stride, const SDL_Color *colours, int colour_stride,
                               const float *texels, int texel_stride, int vertex_count, const void *indices,
                               int index_count, int index_size)
{
    static SDL_Vertex *vertices;
    static int *numbers;
    static size_t vertex_capacity, number_capacity;
    RESERVE(vertices, vertex_capacity, (size_t)SDL_max(vertex_count, 0));
    RESERVE(numbers, number_capacity, (size_t)SDL_max(index_count, 1));
    for (int i = 0; i < vertex_count; i++) {
        gather(&vertices[i].position, sizeof(SDL_FPoint), positions, position_stride, i);
        gather(&vertices[i].color, sizeof(SDL_Color), colours, colour_stride, i);
        gather(&vertices[i].tex_coord, sizeof(SDL_FPoint), texture ? texels : NULL, texel_stride, i);
    }
    for (int i = 0; indices && i < index_count; i++)
        numbers[i] = (int)read_index(indices, index_size, (size_t)i);
    if (positions &&
        trace_mesh(handle, texture, (Mesh){vertices, vertex_count, indices ? numbers : NULL, index_count}))
        return 0;
    return REAL(SDL_RenderGeometryRaw)(handle, texture, positions, position_stride, colours, colour_stride,
                                       texels, texel_stride, vertex_count, indices, index_count, index_size);
}
