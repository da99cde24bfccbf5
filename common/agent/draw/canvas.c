#include "common/agent/draw/canvas.h"

#include "common/agent/draw/draw_list.h"

#include <stdlib.h>

void canvas_touch(Canvas *canvas)
{
    static uint64_t last_version;
    canvas->version = ++last_version;
}

/* Only a target can be read, so the texture is copied to one. */
static bool read_pixels(Canvas *canvas, SDL_Renderer *renderer, uint32_t *pixels)
{
    const uint32_t format = SDL_PIXELFORMAT_ARGB8888;
    SDL_Texture *copy = REAL(SDL_CreateTexture)(renderer, format, SDL_TEXTUREACCESS_TARGET, canvas->bounds.w,
                                                canvas->bounds.h);
    if (!copy)
        return false;
    Loan loan = loan_begin(renderer);
    Paint saved = paint_of_texture(canvas->handle);
    paint_set(renderer, canvas->handle, (Paint){{255, 255, 255, 255}, SDL_BLENDMODE_NONE});
    bool is_read = REAL(SDL_SetRenderTarget)(renderer, copy) == 0 &&
                   REAL(SDL_RenderCopy)(renderer, canvas->handle, NULL, NULL) == 0 &&
                   REAL(SDL_RenderReadPixels)(renderer, NULL, format, pixels, canvas->bounds.w * 4) == 0;
    paint_set(renderer, canvas->handle, saved);
    loan_end(&loan);
    REAL(SDL_DestroyTexture)(copy);
    return is_read;
}

static void add_solid_runs(Mask *solid, const uint32_t *row, int width, int y)
{
    for (int x = 0; x < width; x++) {
        int start = x;
        while (x < width && row[x] >> 24 == SDL_ALPHA_OPAQUE)
            x++;
        if (x > start)
            mask_add(solid, (SDL_Rect){start, y, x - start, 1});
    }
}

static void find_solid(Canvas *canvas, SDL_Renderer *renderer)
{
    int width = canvas->bounds.w, height = canvas->bounds.h;
    mask_reset(&canvas->solid, width, height);
    uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    if (pixels && read_pixels(canvas, renderer, pixels))
        for (int y = 0; y < height; y++)
            add_solid_runs(&canvas->solid, pixels + (size_t)y * (size_t)width, width, y);
    free(pixels);
    canvas->is_solid = mask_has(&canvas->solid, canvas->bounds);
    canvas->solid_version = canvas->version;
}

bool canvas_is_solid(Canvas *canvas, SDL_Renderer *renderer, SDL_Rect part)
{
    if (canvas->solid_version != canvas->version)
        find_solid(canvas, renderer);
    return canvas->is_solid || mask_has(&canvas->solid, part);
}

void canvas_clear(Canvas *canvas)
{
    free(canvas->solid.words);
}
