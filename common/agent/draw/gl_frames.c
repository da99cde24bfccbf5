/* A GL game's context, its swaps, and what it does to whole framebuffers. */
#include "common/agent/draw/gl.h"
#include "common/agent/draw/snapshot.h"
#include "common/agent/hooks.h"

GlCalls gl;

static int context_count;
static int claimed_interval;

#define LOAD(name) gl.name = (__typeof__(gl.name))REAL(SDL_GL_GetProcAddress)("gl" #name)

static void load_calls(void)
{
    LOAD(GetIntegerv);
    LOAD(GetFloatv);
    LOAD(GetBooleanv);
    LOAD(GetPointerv);
    LOAD(IsEnabled);
    LOAD(Enable);
    LOAD(Disable);
    LOAD(Scissor);
    LOAD(PixelStorei);
    LOAD(ReadPixels);
    LOAD(BindBuffer);
    LOAD(GetBufferSubData);
    LOAD(BindFramebuffer);
    LOAD(GetFramebufferAttachmentParameteriv);
}

SDL_GLContext hook_SDL_GL_CreateContext(SDL_Window *window)
{
    SDL_GLContext context = REAL(SDL_GL_CreateContext)(window);
    if (!context)
        return NULL;
    if (agent_settings.visible)
        REAL(SDL_GL_SetSwapInterval)(0);
    SHEETS_LOCKED;
    context_count++;
    load_calls();
    return context;
}

void hook_SDL_GL_DeleteContext(SDL_GLContext context)
{
    REAL(SDL_GL_DeleteContext)(context);
    SHEETS_LOCKED;
    if (context && --context_count == 0)
        gl_forget_images();
}

void *hook_SDL_GL_GetProcAddress(const char *name)
{
    return hooks_wrap_gl(name, REAL(SDL_GL_GetProcAddress)(name));
}

void *hook_glXGetProcAddress(const GLubyte *name)
{
    return hooks_wrap_gl((const char *)name, REAL(glXGetProcAddress)(name));
}

void *hook_glXGetProcAddressARB(const GLubyte *name)
{
    return hooks_wrap_gl((const char *)name, REAL(glXGetProcAddressARB)(name));
}

/* Headless there is no X display, which GLEW misses only after it has loaded all of GL. */
GLenum hook_glewInit(void)
{
    enum { GLEW_OK = 0, GLEW_NO_GLX_DISPLAY = 4 };
    GLenum result = REAL(glewInit)();
    return result == GLEW_NO_GLX_DISPLAY ? GLEW_OK : result;
}

/* The clock paces the frames, so the display must not. */
int hook_SDL_GL_SetSwapInterval(int interval)
{
    claimed_interval = interval;
    return 0;
}

int hook_SDL_GL_GetSwapInterval(void)
{
    return claimed_interval;
}

/* Reads PART, in GL's coordinates, to its place among PIXELS, whose rows are WIDTH long. */
static void read_window(SDL_Rect part, int width, uint32_t *pixels)
{
    static const GLenum packing[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                     GL_PACK_SKIP_PIXELS};
    const GLint values[] = {4, width, part.y, part.x};
    GLint saved[COUNT_OF(packing)];
    GLint framebuffer = gl_integer(GL_READ_FRAMEBUFFER_BINDING),
          buffer = gl_integer(GL_PIXEL_PACK_BUFFER_BINDING);
    for (size_t i = 0; i < COUNT_OF(packing); i++) {
        saved[i] = gl_integer(packing[i]);
        gl.PixelStorei(packing[i], values[i]);
    }
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl.ReadPixels(part.x, part.y, part.w, part.h, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)buffer);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)framebuffer);
    for (size_t i = 0; i < COUNT_OF(packing); i++)
        gl.PixelStorei(packing[i], saved[i]);
}

static void take_snapshot(SDL_Window *window, View view, int width, int height)
{
    SHEETS_LOCKED;
    SDL_Rect part = snapshot_begin(window, view, width, height);
    part.y = height - part.y - part.h;
    if (!rect_is_empty(part))
        read_window(part, width, snapshot_rows_upwards());
}

/* Leaves the window's sheet empty: a back buffer keeps nothing over a swap. */
static Sheet take_sheet(SDL_Window *window)
{
    SHEETS_LOCKED;
    Sheet *sheet = &gl_window(window)->sheet, shown = *sheet;
    *sheet = (Sheet){.width = shown.width, .height = shown.height};
    return shown;
}

