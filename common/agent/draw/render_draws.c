/* A renderer's draws: each is repeated on the target's sheet, and then made or skipped. */
#include "common/agent/draw/renderer.h"
#include "common/agent/hooks.h"

/* Where a renderer's coordinates fall on its target. */
typedef struct Viewport {
    Affine map;
    Box all; /* in the renderer's coordinates */
    Box clip;
} Viewport;

/* How SDL_RenderCopyEx() turns a texture. */
typedef struct Turn {
    double degrees;
    const SDL_FPoint *centre;
    SDL_RendererFlip flip;
} Turn;

/* The arguments of SDL_RenderGeometryRaw(). */
typedef struct Mesh {
    const void *positions, *colours, *texels, *indices;
    int position_stride, colour_stride, texel_stride, index_size;
    int vertex_count, index_count;
} Mesh;

static Viewport find_viewport(SDL_Renderer *handle)
{
    SDL_Rect area, clip;
    Point scale;
    REAL(SDL_RenderGetViewport)(handle, &area);
    REAL(SDL_RenderGetScale)(handle, &scale.x, &scale.y);
    Viewport viewport = {{{(float)area.x * scale.x, (float)area.y * scale.y}, {scale.x, 0}, {0, scale.y}},
                         box_of_size(area.w, area.h)};
    Box open = viewport.all;
    if (REAL(SDL_RenderIsClipEnabled)(handle)) {
        REAL(SDL_RenderGetClipRect)(handle, &clip);
        open = box_intersection(open, box_of_rect(&clip, open));
    }
    viewport.clip = box_is_empty(open) ? (Box){0} : affine_bounds(&viewport.map, open);
    return viewport;
}

static Box box_of_float_rect(const SDL_FRect *rect, Box whole)
{
    return rect ? box_at(rect->x, rect->y, rect->w, rect->h) : whole;
}

static const SDL_FRect *to_float_rect(const SDL_Rect *rect, SDL_FRect *room)
{
    if (!rect)
        return NULL;
    *room = (SDL_FRect){(float)rect->x, (float)rect->y, (float)rect->w, (float)rect->h};
    return room;
}

static Stroke stroke_of_colour(SDL_Renderer *handle)
{
    SDL_BlendMode mode;
    Uint8 red, green, blue, alpha;
    REAL(SDL_GetRenderDrawBlendMode)(handle, &mode);
    REAL(SDL_GetRenderDrawColor)(handle, &red, &green, &blue, &alpha);
    return (Stroke){.blend = blend_of_mode(mode), .alpha = (float)alpha / 255};
}

static Stroke stroke_of_texture(SDL_Texture *handle, Texture *texture)
{
    SDL_BlendMode mode;
    Uint8 alpha;
    REAL(SDL_GetTextureBlendMode)(handle, &mode);
    REAL(SDL_GetTextureAlphaMod)(handle, &alpha);
    texture->is_unblended = mode == SDL_BLENDMODE_NONE;
    return (Stroke){&texture->sheet, &texture->sheet.opacity, .blend = blend_of_mode(mode),
                    .alpha = (float)alpha / 255};
}

/* Keeping the opacity of a whole scene costs much, and is needless if the scene is never blended. */
static void note_repaint(Texture *target)
{
    repaints_note_repaint(&target->repaints);
    target->sheet.tracks_opacity =
        SDL_ISPIXELFORMAT_ALPHA(target->format) && !(target->is_unblended && target->repaints.streak > 1);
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

/* Whether a draw must be described: it may touch text, or repaint a target that is not yet known to be. */
static bool needs_stroke(Renderer *renderer, const Texture *source)
{
    return sheet_is_affected(renderer_sheet(renderer), source ? &source->sheet : NULL) ||
           (renderer->target && !repaints_are_steady(&renderer->target->repaints));
}

/* The functions named trace_* return whether to skip the draw. */

static bool trace_clear(SDL_Renderer *handle)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer)
        return false;
    bool is_opaque = !renderer->target || stroke_of_colour(handle).alpha * 255 >= OPAQUE_ALPHA;
    sheet_wipe(renderer_sheet(renderer), is_opaque);
    if (renderer->target)
        note_repaint(renderer->target);
    return renderer_skips(renderer);
}

int hook_SDL_RenderClear(SDL_Renderer *handle)
{
    return trace_clear(handle) ? 0 : REAL(SDL_RenderClear)(handle);
}

