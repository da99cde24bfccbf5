/* Sounds that a game resamples with SDL's help, through the cache. */
#include "common/agent/cache/store.h"

/* Whole sounds are worth keeping. A game that goes on converting new ones is streaming. */
enum { LEAST_BYTES = 2048, MAX_MISSES = 512 };

/* Beside functions, whose addresses move, SDL keeps numbers such as the rates among the filters. */
enum { LEAST_ADDRESS = 1 << 24 };

static bool identify(Decoding *decoding, const SDL_AudioCVT *conversion)
{
    uintptr_t context[2 + COUNT_OF(conversion->filters)] = {conversion->src_format, conversion->dst_format};
    for (size_t i = 0; i < COUNT_OF(conversion->filters); i++) {
        uintptr_t filter = (uintptr_t)conversion->filters[i];
        context[2 + i] = filter < LEAST_ADDRESS ? filter : filter - (uintptr_t)REAL(SDL_ConvertAudio);
    }
    return cache_identify(decoding, context, sizeof context);
}

/* A read that fails half way has spoilt the input, so the body is mapped first. */
static bool recall(Decoding *decoding, SDL_AudioCVT *conversion)
{
    if (!cache_open(decoding, NULL))
        return false;
    bool fits = decoding->body_size <= (size_t)conversion->len * (size_t)conversion->len_mult;
    void *samples = fits ? cache_map(decoding) : NULL;
    if (samples) {
        memcpy(conversion->buf, samples, decoding->body_size);
        conversion->len_cvt = (int)decoding->body_size;
        cache_unmap(decoding, samples);
    }
    cache_close(decoding, false);
    return samples;
}

int hook_SDL_ConvertAudio(SDL_AudioCVT *conversion)
{
    static _Atomic int misses;
    if (misses >= MAX_MISSES || !conversion->buf || conversion->len < LEAST_BYTES ||
        conversion->rate_incr == 1 || !cache_serves(REAL(SDL_ConvertAudio), "libSDL2*"))
        return REAL(SDL_ConvertAudio)(conversion);
    Decoding decoding = {REAL(SDL_RWFromConstMem)(conversion->buf, conversion->len)};
    bool is_identified = identify(&decoding, conversion);
    int result = 0;
    if (!is_identified || !recall(&decoding, conversion)) {
        misses++;
        result = REAL(SDL_ConvertAudio)(conversion);
        cache_finish(&decoding, NULL, is_identified && result == 0 ? conversion->buf : NULL,
                     (size_t)conversion->len_cvt);
    }
    if (decoding.source)
        decoding.source->close(decoding.source);
    return result;
}
