#include "common/agent/draw/sheet.h"

#include "common/agent/agent.h"

#include <stdlib.h>

enum { MAX_MARKS = 8192, MARK_POINTS = MARK_COLUMNS * MARK_ROWS };

#define ALL_POINTS UINT64_MAX
#define FAINTEST_ALPHA 0.06F
#define HIDING_ALPHA (OPAQUE_ALPHA / 255.0F)

/* A stroke, with what is worked out once for all the points that are tested against it. */
typedef struct Brush {
    const Stroke *stroke;
    Box bounds;
    bool fills_bounds;
    Affine to_source;
    Affine to_triangle;
} Brush;

void phrase_release(Phrase *phrase)
{
    if (--phrase->references == 0)
        free(phrase);
}

static Box grid_cell(int index)
{
    int column = index % MARK_COLUMNS, row = index / MARK_COLUMNS;
    return box_at((float)column / MARK_COLUMNS, (float)row / MARK_ROWS, 1.0F / MARK_COLUMNS,
                  1.0F / MARK_ROWS);
}

static Point mark_point(const Mark *mark, int index)
{
    return affine_apply(&mark->frame, box_centre(grid_cell(index)));
}

bool mark_is_legible(const Mark *mark)
{
    return mark->visible == ALL_POINTS || __builtin_popcountll(mark->visible) > MARK_POINTS / 2;
}

Box mark_visible_bounds(const Mark *mark)
{
    if (mark->visible == ALL_POINTS)
        return mark->bounds;
    Box part = grid_cell(__builtin_ctzll(mark->visible));
    for (uint64_t rest = mark->visible; rest; rest &= rest - 1)
        part = box_union(part, grid_cell(__builtin_ctzll(rest)));
    return affine_bounds(&mark->frame, part);
}

static void drop_marks(Sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++)
        phrase_release(sheet->marks[i].phrase);
    sheet->count = 0;
    sheet->run = 0;
}

void sheet_wipe(Sheet *sheet, bool is_opaque)
{
    drop_marks(sheet);
    sheet->run = is_opaque;
    opacity_fill(&sheet->opacity, is_opaque);
}

void sheet_reset(Sheet *sheet, int width, int height)
{
    sheet_wipe(sheet, false);
    free(sheet->marks);
    *sheet = (Sheet){.width = width, .height = height};
    opacity_init(&sheet->opacity, width, height);
}

void sheet_prune(Sheet *sheet)
{
    size_t kept = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        if (!sheet->marks[i].visible)
            phrase_release(sheet->marks[i].phrase);
        else if (kept++ != i)
            sheet->marks[kept - 1] = sheet->marks[i];
    }
    sheet->count = kept;
}

static bool are_near(Point a, Point b)
{
    return magnitude(a.x - b.x) < 0.25F && magnitude(a.y - b.y) < 0.25F;
}

static Mark *find_twin(Sheet *sheet, const Mark *mark)
{
    for (size_t i = sheet->count; i-- > 0;) {
        Mark *other = &sheet->marks[i];
        if (are_near(other->frame.origin, mark->frame.origin) && other->phrase->hash == mark->phrase->hash &&
            are_near(other->frame.across, mark->frame.across) &&
            are_near(other->frame.down, mark->frame.down))
            return other;
    }
    return NULL;
}

/* A text that is drawn again, or drawn in parts, stays one mark. */
static void add_mark(Sheet *sheet, const Mark *mark)
{
    float alpha = mark->alpha;
    Mark *twin = find_twin(sheet, mark);
    if (twin && mark->visible == ALL_POINTS) { /* it comes to the top */
        alpha = SDL_max(alpha, twin->alpha);
        twin->visible = 0;
        sheet_prune(sheet);
    } else if (twin) {
        twin->visible |= mark->visible;
        twin->alpha = SDL_max(twin->alpha, mark->alpha);
        twin->has_prints = false;
        return;
    }
    if (sheet->count == MAX_MARKS) {
        for (size_t i = 0; i < MAX_MARKS / 4; i++)
            sheet->marks[i].visible = 0;
        sheet_prune(sheet);
    }
    if (sheet->count == sheet->capacity)
        RESERVE(sheet->marks, sheet->capacity, sheet->count + 1);
    sheet->marks[sheet->count] = *mark;
    sheet->marks[sheet->count++].alpha = alpha;
    mark->phrase->references++;
}

