/* SDL_mixer's loaders of whole sounds, through the cache. */
#include "common/agent/cache/store.h"

#define SERVES(name) cache_serves(REAL(name), "libSDL2_mixer*")

/* SDL_mixer's Mix_Chunk. */
struct MixChunk {
    int allocated;
    Uint8 *samples;
    Uint32 size;
    Uint8 volume;
};

/* What decides the samples, apart from the source. */
typedef struct Output {
    int frequency, channels;
    Uint16 format;
    char resampling[22];
} Output;

/* Formats that hold samples. How a score sounds depends on instruments and settings. */
static bool holds_samples(SDL_RWops *source)
{
    static const char *const signatures[] = {"OggS", "fLaC", "RIFF", "ID3", "\xff"};
    char start[12] = "";
    bool is_read;
    AS_GAME(is_read = source->seek(source, 0, RW_SEEK_CUR) == 0 &&
                      source->read(source, start, 1, sizeof start) &&
                      source->seek(source, 0, RW_SEEK_SET) == 0);
    for (size_t i = 0; is_read && i < COUNT_OF(signatures); i++)
        if (memcmp(start, signatures[i], strlen(signatures[i])) == 0)
            return true;
    return false;
}

static bool identify(Decoding *decoding)
{
    Output output = {0};
    snprintf(output.resampling, sizeof output.resampling, "%s",
             REAL(SDL_GetHint)(SDL_HINT_AUDIO_RESAMPLING_MODE) ?: "");
    return decoding->source && REAL(Mix_QuerySpec)(&output.frequency, &output.format, &output.channels) &&
           holds_samples(decoding->source) && cache_identify(decoding, &output, sizeof output);
}

/* Games free and replace a chunk's samples, so they are an ordinary copy. */
static MixChunk *recall(Decoding *decoding)
{
    Uint8 volume;
    if (!cache_open(decoding, &volume))
        return NULL;
    MixChunk *chunk = REAL(SDL_malloc)(sizeof *chunk);
    Uint8 *samples = REAL(SDL_malloc)(decoding->body_size);
    bool is_whole = chunk && samples && cache_read(decoding, samples);
    cache_close(decoding, is_whole);
    if (is_whole) {
        *chunk = (MixChunk){true, samples, (Uint32)decoding->body_size, volume};
        return chunk;
    }
    REAL(SDL_free)(samples);
    REAL(SDL_free)(chunk);
    return NULL;
}

static MixChunk *decode_and_keep(const Decoding *decoding)
{
    MixChunk *chunk;
    cache_is_decoding = true;
    AS_GAME(chunk = REAL(Mix_LoadWAV_RW)(decoding->source, false));
    cache_is_decoding = false;
    if (chunk)
        cache_finish(decoding, &chunk->volume, chunk->samples, chunk->size);
    else
        cache_finish(decoding, NULL, NULL, 0);
    return chunk;
}

MixChunk *hook_Mix_LoadWAV_RW(SDL_RWops *source, int closes)
{
    Decoding decoding = {source, closes, .head_size = sizeof(Uint8)};
    if (!SERVES(Mix_LoadWAV_RW) || !identify(&decoding))
        RETURN_AS_GAME(Mix_LoadWAV_RW, source, closes);
    return recall(&decoding) ?: decode_and_keep(&decoding);
}

MixChunk *hook_Mix_LoadWAV(const char *path)
{
    if (!SERVES(Mix_LoadWAV))
        RETURN_AS_GAME(Mix_LoadWAV, path);
    return hook_Mix_LoadWAV_RW(REAL(SDL_RWFromFile)(path, "rb"), true);
}