static bool trace_fill(SDL_Renderer *handle, const SDL_FRect *rect)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer)
        return false;
    if (needs_stroke(renderer, NULL)) {
        Viewport viewport = find_viewport(handle);
        Stroke stroke = stroke_of_colour(handle);
        stroke.from = box_of_float_rect(rect, viewport.all);
        stroke.map = viewport.map;
        stroke.clip = viewport.clip;
        paint(renderer, &stroke);
    }
    return renderer_skips(renderer);
}

int hook_SDL_RenderFillRect(SDL_Renderer *handle, const SDL_Rect *rect)
{
    return trace_fill(handle, to_float_rect(rect, &(SDL_FRect){0})) ? 0
                                                                    : REAL(SDL_RenderFillRect)(handle, rect);
}

int hook_SDL_RenderFillRectF(SDL_Renderer *handle, const SDL_FRect *rect)
{
    return trace_fill(handle, rect) ? 0 : REAL(SDL_RenderFillRectF)(handle, rect);
}

int hook_SDL_RenderFillRects(SDL_Renderer *handle, const SDL_Rect *rects, int count)
{
    bool is_skipped = false;
    for (int i = 0; rects && i < count; i++)
        is_skipped = trace_fill(handle, to_float_rect(&rects[i], &(SDL_FRect){0}));
    return is_skipped ? 0 : REAL(SDL_RenderFillRects)(handle, rects, count);
}

int hook_SDL_RenderFillRectsF(SDL_Renderer *handle, const SDL_FRect *rects, int count)
{
    bool is_skipped = false;
    for (int i = 0; rects && i < count; i++)
        is_skipped = trace_fill(handle, &rects[i]);
    return is_skipped ? 0 : REAL(SDL_RenderFillRectsF)(handle, rects, count);
}

static Affine map_copy(Box from, Box to, const Turn *turn)
{
    Box flipped = to;
    if (turn->flip & SDL_FLIP_HORIZONTAL)
        flipped = (Box){to.right, flipped.top, to.left, flipped.bottom};
    if (turn->flip & SDL_FLIP_VERTICAL)
        flipped = (Box){flipped.left, to.bottom, flipped.right, to.top};
    Affine map = affine_between(from, flipped);
    if (turn->degrees == 0)
        return map;
    Point centre =
        turn->centre ? (Point){to.left + turn->centre->x, to.top + turn->centre->y} : box_centre(to);
    double radians = turn->degrees * M_PI / 180;
    float sine = (float)REAL(SDL_sin)(radians), cosine = (float)REAL(SDL_cos)(radians);
    map = affine_then(map, affine_shift(-centre.x, -centre.y));
    return affine_then(map, (Affine){centre, {cosine, sine}, {-sine, cosine}});
}

/* A copy of a target that was skipped cannot be mended by later frames. */
static void note_use(Renderer *renderer, Texture *source)
{
    if (!source->repaints.was_skipped)
        return;
    repaints_note_use(&source->repaints);
    if (renderer->target && !repaints_are_steady(&renderer->target->repaints))
        source->repaints.is_kept = true;
}

static bool trace_copy(SDL_Renderer *handle, SDL_Texture *source, const SDL_Rect *from, const SDL_FRect *to,
                       Turn turn)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    Texture *texture = texture_find(source);
    if (!renderer || !texture)
        return false;
    if (texture->is_large || needs_stroke(renderer, texture)) {
        Viewport viewport = find_viewport(handle);
        Stroke stroke = stroke_of_texture(source, texture);
        Box all = sheet_box(&texture->sheet), area = box_of_float_rect(to, viewport.all);
        stroke.from = box_intersection(box_of_rect(from, all), all);
        stroke.map = affine_then(map_copy(stroke.from, area, &turn), viewport.map);
        stroke.clip = viewport.clip;
        if (!box_is_empty(stroke.from) && !box_is_empty(area))
            paint(renderer, &stroke);
    }
    note_use(renderer, texture);
    return renderer_skips(renderer);
}

int hook_SDL_RenderCopy(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from, const SDL_Rect *to)
{
    if (trace_copy(handle, texture, from, to_float_rect(to, &(SDL_FRect){0}), (Turn){0}))
        return 0;
    return REAL(SDL_RenderCopy)(handle, texture, from, to);
}

int hook_SDL_RenderCopyF(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from,
                         const SDL_FRect *to)
{
    if (trace_copy(handle, texture, from, to, (Turn){0}))
        return 0;
    return REAL(SDL_RenderCopyF)(handle, texture, from, to);
}

int hook_SDL_RenderCopyEx(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from,
                          const SDL_Rect *to, double degrees, const SDL_Point *centre, SDL_RendererFlip flip)
{
    Turn turn = {degrees, centre ? &(SDL_FPoint){(float)centre->x, (float)centre->y} : NULL, flip};
    if (trace_copy(handle, texture, from, to_float_rect(to, &(SDL_FRect){0}), turn))
        return 0;
    return REAL(SDL_RenderCopyEx)(handle, texture, from, to, degrees, centre, flip);
}