void sheet_write(Sheet *sheet, Phrase *phrase, float alpha)
{
    Box box = sheet_box(sheet);
    add_mark(sheet,
             &(Mark){phrase, affine_between(UNIT_BOX, box), box, .visible = ALL_POINTS, .alpha = alpha});
}

static inline bool brush_reaches(const Brush *brush, Point point)
{
    if (!box_has_point(brush->bounds, point))
        return false;
    if (brush->fills_bounds)
        return true;
    if (!brush->stroke->triangle)
        return box_has_point(brush->stroke->from, affine_apply(&brush->to_source, point));
    const float slack = 1e-3F; /* so that no point falls between two triangles */
    Point inner = affine_apply(&brush->to_triangle, point);
    return inner.x >= -slack && inner.y >= -slack && inner.x + inner.y <= 1 + slack;
}

static inline bool stroke_is_solid(const Stroke *stroke)
{
    if (stroke->pixels)
        return !stroke->pixels->data || !pixels_can_be_clear(stroke->pixels);
    return !stroke->opacity || opacity_is_all(stroke->opacity, true);
}

static bool stroke_is_clear(const Stroke *stroke)
{
    return stroke->opacity && opacity_is_all(stroke->opacity, false);
}

static inline bool brush_is_opaque_at(const Brush *brush, Point point)
{
    const Stroke *stroke = brush->stroke;
    if (stroke_is_solid(stroke))
        return true;
    Point source = affine_apply(&brush->to_source, point);
    int x = (int)SDL_min(SDL_max(source.x, 0), (float)SHEET_UNBOUNDED),
        y = (int)SDL_min(SDL_max(source.y, 0), (float)SHEET_UNBOUNDED);
    const Pixels *pixels = stroke->pixels;
    if (!pixels)
        return opacity_at(stroke->opacity, x, y);
    return pixels_alpha(pixels, SDL_clamp(x, 0, pixels->width - 1), SDL_clamp(y, 0, pixels->height - 1)) >=
           OPAQUE_ALPHA;
}

/* The visible points of MARK that the brush reaches: anyhow, or only where it is opaque. */
static uint64_t points_under(const Brush *brush, const Mark *mark, bool only_opaque)
{
    only_opaque = only_opaque && !stroke_is_solid(brush->stroke);
    if (brush->fills_bounds && !only_opaque && box_has_box(brush->bounds, mark->bounds))
        return mark->visible;
    uint64_t points = 0;
    for (uint64_t rest = mark->visible; rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest);
        Point point = mark_point(mark, index);
        if (brush_reaches(brush, point) && (!only_opaque || brush_is_opaque_at(brush, point)))
            points |= UINT64_C(1) << index;
    }
    return points;
}

static void cover_mark(const Brush *brush, Mark *mark)
{
    const Stroke *stroke = brush->stroke;
    mark->has_prints = false;
    mark->is_veiled |= !stroke->source || !stroke->source->count || stroke->source->run;
    if (stroke->blend == BLEND_TINT)
        return;
    uint64_t covered = points_under(brush, mark, stroke->blend == BLEND_OVER);
    if (stroke->blend == BLEND_REPLACE || stroke->alpha >= HIDING_ALPHA)
        mark->visible &= ~covered;
    else if (covered == mark->visible)
        mark->alpha *= 1 - stroke->alpha;
    if (mark->alpha < FAINTEST_ALPHA)
        mark->visible = 0;
}

static void cover_marks(Sheet *sheet, const Brush *brush)
{
    if (brush->stroke->blend != BLEND_REPLACE && stroke_is_clear(brush->stroke))
        return;
    bool has_emptied = false;
    for (size_t i = 0; i < sheet->count; i++) {
        Mark *mark = &sheet->marks[i];
        if (box_overlaps(mark->bounds, brush->bounds)) {
            cover_mark(brush, mark);
            has_emptied |= !mark->visible;
        }
    }
    if (has_emptied)
        sheet_prune(sheet);
}

static bool probe_brush(const void *context, Point point, bool was_opaque)
{
    const Brush *brush = context;
    if ((was_opaque && brush->stroke->blend != BLEND_REPLACE) || !brush_reaches(brush, point))
        return was_opaque;
    return brush->stroke->alpha >= HIDING_ALPHA && brush_is_opaque_at(brush, point);
}

