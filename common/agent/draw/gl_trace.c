/* Works out where a GL draw puts text, and what text it covers. */
#include "common/agent/draw/gl.h"
#include "common/agent/draw/text.h"

/* What the fixed-function pipeline does to a vertex. */
typedef struct Pipeline {
    GLfloat modelview[16], projection[16], texture[16];
    Box viewport;
    Stroke stroke;
} Pipeline;

static void multiply(const GLfloat matrix[16], const float vector[4], float product[4])
{
    for (int row = 0; row < 4; row++)
        product[row] = matrix[row] * vector[0] + matrix[4 + row] * vector[1] + matrix[8 + row] * vector[2] +
                       matrix[12 + row] * vector[3];
}

/* Returns false for a vertex behind the eye. */
static bool project(const Pipeline *pipeline, const GlVertex *vertex, Point *corner, Point *texel)
{
    float eye[4], clip[4], coordinates[4];
    multiply(pipeline->modelview, vertex->position, eye);
    multiply(pipeline->projection, eye, clip);
    Affine to_window = affine_between((Box){-1, -1, 1, 1}, pipeline->viewport);
    *corner = affine_apply(&to_window, (Point){clip[0] / clip[3], clip[1] / clip[3]});
    const Sheet *source = pipeline->stroke.source;
    if (source) {
        multiply(pipeline->texture, vertex->texel, coordinates);
        *texel = (Point){coordinates[0] * (float)source->width, coordinates[1] * (float)source->height};
    }
    return clip[3] > 0;
}

static void paint_triangle(Sheet *sheet, const Pipeline *pipeline, const GlVertex *a, const GlVertex *b,
                           const GlVertex *c)
{
    Point corners[3], texels[3];
    if (!project(pipeline, a, &corners[0], &texels[0]) || !project(pipeline, b, &corners[1], &texels[1]) ||
        !project(pipeline, c, &corners[2], &texels[2]))
        return;
    Stroke stroke = pipeline->stroke;
    stroke.alpha = (a->colour[3] + b->colour[3] + c->colour[3]) / 3;
    sheet_paint_triangle(sheet, stroke, corners, stroke.source ? texels : NULL);
}

static void paint_triangles(Sheet *sheet, const Pipeline *pipeline, GLenum mode, const GlVertex *vertex,
                            int count)
{
    for (int i = 2; i < count; i++) {
        bool is_strip = mode == GL_TRIANGLE_STRIP || mode == GL_QUAD_STRIP;
        if (is_strip || (mode == GL_TRIANGLES && i % 3 == 2))
            paint_triangle(sheet, pipeline, &vertex[i - 2], &vertex[i - 1], &vertex[i]);
        else if (mode == GL_TRIANGLE_FAN || mode == GL_POLYGON)
            paint_triangle(sheet, pipeline, &vertex[0], &vertex[i - 1], &vertex[i]);
        else if (mode == GL_QUADS && i % 4 >= 2)
            paint_triangle(sheet, pipeline, &vertex[i - i % 4], &vertex[i - 1], &vertex[i]);
    }
}

/* Under a depth or stencil test, a later draw need not be on top. */
static Blend find_blend(void)
{
    if (gl.IsEnabled(GL_DEPTH_TEST) || gl.IsEnabled(GL_STENCIL_TEST))
        return BLEND_TINT;
    if (!gl.IsEnabled(GL_BLEND))
        return gl.IsEnabled(GL_ALPHA_TEST) ? BLEND_OVER : BLEND_REPLACE;
    return gl_integer(GL_BLEND_DST) == GL_ONE_MINUS_SRC_ALPHA ? BLEND_OVER : BLEND_TINT;
}

static void read_pipeline(Pipeline *pipeline, const GlImage *texture, Blend blend)
{
    static const Opacity unknown;
    GLint viewport[4];
    gl.GetIntegerv(GL_VIEWPORT, viewport);
    gl.GetFloatv(GL_MODELVIEW_MATRIX, pipeline->modelview);
    gl.GetFloatv(GL_PROJECTION_MATRIX, pipeline->projection);
    gl.GetFloatv(GL_TEXTURE_MATRIX, pipeline->texture);
    pipeline->viewport =
        box_at((float)viewport[0], (float)viewport[1], (float)viewport[2], (float)viewport[3]);
    pipeline->stroke = (Stroke){.clip = box_intersection(pipeline->viewport, gl_scissor()), .blend = blend};
    if (texture) {
        pipeline->stroke.source = &texture->sheet;
        pipeline->stroke.opacity = &texture->sheet.opacity;
    } else if (gl.IsEnabled(GL_TEXTURE_2D) && gl_integer(GL_TEXTURE_BINDING_2D)) {
        pipeline->stroke.opacity = &unknown;
    }
}

/* Which part of an atlas a shader shows is anybody's guess, so none of it counts. */
static void paint_somewhere(Sheet *sheet, const GlImage *texture)
{
    if (!texture || !texture->sheet.count || texture->is_atlas)
        return;
    Box all = sheet_box(&texture->sheet);
    sheet_paint(sheet, &(Stroke){&texture->sheet, .from = all, affine_between(all, UNKNOWN_PLACE),
                                 UNKNOWN_PLACE, .blend = BLEND_TINT, .alpha = 1});
}

static bool writes_colour(void)
{
    GLboolean mask[4];
    gl.GetBooleanv(GL_COLOR_WRITEMASK, mask);
    return mask[0] || mask[1] || mask[2];
}

void gl_trace(GlImage *target, const GlBatch *batch)
{
    GlImage *texture = gl_bound_texture();
    if (texture)
        repaints_note_use(&texture->repaints);
    if (!gl_has_text || !sheet_is_affected(&target->sheet, texture ? &texture->sheet : NULL) ||
        batch->count < 3 || !writes_colour())
        return;
    if (gl_integer(GL_CURRENT_PROGRAM)) {
        paint_somewhere(&target->sheet, texture);
        return;
    }
    if (!gl.IsEnabled(GL_TEXTURE_2D))
        texture = NULL;
    Blend blend = find_blend();
    if (blend == BLEND_TINT && !(texture && texture->sheet.count))
        return;
    const GlVertex *vertices = batch->vertices;
    if (!vertices && batch->count <= GL_MOST_TRACED_VERTICES)
        vertices = gl_read_vertices(batch);
    if (!vertices) {
        paint_somewhere(&target->sheet, texture);
        return;
    }
    Pipeline pipeline;
    read_pipeline(&pipeline, texture, blend);
    paint_triangles(&target->sheet, &pipeline, batch->mode, vertices, batch->count);
}