void hook_SDL_GL_SwapWindow(SDL_Window *window)
{
    if (!window || !gl.GetIntegerv) {
        REAL(SDL_GL_SwapWindow)(window);
        return;
    }
    View view;
    int width, height;
    REAL(SDL_GetWindowSize)(window, &view.width, &view.height);
    REAL(SDL_GL_GetDrawableSize)(window, &width, &height);
    view.to_logical =
        affine_between((Box){0, (float)height, (float)width, 0}, box_of_size(view.width, view.height));
    take_snapshot(window, view, width, height);
    if (!skipping_draws)
        REAL(SDL_GL_SwapWindow)(window);
    Sheet shown = take_sheet(window);
    frame_present(window, &shown, view, "opengl");
    SHEETS_LOCKED;
    sheet_reset(&shown, 0, 0);
}

static bool trace_clear(GLbitfield mask)
{
    if (!gl.GetIntegerv || gl_is_compiling)
        return false;
    SHEETS_LOCKED;
    GlImage *target = gl_framebuffer(GL_DRAW_FRAMEBUFFER);
    if (mask & GL_COLOR_BUFFER_BIT && gl.IsEnabled(GL_SCISSOR_TEST)) {
        Stroke stroke = stroke_of_fill(gl_scissor(), gl_scissor(), BLEND_REPLACE, 1);
        sheet_paint(&target->sheet, &stroke);
    } else if (mask & GL_COLOR_BUFFER_BIT) {
        GLfloat colour[4];
        gl.GetFloatv(GL_COLOR_CLEAR_VALUE, colour);
        sheet_wipe(&target->sheet, colour[3] * 255 >= OPAQUE_ALPHA);
        target->is_atlas = false;
        repaints_note_repaint(&target->repaints);
    }
    return gl_skips(target);
}

void hook_glClear(GLbitfield mask)
{
    if (!trace_clear(mask))
        REAL(glClear)(mask);
}

static bool trace_blit(Box from, Box to, GLbitfield mask)
{
    if (!gl.GetIntegerv)
        return false;
    SHEETS_LOCKED;
    GlImage *source = gl_framebuffer(GL_READ_FRAMEBUFFER), *target = gl_framebuffer(GL_DRAW_FRAMEBUFFER);
    if (mask & GL_COLOR_BUFFER_BIT && !box_is_empty(from)) {
        Stroke stroke = {&source->sheet, .from = from, affine_between(from, to), gl_scissor(), .alpha = 1};
        sheet_paint(&target->sheet, &stroke);
    }
    if (source->is_window)
        repaints_note_read(&source->repaints, true);
    else
        repaints_note_use(&source->repaints);
    return gl_skips(target);
}

void hook_glBlitFramebuffer(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1,
                            GLint to_y1, GLbitfield mask, GLenum filter)
{
    if (!trace_blit((Box){(float)x0, (float)y0, (float)x1, (float)y1},
                    (Box){(float)to_x0, (float)to_y0, (float)to_x1, (float)to_y1}, mask))
        REAL(glBlitFramebuffer)(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
}

static void note_read(void)
{
    if (!gl.GetIntegerv)
        return;
    SHEETS_LOCKED;
    GlImage *source = gl_framebuffer(GL_READ_FRAMEBUFFER);
    repaints_note_read(&source->repaints, source->is_window);
}

void hook_glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                       void *pixels)
{
    note_read();
    REAL(glReadPixels)(x, y, width, height, format, type, pixels);
}

void hook_glCopyTexImage2D(GLenum target, GLint level, GLenum format, GLint x, GLint y, GLsizei width,
                           GLsizei height, GLint border)
{
    note_read();
    REAL(glCopyTexImage2D)(target, level, format, x, y, width, height, border);
}

void hook_glCopyTexSubImage2D(GLenum target, GLint level, GLint to_x, GLint to_y, GLint x, GLint y,
                              GLsizei width, GLsizei height)
{
    note_read();
    REAL(glCopyTexSubImage2D)(target, level, to_x, to_y, x, y, width, height);
}

void hook_glBeginQuery(GLenum target, GLuint query)
{
    if (target != GL_TIME_ELAPSED)
        skipping_stop("the game counts what it draws");
    REAL(glBeginQuery)(target, query);
}

void hook_glBeginTransformFeedback(GLenum mode)
{
    skipping_stop("the game computes by drawing");
    REAL(glBeginTransformFeedback)(mode);
}