static void paint_opacity(Sheet *sheet, const Brush *brush)
{
    const Stroke *stroke = brush->stroke;
    bool adds = stroke->alpha >= HIDING_ALPHA && !stroke_is_clear(stroke) && stroke->blend != BLEND_TINT;
    bool removes = stroke->blend == BLEND_REPLACE && !(adds && stroke_is_solid(stroke));
    if (adds != removes && (removes || stroke_is_solid(stroke)) && brush->fills_bounds &&
        box_has_box(brush->bounds, sheet_box(sheet)))
        opacity_fill(&sheet->opacity, adds);
    else if ((adds && !opacity_is_all(&sheet->opacity, true)) ||
             (removes && !opacity_is_all(&sheet->opacity, false)))
        opacity_update(&sheet->opacity, brush->bounds, probe_brush, brush);
}

static void carry_marks(Sheet *sheet, const Brush *brush, const Mark *marks, size_t count)
{
    const Stroke *stroke = brush->stroke;
    for (size_t i = 0; i < count; i++) {
        if (!box_overlaps(marks[i].bounds, stroke->from))
            continue;
        Mark mark = {
            .phrase = marks[i].phrase,
            .frame = affine_then(marks[i].frame, stroke->map),
            .visible = marks[i].visible,
            .alpha = marks[i].alpha * (stroke->blend == BLEND_REPLACE ? 1 : stroke->alpha),
            .run = sheet->run + marks[i].run * 0x10001,
            .is_veiled = marks[i].is_veiled,
            .clip = brush->bounds,
        };
        mark.bounds = affine_bounds(&mark.frame, UNIT_BOX);
        mark.visible = points_under(brush, &mark, false);
        if (mark.visible && mark.alpha >= FAINTEST_ALPHA)
            add_mark(sheet, &mark);
    }
}

static void paint_from_other(Sheet *sheet, const Stroke *stroke)
{
    Brush brush = {stroke, box_intersection(stroke->clip, sheet_box(sheet))};
    Box reach =
        stroke->triangle ? box_around(stroke->triangle, 3) : affine_bounds(&stroke->map, stroke->from);
    brush.bounds = box_intersection(brush.bounds, reach);
    if (box_is_empty(brush.bounds))
        return;
    brush.fills_bounds = !stroke->triangle && affine_is_upright(&stroke->map);
    brush.to_source = affine_inverse(stroke->map);
    if (stroke->triangle)
        brush.to_triangle = affine_inverse(affine_of_triangle(stroke->triangle));

    const Sheet *source = stroke->source;
    cover_marks(sheet, &brush);
    if (sheet->tracks_opacity)
        paint_opacity(sheet, &brush);
    if (!source || (source->count ? source->run : !stroke_is_clear(stroke)))
        sheet->run++;
    if (source)
        carry_marks(sheet, &brush, source->marks, source->count);
}

bool sheet_pass_over(Sheet *sheet, const Sheet *source, Box area)
{
    if (sheet->tracks_opacity || source->count)
        return false;
    for (size_t i = 0; i < sheet->count; i++)
        if (box_overlaps(sheet->marks[i].bounds, area))
            return false;
    sheet->run += !box_is_empty(area) && !opacity_is_all(&source->opacity, false);
    return true;
}

void sheet_paint(Sheet *sheet, const Stroke *stroke)
{
    if (stroke->source != sheet) {
        paint_from_other(sheet, stroke);
        return;
    }
    /* A sheet that scrolls is its own source. */
    Sheet before = {0};
    sheet_reset(&before, sheet->width, sheet->height);
    for (size_t i = 0; i < sheet->count; i++)
        add_mark(&before, &sheet->marks[i]);
    before.run = sheet->run;
    Stroke from_before = *stroke;
    from_before.source = &before;
    paint_from_other(sheet, &from_before);
    sheet_reset(&before, 0, 0);
}

void sheet_paint_triangle(Sheet *sheet, Stroke stroke, const Point corners[3], const Point texels[3])
{
    Affine to_corners = affine_of_triangle(corners);
    if (affine_determinant(&to_corners) == 0)
        return;
    stroke.triangle = corners;
    stroke.map = AFFINE_IDENTITY;
    if (texels) {
        Affine to_texels = affine_of_triangle(texels);
        stroke.from = box_around(texels, 3);
        if (affine_determinant(&to_texels) != 0) {
            stroke.map = affine_then(affine_inverse(to_texels), to_corners);
        } else { /* one texel, stretched */
            stroke.from = box_at(texels[0].x, texels[0].y, 0.01F, 0.01F);
            stroke.map = affine_between(stroke.from, box_around(corners, 3));
            stroke.source = NULL;
        }
    }
    sheet_paint(sheet, &stroke);
}
