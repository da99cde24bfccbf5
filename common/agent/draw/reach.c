#include "common/agent/draw/reach.h"

#include "common/agent/draw/geometry.h"

enum { FURTHEST = 1 << 20, ROUNDING_PIXELS = 3 };

/* As SDL rounds, and safe for any float. */
static int cut_to_int(float value)
{
    return value > -FURTHEST ? (int)SDL_min(value, FURTHEST) : -FURTHEST;
}

static SDL_Rect pixels_of(SDL_FRect rect, const Framing *framing)
{
    SDL_FPoint scale = framing->scale;
    return (SDL_Rect){cut_to_int(rect.x * scale.x) + framing->pixel_viewport.x,
                      cut_to_int(rect.y * scale.y) + framing->pixel_viewport.y, cut_to_int(rect.w * scale.x),
                      cut_to_int(rect.h * scale.y)};
}

/* BOX is in the game's units. */
static SDL_Rect pixels_around(Box box, const Framing *framing)
{
    SDL_FPoint scale = framing->scale;
    if (!(box_width(box) < FURTHEST && box_height(box) < FURTHEST && scale.x > 0 && scale.y > 0))
        return RECT_OF_ALL;
    SDL_Rect rect = rect_between(cut_to_int((box.left - ROUNDING_PIXELS) * scale.x) - ROUNDING_PIXELS,
                                 cut_to_int((box.top - ROUNDING_PIXELS) * scale.y) - ROUNDING_PIXELS,
                                 cut_to_int((box.right + ROUNDING_PIXELS) * scale.x) + ROUNDING_PIXELS,
                                 cut_to_int((box.bottom + ROUNDING_PIXELS) * scale.y) + ROUNDING_PIXELS);
    return rect_moved(rect, framing->pixel_viewport.x, framing->pixel_viewport.y);
}

static Box box_with(Box box, float x, float y)
{
    return box_union(box, (Box){x, y, x, y});
}

static void reach_shapes(Reach *reach, const KeptShapes *shapes)
{
    const float *numbers = shapes->numbers;
    if (shapes->call == HOOK_SDL_RenderFillRectsF && shapes->count == 1) {
        reach->box = pixels_of((SDL_FRect){numbers[0], numbers[1], numbers[2], numbers[3]}, reach->framing);
        if (!rect_is_empty(reach->box)) {
            reach->cover = cover_of(reach->draw->paint, NULL);
            return;
        }
    }
    Box box = box_at(numbers[0], numbers[1], 0, 0);
    for (int i = 0; i < shapes->count; i++, numbers += shapes->numbers_each) {
        box = box_with(box, numbers[0], numbers[1]);
        if (shapes->numbers_each == 4)
            box = box_with(box, numbers[0] + numbers[2], numbers[1] + numbers[3]);
    }
    reach->box = pixels_around(box, reach->framing);
}

static void reach_mesh(Reach *reach, const KeptMesh *mesh)
{
    Box box = box_at(mesh->vertices[0].position.x, mesh->vertices[0].position.y, 0, 0);
    for (int i = 1; i < mesh->vertex_count; i++)
        box = box_with(box, mesh->vertices[i].position.x, mesh->vertices[i].position.y);
    reach->box = pixels_around(box, reach->framing);
}

/* Some releases of SDL scale the viewport's corner along with a turned copy, and others do not. */
static SDL_Rect pixels_of_turned(SDL_FRect to, const Copy *copy, const Framing *framing)
{
    SDL_FPoint centre = copy->has_centre ? copy->centre : (SDL_FPoint){to.w / 2, to.h / 2};
    float radius = SDL_max(magnitude(centre.x), magnitude(to.w - centre.x)) +
                   SDL_max(magnitude(centre.y), magnitude(to.h - centre.y));
    Box box = box_at(to.x + centre.x - radius, to.y + centre.y - radius, 2 * radius, 2 * radius);
    SDL_Rect rect = pixels_around(box, framing), corner = framing->pixel_viewport;
    return rect_union(rect, rect_moved(rect, cut_to_int((float)corner.x * (framing->scale.x - 1)),
                                       cut_to_int((float)corner.y * (framing->scale.y - 1))));
}

static void reach_copy(Reach *reach, const Copy *copy)
{
    const Framing *framing = reach->framing;
    SDL_FRect to = copy->has_to ? copy->to : framing_whole(framing);
    if (copy->has_from)
        reach->from = rect_intersection(copy->from, reach->from);
    if (rect_is_empty(reach->from))
        return;
    if (copy->degrees != 0 || copy->flip) {
        reach->box = pixels_of_turned(to, copy, framing);
        return;
    }
    reach->box = reach->to = pixels_of(to, framing);
    /* SDL drops a copy if clipping leaves less than half a pixel of its source. */
    SDL_Rect left = rect_intersection(reach->to, framing_opening(framing));
    if ((int64_t)left.w * reach->from.w >= reach->to.w && (int64_t)left.h * reach->from.h >= reach->to.h)
        reach->cover = cover_of(reach->draw->paint, reach->source);
}

