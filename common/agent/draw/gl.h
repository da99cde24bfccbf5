/* What the agent knows of a game's OpenGL. It asks GL for its state and keeps no copy; its questions leave
 * that state, and GL's error flag, as they were. Game process only, with SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/registry.h"
#include "common/agent/draw/sheet.h"
#include "common/agent/draw/skipping.h"

/* GL's functions, from the game's own context. All NULL until it has one. */
typedef struct GlCalls {
    void (*GetIntegerv)(GLenum name, GLint *values);
    void (*GetFloatv)(GLenum name, GLfloat *values);
    void (*GetBooleanv)(GLenum name, GLboolean *values);
    void (*GetPointerv)(GLenum name, void **value);
    GLboolean (*IsEnabled)(GLenum name);
    void (*Enable)(GLenum name);
    void (*Disable)(GLenum name);
    void (*Scissor)(GLint x, GLint y, GLsizei w, GLsizei h);
    void (*PixelStorei)(GLenum name, GLint value);
    void (*ReadPixels)(GLint x, GLint y, GLsizei w, GLsizei h, GLenum format, GLenum type, void *pixels);
    PFNGLBINDBUFFERPROC BindBuffer;
    PFNGLGETBUFFERSUBDATAPROC GetBufferSubData;
    PFNGLBINDFRAMEBUFFERPROC BindFramebuffer;
    PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC GetFramebufferAttachmentParameteriv;
} GlCalls;

extern GlCalls gl;

static inline GLint gl_integer(GLenum name)
{
    GLint value = 0;
    gl.GetIntegerv(name, &value);
    return value;
}

/* A window, a texture or a renderbuffer. Row 0 of a window's sheet is at the bottom. */
typedef struct GlImage {
    Entry entry;
    Sheet sheet;
    Repaints repaints;
    bool is_window;
    bool is_atlas; /* it holds texts that are drawn one at a time */
} GlImage;

/* Whether any texture has had text. Until then, draws need not be followed. */
extern bool gl_has_text;

/* Whether GL calls are going into a display list, and so are neither followed nor skipped. */
extern bool gl_is_compiling;

/* What is bound to GL_TEXTURE_2D; NULL if nothing was uploaded or drawn to it. */
GlImage *gl_bound_texture(void);

/* The colours behind GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER. */
GlImage *gl_framebuffer(GLenum binding);
GlImage *gl_window(SDL_Window *window);

/* Drops all images: the context that named them is gone. */
void gl_forget_images(void);

/* Whether to leave out a draw on TARGET; if so, notes that it was. */
bool gl_skips(GlImage *target);

/* The part of the framebuffer that the scissor leaves open. */
Box gl_scissor(void);

/* The game's scissor, while a narrower one keeps a draw on a window within skipping_region. */
typedef struct GlFence {
    bool is_up, was_enabled;
    GLint box[4];
} GlFence;

GlFence gl_fence_raise(void);
void gl_fence_lower(const GlFence *fence);

/* Fences the draws up to the end of the block. It takes no lock. */
#define GL_FENCED __attribute__((cleanup(gl_fence_lower), unused)) GlFence fence = gl_fence_raise()

/* A vertex as the game gave it. */
typedef struct GlVertex {
    float position[4], texel[4], colour[4];
} GlVertex;

enum { GL_MOST_TRACED_VERTICES = 1 << 15 };

/* The vertices of a draw call. INDICES count only if INDEX_TYPE is not 0. */
typedef struct GlBatch {
    GLenum mode;
    GLint first; /* added to each index */
    GLsizei count;
    GLenum index_type;
    const void *indices;
    const GlVertex *vertices; /* instead, in immediate mode */
} GlBatch;

/* Reads BATCH's vertices from the fixed-function arrays. They last until the next call; NULL if they
 * cannot be had. */
const GlVertex *gl_read_vertices(const GlBatch *batch);

/* Repeats BATCH on TARGET's sheet. */
void gl_trace(GlImage *target, const GlBatch *batch);
