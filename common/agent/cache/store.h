/* SHORTCUT_CACHE_DECODING: what a decoder made of some bytes, kept across runs in WireSettings.cache, which
 * the host keeps small. Game process only; any thread. Whatever goes wrong is a miss. */
#pragma once
#include "common/agent/hooks.h"

#include <xxhash.h>

/* One call of a decoder. */
typedef struct Decoding {
    SDL_RWops *source;
    bool closes; /* the decoder is to close the source */
    XXH128_hash_t key;
    int fd;           /* of the entry, after a hit */
    size_t head_size; /* of the caller's description of the body */
    size_t body_size;
    int64_t end; /* where the decoder leaves the source */
} Decoding;

/* Set around a decoder whose result is kept, so that its own steps are not kept as well. */
extern AGENT_THREAD_LOCAL bool cache_is_decoding;

/* Whether the cache is on, and FUNCTION is in a library that matches PATTERN: other versions of SDL use the
 * same names for other types. */
bool cache_serves(const void *function, const char *pattern);

/* Makes the key from the source's bytes, the decoders' versions and CONTEXT. Returns false for a source that
 * is not to be cached. Either way the source is left where it was. */
bool cache_identify(Decoding *decoding, const void *context, size_t context_size);

/* On a hit, fills HEAD and returns true; cache_close() must follow. */
bool cache_open(Decoding *decoding, void *head);
bool cache_read(const Decoding *decoding, void *body);
/* The body, read-only and without a copy, until cache_unmap(); or NULL. */
void *cache_map(const Decoding *decoding);
void cache_unmap(const Decoding *decoding, void *body);
/* If the entry WAS_USED, leaves the source as the decoder would have. */
void cache_close(const Decoding *decoding, bool was_used);

/* After a miss, and a decoder that was told not to close the source: keeps HEAD and BODY, unless BODY is
 * NULL, and closes the source if that is due. */
void cache_finish(const Decoding *decoding, const void *head, const void *body, size_t body_size);
