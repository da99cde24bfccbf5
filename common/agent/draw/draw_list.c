#include "common/agent/draw/draw_list.h"

typedef int DrawShapes(SDL_Renderer *renderer, const void *shapes, int count);

Paint paint_of_texture(SDL_Texture *texture)
{
    Uint8 red, green, blue, alpha;
    SDL_BlendMode blend;
    REAL(SDL_GetTextureColorMod)(texture, &red, &green, &blue);
    REAL(SDL_GetTextureAlphaMod)(texture, &alpha);
    REAL(SDL_GetTextureBlendMode)(texture, &blend);
    return (Paint){{red, green, blue, alpha}, blend};
}

Paint paint_of_renderer(SDL_Renderer *renderer)
{
    Uint8 red, green, blue, alpha;
    SDL_BlendMode blend;
    REAL(SDL_GetRenderDrawColor)(renderer, &red, &green, &blue, &alpha);
    REAL(SDL_GetRenderDrawBlendMode)(renderer, &blend);
    return (Paint){{red, green, blue, alpha}, blend};
}

void paint_set(SDL_Renderer *renderer, SDL_Texture *texture, Paint paint)
{
    SDL_Color colour = paint.colour;
    if (texture) {
        REAL(SDL_SetTextureColorMod)(texture, colour.r, colour.g, colour.b);
        REAL(SDL_SetTextureAlphaMod)(texture, colour.a);
        REAL(SDL_SetTextureBlendMode)(texture, paint.blend);
    } else {
        REAL(SDL_SetRenderDrawColor)(renderer, colour.r, colour.g, colour.b, colour.a);
        REAL(SDL_SetRenderDrawBlendMode)(renderer, paint.blend);
    }
}

static void make_copy(SDL_Renderer *renderer, const Draw *draw)
{
    const Copy *copy = (const Copy *)draw->arguments;
    const Canvas *source = draw->canvas;
    bool scales_otherwise = draw->scale_mode != source->scale_mode;
    if (scales_otherwise)
        REAL(SDL_SetTextureScaleMode)(source->handle, draw->scale_mode);
    REAL(SDL_RenderCopyExF)
    (renderer, source->handle, copy->has_from ? &copy->from : NULL, copy->has_to ? &copy->to : NULL,
     copy->degrees, copy->has_centre ? &copy->centre : NULL, copy->flip);
    if (scales_otherwise) {
        REAL(SDL_RenderFlush)(renderer);
        REAL(SDL_SetTextureScaleMode)(source->handle, source->scale_mode);
    }
}

static void make_mesh(SDL_Renderer *renderer, SDL_Texture *texture, const KeptMesh *mesh)
{
    const int *indices = mesh->index_count ? (const int *)(mesh->vertices + mesh->vertex_count) : NULL;
    REAL(SDL_RenderGeometry)
    (renderer, texture, mesh->vertices, mesh->vertex_count, indices, mesh->index_count);
}

static void make_shapes(SDL_Renderer *renderer, const KeptShapes *shapes)
{
    ((DrawShapes *)hooks_real[shapes->call])(renderer, shapes->numbers, shapes->count);
}

void draw_make(const Draw *draw, SDL_Renderer *renderer)
{
    const void *arguments = draw->arguments;
    SDL_Texture *texture = draw->canvas ? draw->canvas->handle : NULL;
    if (draw->kind == DRAW_UPLOAD) {
        const KeptUpload *upload = arguments;
        REAL(SDL_UpdateTexture)(texture, &upload->area, upload->pixels, upload->pitch);
        return;
    }
    Paint saved = texture ? paint_of_texture(texture) : paint_of_renderer(renderer);
    paint_set(renderer, texture, draw->paint);
    if (draw->kind == DRAW_CLEAR)
        REAL(SDL_RenderClear)(renderer);
    else if (draw->kind == DRAW_SHAPES)
        make_shapes(renderer, arguments);
    else if (draw->kind == DRAW_COPY)
        make_copy(renderer, draw);
    else
        make_mesh(renderer, texture, arguments);
    paint_set(renderer, texture, saved);
}
