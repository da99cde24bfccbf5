/* A renderer's draws as data, each with the settings that it was asked for under. Game process only. */
#pragma once
#include "common/agent/draw/canvas.h"
#include "common/agent/draw/framing.h"
#include "common/agent/hooks.h"

/* After each kind: what its arguments are. */
typedef enum DrawKind {
    DRAW_SETTING, /* Framing. No draw: it names the target of those that follow */
    DRAW_CLEAR,
    DRAW_SHAPES, /* KeptShapes */
    DRAW_COPY,   /* Copy */
    DRAW_MESH,   /* KeptMesh */
    DRAW_UPLOAD, /* KeptUpload. It names its own target */
} DrawKind;

typedef struct KeptShapes {
    HookId call; /* takes a renderer, NUMBERS and COUNT */
    int count, numbers_each;
    float numbers[];
} KeptShapes;

/* The arguments of SDL_RenderCopyExF(), with no padding. */
typedef struct Copy {
    SDL_Rect from;
    SDL_FRect to;
    double degrees;
    SDL_FPoint centre;
    SDL_RendererFlip flip;
    bool has_from, has_to, has_centre, unused;
} Copy;

typedef struct KeptMesh {
    int vertex_count, index_count;
    SDL_Vertex vertices[]; /* and then the indices */
} KeptMesh;

typedef struct KeptUpload {
    SDL_Rect area;
    int pitch;
    uint8_t pixels[];
} KeptUpload;

/* Of a texture, or of a renderer's own draws. */
typedef struct Paint {
    SDL_Color colour;
    SDL_BlendMode blend;
} Paint;

Paint paint_of_texture(SDL_Texture *texture);
Paint paint_of_renderer(SDL_Renderer *renderer);

/* With no TEXTURE, it sets RENDERER's. */
void paint_set(SDL_Renderer *renderer, SDL_Texture *texture, Paint paint);

typedef struct Draw {
    Canvas *canvas; /* the source, if any; or the target, for the kinds that name one */
    uint32_t size;  /* of the arguments */
    uint16_t kind, scale_mode;
    Paint paint;
    uint64_t arguments[];
} Draw;

/* Zeroed, it is empty. */
typedef struct DrawList {
    char *bytes; /* for free() */
    size_t size, capacity;
} DrawList;

static inline size_t draw_span(size_t argument_size)
{
    return sizeof(Draw) + (argument_size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

/* The caller fills in the SIZE bytes of arguments. The result lasts until the next call. */
static inline Draw *draw_list_add(DrawList *list, DrawKind kind, Canvas *canvas, Paint paint, size_t size)
{
    if (list->size + draw_span(size) > list->capacity)
        RESERVE(list->bytes, list->capacity, list->size + draw_span(size));
    Draw *draw = (Draw *)(list->bytes + list->size);
    list->size += draw_span(size);
    *draw = (Draw){canvas, (uint32_t)size, kind, canvas ? canvas->scale_mode : 0, paint};
    return draw;
}

/* The draw after DRAW (NULL: the first), or NULL. */
static inline const Draw *draw_list_next(const DrawList *list, const Draw *draw)
{
    size_t offset = draw ? (size_t)((const char *)draw - list->bytes) + draw_span(draw->size) : 0;
    return offset < list->size ? (const Draw *)(list->bytes + offset) : NULL;
}

/* Makes DRAW, which is no DRAW_SETTING, with the target and the framing that RENDERER has. */
void draw_make(const Draw *draw, SDL_Renderer *renderer);
