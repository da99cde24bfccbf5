/* A GL game's textures and framebuffers. */
#include "common/agent/draw/gl.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/hooks.h"

#include <stdlib.h>

/* GL numbers each kind of object from 1, and a window's address is a multiple of KIND_COUNT. */
typedef enum Kind { KIND_WINDOW, KIND_TEXTURE, KIND_RENDERBUFFER, KIND_COLOURLESS, KIND_COUNT } Kind;

bool gl_has_text;

static Registry images;

static uintptr_t key_of(Kind kind, GLint name)
{
    return (uintptr_t)(GLuint)name * KIND_COUNT + kind;
}

static GlImage *image_for(uintptr_t key)
{
    GlImage *image = registry_find(&images, key);
    if (!image) {
        image = registry_add(&images, key, sizeof *image);
        image->is_window = key % KIND_COUNT == KIND_WINDOW;
        sheet_reset(&image->sheet, SHEET_UNBOUNDED, SHEET_UNBOUNDED);
    }
    return image;
}

static void forget(void *record, void *unused)
{
    GlImage *image = record;
    if (!image)
        return;
    registry_take(&images, image->entry.key);
    sheet_reset(&image->sheet, 0, 0);
    free(image);
}

void gl_forget_images(void)
{
    registry_each(&images, forget, NULL);
}

GlImage *gl_window(SDL_Window *window)
{
    return image_for((uintptr_t)window);
}

GlImage *gl_bound_texture(void)
{
    return registry_find(&images, key_of(KIND_TEXTURE, gl_integer(GL_TEXTURE_BINDING_2D)));
}

GlImage *gl_framebuffer(GLenum binding)
{
    GLint name =
        gl_integer(binding == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_FRAMEBUFFER_BINDING);
    if (!name)
        return gl_window(REAL(SDL_GL_GetCurrentWindow)());
    GLint type = GL_NONE;
    gl.GetFramebufferAttachmentParameteriv(binding, GL_COLOR_ATTACHMENT0,
                                           GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type == GL_NONE)
        return image_for(key_of(KIND_COLOURLESS, name));
    gl.GetFramebufferAttachmentParameteriv(binding, GL_COLOR_ATTACHMENT0,
                                           GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
    return image_for(key_of(type == GL_TEXTURE ? KIND_TEXTURE : KIND_RENDERBUFFER, name));
}

bool gl_skips(GlImage *target)
{
    return skipping_draws && repaints_skip(target->is_window ? NULL : &target->repaints,
                                           skipping_suits_target(target->sheet.width, target->sheet.height));
}

Box gl_scissor(void)
{
    if (!gl.IsEnabled(GL_SCISSOR_TEST))
        return box_of_size(SHEET_UNBOUNDED, SHEET_UNBOUNDED);
    GLint box[4];
    gl.GetIntegerv(GL_SCISSOR_BOX, box);
    return box_at((float)box[0], (float)box[1], (float)box[2], (float)box[3]);
}

/* Describes an upload, as far as its format is one that text comes in. */
static Pixels describe(GLsizei width, GLsizei height, GLenum format, GLenum type, const uint8_t *data)
{
    Pixels pixels = {.width = width, .height = height};
    bool has_four = format == GL_RGBA || format == GL_BGRA;
    bool has_bytes = type == GL_UNSIGNED_BYTE || (has_four && type == GL_UNSIGNED_INT_8_8_8_8_REV);
    if (has_four || format == GL_RGB || format == GL_BGR)
        pixels.bytes = has_four ? 4 : 3;
    else if (format == GL_LUMINANCE_ALPHA || format == GL_ALPHA || format == GL_RED)
        pixels.bytes = format == GL_LUMINANCE_ALPHA ? 2 : 1;
    if (!data || !has_bytes || !pixels.bytes || gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING))
        return pixels;
    int alignment = SDL_max(gl_integer(GL_UNPACK_ALIGNMENT), 1);
    int row_size = (gl_integer(GL_UNPACK_ROW_LENGTH) ?: width) * pixels.bytes;
    pixels.pitch = (row_size + alignment - 1) / alignment * alignment;
    pixels.alpha_mask = pixels.bytes == 3 ? 0 : 0xffU << 8 * (pixels.bytes - 1);
    pixels.data = data;
    pixels.data = pixels_address(&pixels, gl_integer(GL_UNPACK_SKIP_PIXELS), gl_integer(GL_UNPACK_SKIP_ROWS));
    return pixels;
}

static bool is_traced(GLenum target, GLint level, GLsizei width, GLsizei height)
{
    return gl.GetIntegerv && target == GL_TEXTURE_2D && level == 0 && width > 0 && height > 0;
}

static void upload(GlImage *texture, Pixels pixels, GLint x, GLint y)
{
    surfaces_upload(&texture->sheet, &pixels, x, y);
    if (!pixels.data && pixels.bytes != 3)
        opacity_fill(&texture->sheet.opacity, false);
    gl_has_text |= texture->sheet.count > 0;
}

static GlImage *renew_bound_texture(GLsizei width, GLsizei height)
{
    forget(gl_bound_texture(), NULL);
    GlImage *texture = image_for(key_of(KIND_TEXTURE, gl_integer(GL_TEXTURE_BINDING_2D)));
    sheet_reset(&texture->sheet, width, height);
    return texture;
}

void hook_glTexImage2D(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height, GLint border,
                       GLenum format, GLenum type, const void *data)
{
    REAL(glTexImage2D)(target, level, storage, width, height, border, format, type, data);
    SHEETS_LOCKED;
    if (is_traced(target, level, width, height))
        upload(renew_bound_texture(width, height), describe(width, height, format, type, data), 0, 0);
}

void hook_glTexStorage2D(GLenum target, GLsizei levels, GLenum storage, GLsizei width, GLsizei height)
{
    REAL(glTexStorage2D)(target, levels, storage, width, height);
    SHEETS_LOCKED;
    if (is_traced(target, 0, width, height))
        renew_bound_texture(width, height);
}

void hook_glTexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                          GLenum format, GLenum type, const void *data)
{
    REAL(glTexSubImage2D)(target, level, x, y, width, height, format, type, data);
    SHEETS_LOCKED;
    GlImage *texture = is_traced(target, level, width, height) ? gl_bound_texture() : NULL;
    if (!texture)
        return;
    upload(texture, describe(width, height, format, type, data), x, y);
    texture->is_atlas =
        texture->sheet.count > 1 && (width < texture->sheet.width || height < texture->sheet.height);
}

void hook_glDeleteTextures(GLsizei count, const GLuint *names)
{
    REAL(glDeleteTextures)(count, names);
    SHEETS_LOCKED;
    for (GLsizei i = 0; names && i < count; i++)
        forget(registry_find(&images, key_of(KIND_TEXTURE, (GLint)names[i])), NULL);
}

void hook_glGetTexImage(GLenum target, GLint level, GLenum format, GLenum type, void *data)
{
    REAL(glGetTexImage)(target, level, format, type, data);
    SHEETS_LOCKED;
    GlImage *texture = is_traced(target, 0, 1, 1) ? gl_bound_texture() : NULL;
    if (texture)
        repaints_note_read(&texture->repaints, false);
}