Reach reach_of(const Draw *draw, Canvas *target, const Framing *framing)
{
    const void *arguments = draw->arguments;
    if (draw->kind == DRAW_UPLOAD)
        return (Reach){((const KeptUpload *)arguments)->area, draw->canvas, .draw = draw, .cover = COVER_ALL};
    Reach reach = {.target = target, .source = draw->canvas, .draw = draw, .framing = framing};
    if (reach.source)
        reach.from = reach.source->bounds;
    if (draw->kind == DRAW_CLEAR || !framing->is_exact) {
        reach.box = target->bounds;
        reach.cover = draw->kind == DRAW_CLEAR ? COVER_ALL : COVER_SOME;
        return reach;
    }
    if (draw->kind == DRAW_SHAPES)
        reach_shapes(&reach, arguments);
    else if (draw->kind == DRAW_COPY)
        reach_copy(&reach, arguments);
    else
        reach_mesh(&reach, arguments);
    reach.box = rect_intersection(reach.box, rect_intersection(framing_opening(framing), target->bounds));
    return reach;
}

/* Along one axis. */
typedef struct Span {
    int start, size;
} Span;

/* A scaled copy is stepped through from its clipped edge. So it can be cut only where a source pixel begins,
 * and only if the step is exact in SDL's 16.16 fixed point. The margin keeps a filter's edge out of PART. */
static Span cut_span(Span part, Span box, Span to, int from_size)
{
    int64_t fixed_size = (int64_t)from_size << 16;
    if (box.start != to.start || box.size != to.size || fixed_size % to.size)
        return box;
    int period = 1 << (16 - SDL_min(__builtin_ctzll((uint64_t)(fixed_size / to.size)), 16));
    int first = SDL_max(((part.start - to.start) / period - 1) * period, 0);
    int end = SDL_min(((part.start - to.start + part.size) / period + 2) * period, to.size);
    return (Span){to.start + first, end - first};
}

SDL_Rect reach_clip_around(const Reach *reach, SDL_Rect part)
{
    const Draw *draw = reach->draw;
    const KeptShapes *shapes = (const void *)draw->arguments;
    SDL_Rect box = reach->box, from = reach->from, to = reach->to;
    if (sdl_is_compat())
        return box;
    if (draw->kind == DRAW_SHAPES)
        return shapes->call == HOOK_SDL_RenderFillRectsF ? part : box;
    if (rect_is_empty(to) || reach->source == reach->target)
        return box;
    if (to.w == from.w && to.h == from.h)
        return part;
    Span x = cut_span((Span){part.x, part.w}, (Span){box.x, box.w}, (Span){to.x, to.w}, from.w);
    Span y = cut_span((Span){part.y, part.h}, (Span){box.y, box.h}, (Span){to.y, to.h}, from.h);
    return (SDL_Rect){x.start, y.start, x.size, y.size};
}

/* The source pixel at the centre of pixel INDEX of the copy, give or take SLACK. */
static int source_index(int index, int from_size, int to_size, double slack)
{
    double place = (index + 0.5) * from_size / to_size + slack;
    return place < 0 ? -1 : (int)place;
}

SDL_Rect reach_source_part(const Reach *reach, SDL_Rect part)
{
    SDL_Rect from = reach->from, to = reach->to;
    if (rect_is_empty(to))
        return from;
    part = rect_moved(part, -to.x, -to.y);
    if (to.w == from.w && to.h == from.h)
        return rect_moved(part, from.x, from.y);
    /* SDL steps in 16.16 fixed point, a linear filter reads both neighbours, and a clipped source is rounded.
     */
    double slack = (double)SDL_max(to.w, to.h) / 32768 +
                   (reach->draw->scale_mode == SDL_ScaleModeNearest ? 0 : 0.5) +
                   (rect_equals(reach->box, to) ? 0 : 1.5);
    SDL_Rect read =
        rect_between(source_index(part.x, from.w, to.w, -slack), source_index(part.y, from.h, to.h, -slack),
                     source_index(part.x + part.w - 1, from.w, to.w, slack) + 1,
                     source_index(part.y + part.h - 1, from.h, to.h, slack) + 1);
    return rect_intersection(rect_moved(read, from.x, from.y), from);
}
