/* Loads images and a sound in each of the ways that the cache serves, and publishes all that it got. Its
 * arguments are a shade for the images and the mixer's rate. */
#include "program.h"
#include "wave.h"

#include <SDL_image.h>
#include <SDL_mixer.h>
#include <unistd.h>

enum { WIDTH = 37, HEIGHT = 11 };

static Uint32 digest = 1;

static void add(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = digest * 31 + ((const Uint8 *)bytes)[i];
}

static void add_surface(SDL_Surface *surface)
{
    const SDL_Palette *palette = surface->format->palette;
    Uint32 facts[] = {surface->format->format, surface->flags, surface->w, surface->h, surface->pitch, 0, 0};
    SDL_GetColorKey(surface, &facts[5]);
    SDL_GetSurfaceBlendMode(surface, &facts[6]);
    add(facts, sizeof facts);
    add(surface->pixels, (size_t)surface->h * surface->pitch);
    if (palette)
        add(palette->colors, palette->ncolors * sizeof(SDL_Color));
    SDL_FreeSurface(surface);
}

static void add_texture(SDL_Renderer *renderer, SDL_Texture *texture)
{
    Uint32 pixels[WIDTH * HEIGHT];
    SDL_Rect area = {0, 0, WIDTH, HEIGHT};
    SDL_RenderCopy(renderer, texture, NULL, &area);
    SDL_RenderReadPixels(renderer, &area, SDL_PIXELFORMAT_RGB888, pixels, WIDTH * 4);
    add(pixels, sizeof pixels);
}

static void save_image(const char *path, Uint32 format, int shade)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 0, format);
    for (int i = 0; i < surface->pitch * HEIGHT; i++)
        ((Uint8 *)surface->pixels)[i] = (Uint8)(i + shade);
    for (int i = 0; surface->format->palette && i < 256; i++)
        surface->format->palette->colors[i] = (SDL_Color){i, 255 - i, shade, i == 7 ? 0 : 255};
    IMG_SavePNG(surface, path);
}

static void load_images(SDL_Renderer *renderer, int shade)
{
    const Uint32 formats[] = {SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_RGB24, SDL_PIXELFORMAT_INDEX8};
    for (size_t i = 0; i < SDL_arraysize(formats); i++) {
        save_image("image.png", formats[i], shade);
        add_surface(IMG_Load("image.png"));
        add_texture(renderer, IMG_LoadTexture(renderer, "image.png"));
        SDL_RWops *source = SDL_RWFromFile("image.png", "rb");
        add_surface(IMG_Load_RW(source, false));
        add(&(Sint64){SDL_RWtell(source)}, sizeof(Sint64));
        SDL_RWclose(source);
    }
    if (!IMG_Load_RW(SDL_RWFromConstMem("no image", 8), true))
        add(SDL_GetError(), strlen(SDL_GetError()));
}

static void load_sound(int rate)
{
    Mix_OpenAudio(rate, AUDIO_S16SYS, 2, 512);
    Mix_Chunk *chunk = Mix_LoadWAV_RW(wave_open(), true);
    add((int[]){chunk->allocated, chunk->volume}, sizeof(int[2]));
    add(chunk->abuf, chunk->alen);
    Mix_FreeChunk(chunk);
}

static void resample(int rate)
{
    static Uint8 samples[1 << 20];
    SDL_AudioCVT conversion;
    SDL_BuildAudioCVT(&conversion, AUDIO_U8, 1, 11025, AUDIO_S16SYS, 2, rate);
    conversion.buf = samples;
    conversion.len = 4000;
    for (int i = 0; i < conversion.len; i++)
        samples[i] = (Uint8)(i * i);
    SDL_ConvertAudio(&conversion);
    add(samples, (size_t)conversion.len_cvt);
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    if (chdir(getenv("HOME")) != 0)
        return 1;
    load_images(renderer, atoi(argv[1]));
    load_sound(atoi(argv[2]));
    resample(atoi(argv[2]));
    while (program_frame(renderer, NULL))
        retake_int("digest", digest);
    return 0;
}
