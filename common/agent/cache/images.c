/* SDL_image's loaders, through the cache. */
#include "common/agent/cache/store.h"

#define SERVES(name) cache_serves(REAL(name), "libSDL2_image*")

/* All that a decoder sets in a surface, apart from its pixels. */
typedef struct Image {
    uint32_t format;
    int32_t width, height, pitch;
    uint32_t blend_mode;
    uint32_t has_key, key;
    int32_t colour_count;
    SDL_Color colours[256];
} Image;

/* Returns false for a surface that dress() could not make again. */
static bool describe(SDL_Surface *surface, Image *image)
{
    const SDL_Palette *palette = surface->format->palette;
    SDL_BlendMode blend_mode;
    REAL(SDL_GetSurfaceBlendMode)(surface, &blend_mode);
    *image = (Image){surface->format->format, surface->w, surface->h, surface->pitch, blend_mode};
    image->has_key = REAL(SDL_HasColorKey)(surface) && REAL(SDL_GetColorKey)(surface, &image->key) == 0;
    if (palette && palette->ncolors <= (int)COUNT_OF(image->colours)) {
        image->colour_count = palette->ncolors;
        memcpy(image->colours, palette->colors, (size_t)palette->ncolors * sizeof(SDL_Color));
    }
    return image->format != SDL_PIXELFORMAT_UNKNOWN && !(surface->flags & SDL_RLEACCEL) &&
           (!palette || image->colour_count);
}

/* Frees SURFACE and returns NULL unless it IS_WHOLE. */
static SDL_Surface *dress(SDL_Surface *surface, const Image *image, bool is_whole)
{
    SDL_Palette *palette = surface ? surface->format->palette : NULL;
    if (!is_whole || (palette && (uint32_t)image->colour_count > (uint32_t)palette->ncolors)) {
        hook_SDL_FreeSurface(surface);
        return NULL;
    }
    if (palette) {
        REAL(SDL_SetPaletteColors)(palette, image->colours, 0, image->colour_count);
        palette->ncolors = image->colour_count;
    }
    if (image->has_key)
        REAL(SDL_SetColorKey)(surface, SDL_TRUE, image->key);
    REAL(SDL_SetSurfaceBlendMode)(surface, (SDL_BlendMode)image->blend_mode);
    return surface;
}

static bool open_image(Decoding *decoding, Image *image)
{
    if (!cache_open(decoding, image))
        return false;
    bool fits = (size_t)image->height * (size_t)image->pitch == decoding->body_size;
    if (!fits)
        cache_close(decoding, false);
    return fits;
}

/* The game may do anything with a surface, so its pixels are an ordinary copy. */
static SDL_Surface *recall_surface(Decoding *decoding)
{
    Image image;
    if (!open_image(decoding, &image))
        return NULL;
    SDL_Surface *surface = hook_SDL_CreateRGBSurfaceWithFormat(0, image.width, image.height,
                                                               SDL_BITSPERPIXEL(image.format), image.format);
    surface = dress(surface, &image,
                    surface && surface->pitch == image.pitch && cache_read(decoding, surface->pixels));
    cache_close(decoding, surface);
    return surface;
}

static SDL_Texture *upload(SDL_Renderer *renderer, SDL_Surface *surface)
{
    SDL_Texture *texture = surface ? hook_SDL_CreateTextureFromSurface(renderer, surface) : NULL;
    hook_SDL_FreeSurface(surface);
    return texture;
}

static SDL_Texture *recall_texture(Decoding *decoding, SDL_Renderer *renderer)
{
    Image image;
    if (!open_image(decoding, &image))
        return NULL;
    void *pixels = cache_map(decoding);
    SDL_Texture *texture = NULL;
    if (pixels) {
        SDL_Surface *surface = REAL(SDL_CreateRGBSurfaceWithFormatFrom)(
            pixels, image.width, image.height, SDL_BITSPERPIXEL(image.format), image.pitch, image.format);
        texture = upload(renderer, dress(surface, &image, surface));
        cache_unmap(decoding, pixels);
    }
    cache_close(decoding, texture);
    return texture;
}

static SDL_Surface *decode(SDL_RWops *source, int closes, const char *type)
{
    SDL_Surface *surface;
    AS_GAME(surface = REAL(IMG_LoadTyped_RW)(source, closes, type));
    return surface;
}

static SDL_Surface *decode_and_keep(const Decoding *decoding, const char *type)
{
    Image image;
    SDL_Surface *surface = decode(decoding->source, false, type);
    if (surface && describe(surface, &image))
        cache_finish(decoding, &image, surface->pixels, (size_t)surface->h * (size_t)surface->pitch);
    else
        cache_finish(decoding, NULL, NULL, 0);
    return surface;
}

/* The type counts for formats that have no signature. */
static bool identify(Decoding *decoding, SDL_RWops *source, int closes, const char *type)
{
    *decoding = (Decoding){source, closes, .head_size = sizeof(Image)};
    return cache_identify(decoding, type ?: "", type ? strlen(type) : 0);
}

static const char *type_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : NULL;
}

SDL_Surface *hook_IMG_LoadTyped_RW(SDL_RWops *source, int closes, const char *type)
{
    Decoding decoding;
    if (!SERVES(IMG_LoadTyped_RW) || !identify(&decoding, source, closes, type))
        return decode(source, closes, type);
    return recall_surface(&decoding) ?: decode_and_keep(&decoding, type);
}

SDL_Surface *hook_IMG_Load_RW(SDL_RWops *source, int closes)
{
    if (!SERVES(IMG_Load_RW))
        RETURN_AS_GAME(IMG_Load_RW, source, closes);
    return hook_IMG_LoadTyped_RW(source, closes, NULL);
}

SDL_Surface *hook_IMG_Load(const char *path)
{
    if (!SERVES(IMG_Load) || !path)
        RETURN_AS_GAME(IMG_Load, path);
    SDL_RWops *source = REAL(SDL_RWFromFile)(path, "rb");
    return source ? hook_IMG_LoadTyped_RW(source, true, type_of(path)) : NULL;
}

SDL_Texture *hook_IMG_LoadTextureTyped_RW(SDL_Renderer *renderer, SDL_RWops *source, int closes,
                                          const char *type)
{
    Decoding decoding;
    if (!SERVES(IMG_LoadTextureTyped_RW) || !identify(&decoding, source, closes, type))
        RETURN_AS_GAME(IMG_LoadTextureTyped_RW, renderer, source, closes, type);
    return recall_texture(&decoding, renderer) ?: upload(renderer, decode_and_keep(&decoding, type));
}

SDL_Texture *hook_IMG_LoadTexture_RW(SDL_Renderer *renderer, SDL_RWops *source, int closes)
{
    if (!SERVES(IMG_LoadTexture_RW))
        RETURN_AS_GAME(IMG_LoadTexture_RW, renderer, source, closes);
    return hook_IMG_LoadTextureTyped_RW(renderer, source, closes, NULL);
}

SDL_Texture *hook_IMG_LoadTexture(SDL_Renderer *renderer, const char *path)
{
    if (!SERVES(IMG_LoadTexture) || !path)
        RETURN_AS_GAME(IMG_LoadTexture, renderer, path);
    SDL_RWops *source = REAL(SDL_RWFromFile)(path, "rb");
    return source ? hook_IMG_LoadTextureTyped_RW(renderer, source, true, type_of(path)) : NULL;
}
