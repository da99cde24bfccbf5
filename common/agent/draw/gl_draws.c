/* A GL game's draws: each is traced, and then made or skipped. */
#include "common/agent/draw/gl.h"
#include "common/agent/hooks.h"

bool gl_is_compiling;

/* What is between glBegin() and glEnd(). */
static struct {
    bool is_skipped;
    GlFence fence;
    GLenum mode;
    GlVertex *vertices;
    size_t count, capacity;
    Point texel;
} immediate;

static bool is_followed(void)
{
    return gl.GetIntegerv && !gl_is_compiling && (skipping_draws || gl_has_text);
}

/* Returns whether to skip the draw. */
static bool trace(GlBatch batch)
{
    if (!is_followed())
        return false;
    SHEETS_LOCKED;
    GlImage *target = gl_framebuffer(GL_DRAW_FRAMEBUFFER);
    gl_trace(target, &batch);
    return gl_skips(target);
}

static bool skips(void)
{
    if (!is_followed())
        return false;
    SHEETS_LOCKED;
    return gl_skips(gl_framebuffer(GL_DRAW_FRAMEBUFFER));
}

#define DRAW_UNLESS(is_skipped, draw) \
    do {                              \
        if (!(is_skipped)) {          \
            GL_FENCED;                \
            draw;                     \
        }                             \
    } while (0)

void hook_glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    DRAW_UNLESS(trace((GlBatch){mode, first, count}), REAL(glDrawArrays)(mode, first, count));
}

void hook_glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    DRAW_UNLESS(trace((GlBatch){mode, first, count}),
                REAL(glDrawArraysInstanced)(mode, first, count, instances));
}

void hook_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    DRAW_UNLESS(trace((GlBatch){mode, 0, count, type, indices}),
                REAL(glDrawElements)(mode, count, type, indices));
}

void hook_glDrawElementsInstanced(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                  GLsizei instances)
{
    DRAW_UNLESS(trace((GlBatch){mode, 0, count, type, indices}),
                REAL(glDrawElementsInstanced)(mode, count, type, indices, instances));
}

void hook_glDrawElementsBaseVertex(GLenum mode, GLsizei count, GLenum type, const void *indices, GLint base)
{
    DRAW_UNLESS(trace((GlBatch){mode, base, count, type, indices}),
                REAL(glDrawElementsBaseVertex)(mode, count, type, indices, base));
}

void hook_glDrawElementsInstancedBaseVertex(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                            GLsizei instances, GLint base)
{
    DRAW_UNLESS(trace((GlBatch){mode, base, count, type, indices}),
                REAL(glDrawElementsInstancedBaseVertex)(mode, count, type, indices, instances, base));
}

void hook_glDrawRangeElements(GLenum mode, GLuint lowest, GLuint highest, GLsizei count, GLenum type,
                              const void *indices)
{
    DRAW_UNLESS(trace((GlBatch){mode, 0, count, type, indices}),
                REAL(glDrawRangeElements)(mode, lowest, highest, count, type, indices));
}

void hook_glMultiDrawArrays(GLenum mode, const GLint *firsts, const GLsizei *counts, GLsizei draws)
{
    for (GLsizei i = 0; i < draws; i++)
        trace((GlBatch){mode, firsts[i], counts[i]});
    DRAW_UNLESS(skips(), REAL(glMultiDrawArrays)(mode, firsts, counts, draws));
}

void hook_glMultiDrawElements(GLenum mode, const GLsizei *counts, GLenum type, const void *const *indices,
                              GLsizei draws)
{
    for (GLsizei i = 0; i < draws; i++)
        trace((GlBatch){mode, 0, counts[i], type, indices[i]});
    DRAW_UNLESS(skips(), REAL(glMultiDrawElements)(mode, counts, type, indices, draws));
}

void hook_glNewList(GLuint list, GLenum mode)
{
    gl_is_compiling = true;
    REAL(glNewList)(list, mode);
}

void hook_glEndList(void)
{
    REAL(glEndList)();
    gl_is_compiling = false;
}

/* A list may set state as well as draw, so it runs, but without reaching any pixel. */
static bool mute_list(void)
{
    bool mutes = skips() && !gl.IsEnabled(GL_RASTERIZER_DISCARD);
    if (mutes)
        gl.Enable(GL_RASTERIZER_DISCARD);
    return mutes;
}

void hook_glCallList(GLuint list)
{
    GL_FENCED;
    bool is_muted = mute_list();
    REAL(glCallList)(list);
    if (is_muted)
        gl.Disable(GL_RASTERIZER_DISCARD);
}

void hook_glCallLists(GLsizei count, GLenum type, const void *lists)
{
    GL_FENCED;
    bool is_muted = mute_list();
    REAL(glCallLists)(count, type, lists);
    if (is_muted)
        gl.Disable(GL_RASTERIZER_DISCARD);
}

void hook_glBegin(GLenum mode)
{
    immediate.mode = mode;
    immediate.count = 0;
    immediate.is_skipped = skips();
    if (immediate.is_skipped)
        return;
    immediate.fence = gl_fence_raise();
    REAL(glBegin)(mode);
}

/* GL answers no question before glEnd(), so all vertices are taken to have the last one's colour. */
void hook_glEnd(void)
{
    if (!immediate.is_skipped) {
        REAL(glEnd)();
        gl_fence_lower(&immediate.fence);
    }
    immediate.fence.is_up = false;
    immediate.is_skipped = false;
    if (!is_followed() || !immediate.count)
        return;
    GLfloat colour[4];
    gl.GetFloatv(GL_CURRENT_COLOR, colour);
    for (size_t i = 0; i < immediate.count; i++)
        immediate.vertices[i].colour[3] = colour[3];
    trace((GlBatch){immediate.mode, .count = (GLsizei)immediate.count, .vertices = immediate.vertices});
}

/* Returns whether GL is to get the vertex. */
static bool note_vertex(double x, double y, double z)
{
    if (gl_has_text && immediate.count < GL_MOST_TRACED_VERTICES) {
        RESERVE(immediate.vertices, immediate.capacity, immediate.count + 1);
        immediate.vertices[immediate.count++] =
            (GlVertex){{(float)x, (float)y, (float)z, 1}, {immediate.texel.x, immediate.texel.y, 0, 1}};
    }
    return !immediate.is_skipped;
}

static bool note_texel(double s, double t)
{
    immediate.texel = (Point){(float)s, (float)t};
    return true;
}

#define GL_IMMEDIATE(name, note, parameters, arguments) \
    void hook_##name parameters                         \
    {                                                   \
        if (note)                                       \
            REAL(name) arguments;                       \
    }
#include "common/agent/hooks/gl_immediate.def"