int hook_SDL_RenderCopyExF(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Rect *from,
                           const SDL_FRect *to, double degrees, const SDL_FPoint *centre,
                           SDL_RendererFlip flip)
{
    if (trace_copy(handle, texture, from, to, (Turn){degrees, centre, flip}))
        return 0;
    return REAL(SDL_RenderCopyExF)(handle, texture, from, to, degrees, centre, flip);
}

static const void *element(const void *array, int stride, uint32_t index)
{
    return (const char *)array + (ptrdiff_t)stride * index;
}

static void paint_mesh_triangle(Sheet *sheet, Stroke stroke, const Affine *map, const Mesh *mesh, int first)
{
    Point corners[3], texels[3];
    stroke.alpha = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t index = (uint32_t)(first + i);
        if (mesh->indices)
            index = read_index(mesh->indices, mesh->index_size, index);
        if (index >= (uint32_t)mesh->vertex_count)
            return;
        corners[i] =
            affine_apply(map, *(const Point *)element(mesh->positions, mesh->position_stride, index));
        stroke.alpha +=
            (float)((const SDL_Color *)element(mesh->colours, mesh->colour_stride, index))->a / 765;
        if (stroke.source) {
            const Point *texel = element(mesh->texels, mesh->texel_stride, index);
            texels[i] =
                (Point){texel->x * (float)stroke.source->width, texel->y * (float)stroke.source->height};
        }
    }
    sheet_paint_triangle(sheet, stroke, corners, stroke.source ? texels : NULL);
}

static bool trace_mesh(SDL_Renderer *handle, SDL_Texture *source, const Mesh *mesh)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    Texture *texture = texture_find(source);
    if (!renderer || !mesh->positions || !mesh->colours || (source && !(texture && mesh->texels)))
        return false;
    Sheet *sheet = renderer_sheet(renderer);
    if (sheet_is_affected(sheet, texture ? &texture->sheet : NULL)) {
        Viewport viewport = find_viewport(handle);
        Stroke stroke = texture ? stroke_of_texture(source, texture) : stroke_of_colour(handle);
        stroke.clip = viewport.clip;
        int count = mesh->indices ? mesh->index_count : mesh->vertex_count;
        for (int first = 0; first + 3 <= count; first += 3)
            paint_mesh_triangle(sheet, stroke, &viewport.map, mesh, first);
    }
    if (texture)
        note_use(renderer, texture);
    return renderer_skips(renderer);
}

int hook_SDL_RenderGeometry(SDL_Renderer *handle, SDL_Texture *texture, const SDL_Vertex *vertices,
                            int vertex_count, const int *indices, int index_count)
{
    const int stride = sizeof *vertices;
    if (vertices && trace_mesh(handle, texture,
                               &(Mesh){&vertices->position, &vertices->color, &vertices->tex_coord, indices,
                                       stride, stride, stride, sizeof *indices, vertex_count, index_count}))
        return 0;
    return REAL(SDL_RenderGeometry)(handle, texture, vertices, vertex_count, indices, index_count);
}

int hook_SDL_RenderGeometryRaw(SDL_Renderer *handle, SDL_Texture *texture, const float *positions,
                               int position_stride, const SDL_Color *colours, int colour_stride,
                               const float *texels, int texel_stride, int vertex_count, const void *indices,
                               int index_count, int index_size)
{
    if (trace_mesh(handle, texture,
                   &(Mesh){positions, colours, texels, indices, position_stride, colour_stride, texel_stride,
                           index_size, vertex_count, index_count}))
        return 0;
    return REAL(SDL_RenderGeometryRaw)(handle, texture, positions, position_stride, colours, colour_stride,
                                       texels, texel_stride, vertex_count, indices, index_count, index_size);
}

/* Points, lines and outlines hide no text, but they do part one label from the next. */
static bool trace_thin_draw(SDL_Renderer *handle)
{
    SHEETS_LOCKED;
    Renderer *renderer = renderer_find(handle);
    if (!renderer)
        return false;
    renderer_sheet(renderer)->run++;
    return renderer_skips(renderer);
}

#define THIN_DRAW(slot, name, parameters, arguments)                 \
    int hook_##name parameters                                       \
    {                                                                \
        return trace_thin_draw(renderer) ? 0 : REAL(name) arguments; \
    }
#include "common/agent/hooks/thin_draws.def"
