/* Reads the vertices of a fixed-function draw, from the game's memory or from GL's buffers. */
#include "common/agent/draw/gl.h"

#include "common/agent/agent.h"

/* The names under which GL describes one of its arrays. */
typedef struct Array {
    GLenum name, size, type, stride, buffer, pointer;
    size_t offset; /* in a GlVertex */
} Array;

#define ARRAY(name, field)                                                                    \
    {                                                                                         \
        name, name##_SIZE, name##_TYPE, name##_STRIDE, name##_BUFFER_BINDING, name##_POINTER, \
            offsetof(GlVertex, field)                                                         \
    }

static const Array arrays[] = {
    ARRAY(GL_VERTEX_ARRAY, position),
    ARRAY(GL_TEXTURE_COORD_ARRAY, texel),
    ARRAY(GL_COLOR_ARRAY, colour),
};

enum { MOST_BYTES = 4 << 20 };

static GlVertex *vertices;
static uint32_t *indices;
static uint8_t *copy;
static size_t vertex_capacity, index_capacity, copy_capacity;

static size_t size_of(GLenum type)
{
    switch (type) {
    case GL_UNSIGNED_BYTE:
        return 1;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
        return 2;
    case GL_INT:
    case GL_UNSIGNED_INT:
    case GL_FLOAT:
        return 4;
    case GL_DOUBLE:
        return 8;
    default:
        return 0;
    }
}

/* Only colours come unsigned, and they count from 0 to 1. */
static float read_number(const uint8_t *address, GLenum type)
{
    union {
        GLubyte byte;
        GLshort small;
        GLushort unsigned_small;
        GLint whole;
        GLuint unsigned_whole;
        GLfloat single;
        GLdouble wide;
    } number = {0};
    memcpy(&number, address, size_of(type));
    switch (type) {
    case GL_UNSIGNED_BYTE:
        return (float)number.byte / UINT8_MAX;
    case GL_UNSIGNED_SHORT:
        return (float)number.unsigned_small / UINT16_MAX;
    case GL_UNSIGNED_INT:
        return (float)number.unsigned_whole / (float)UINT32_MAX;
    case GL_SHORT:
        return number.small;
    case GL_INT:
        return (float)number.whole;
    case GL_DOUBLE:
        return (float)number.wide;
    default:
        return number.single;
    }
}

/* The SIZE bytes at ADDRESS, which is an offset if there is a BUFFER. */
static const uint8_t *fetch(GLint buffer, const uint8_t *address, size_t size)
{
    if (!buffer)
        return address;
    if (size > MOST_BYTES)
        return NULL;
    RESERVE(copy, copy_capacity, size);
    GLint bound = gl_integer(GL_ARRAY_BUFFER_BINDING);
    if (bound != buffer)
        gl.BindBuffer(GL_ARRAY_BUFFER, (GLuint)buffer);
    gl.GetBufferSubData(GL_ARRAY_BUFFER, (GLintptr)address, (GLsizeiptr)size, copy);
    if (bound != buffer)
        gl.BindBuffer(GL_ARRAY_BUFFER, (GLuint)bound);
    return copy;
}

static bool read_indices(const GlBatch *batch)
{
    size_t count = (size_t)batch->count, size = size_of(batch->index_type);
    const uint8_t *given =
        size ? fetch(gl_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), batch->indices, count * size) : NULL;
    if (batch->index_type && !given)
        return false;
    RESERVE(indices, index_capacity, count);
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint32_t)batch->first + (given ? read_index(given, (int)size, i) : (uint32_t)i);
    return true;
}

static bool read_array(const Array *array, size_t count, uint32_t lowest, uint32_t highest)
{
    GLenum type = (GLenum)gl_integer(array->type);
    size_t components = (size_t)SDL_min(gl_integer(array->size), 4), size = size_of(type);
    size_t stride = (size_t)gl_integer(array->stride) ?: components * size;
    void *start;
    gl.GetPointerv(array->pointer, &start);
    const uint8_t *bytes = size ? fetch(gl_integer(array->buffer), (uint8_t *)start + lowest * stride,
                                        (highest - lowest) * stride + components * size)
                                : NULL;
    for (size_t i = 0; bytes && i < count; i++) {
        float *numbers = (float *)((char *)&vertices[i] + array->offset);
        numbers[3] = 1;
        for (size_t c = 0; c < components; c++)
            numbers[c] = read_number(bytes + (indices[i] - lowest) * stride + c * size, type);
    }
    return bytes;
}

const GlVertex *gl_read_vertices(const GlBatch *batch)
{
    if (!gl.IsEnabled(GL_VERTEX_ARRAY) || !read_indices(batch))
        return NULL;
    size_t count = (size_t)batch->count;
    RESERVE(vertices, vertex_capacity, count);
    GlVertex plain = {.texel = {0, 0, 0, 1}};
    gl.GetFloatv(GL_CURRENT_COLOR, plain.colour);
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t i = 0; i < count; i++) {
        vertices[i] = plain;
        lowest = SDL_min(lowest, indices[i]);
        highest = SDL_max(highest, indices[i]);
    }
    for (const Array *array = arrays; array < arrays + COUNT_OF(arrays); array++)
        if (gl.IsEnabled(array->name) && !read_array(array, count, lowest, highest))
            return NULL;
    return vertices;
}
