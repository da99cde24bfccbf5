#include "common/agent/cache/store.h"

#include "common/agent/time/callers.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <link.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* An entry is a Label, the caller's head, and from BODY_OFFSET on the body. */
enum { FORMAT_VERSION = 1, BODY_OFFSET = 4096, MAX_SOURCE_BYTES = 64 << 20 };

typedef struct Label {
    uint64_t body_size;
    int64_t end;
} Label;

typedef char EntryPath[sizeof agent_settings.cache + sizeof "/" + 2 * sizeof(XXH128_hash_t)];

static const char *const decoder_names[] = {
    "libSDL*",  "libpng*",    "libjpeg*", "libtiff*",   "libwebp*", "libavif*",    "libjxl*",
    "libFLAC*", "libvorbis*", "libogg*",  "libmpg123*", "libopus*", "libwavpack*", "libsamplerate*",
};

AGENT_THREAD_LOCAL bool cache_is_decoding;

bool cache_serves(const void *function, const char *pattern)
{
    return agent_settings.shortcuts & SHORTCUT_CACHE_DECODING && agent_settings.cache[0] &&
           !cache_is_decoding && REAL(SDL_CreateRGBSurfaceWithFormatFrom) && REAL(SDL_HasColorKey) &&
           caller_is_in(function, pattern);
}

static int add_decoder(struct dl_phdr_info *library, size_t size, void *digest)
{
    for (size_t i = 0; i < COUNT_OF(decoder_names); i++) {
        struct stat file;
        if (fnmatch(decoder_names[i], basename(library->dlpi_name), 0) != 0 ||
            stat(library->dlpi_name, &file))
            continue;
        const int64_t identity[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
        *(uint64_t *)digest += XXH3_64bits(identity, sizeof identity);
    }
    return 0;
}

static uint64_t decoders_digest(void)
{
    static _Atomic uint64_t known;
    uint64_t digest = FORMAT_VERSION;
    if (!known) {
        dl_iterate_phdr(add_decoder, &digest);
        known = digest;
    }
    return known;
}

/* A source's functions may be the game's own. */
static Sint64 seek(SDL_RWops *source, Sint64 offset, int whence)
{
    AS_GAME(offset = source->seek(source, offset, whence));
    return offset;
}

static bool hash_source(SDL_RWops *source, XXH3_state_t *hash)
{
    char block[16 << 10];
    size_t size, total = 0;
    do {
        AS_GAME(size = source->read(source, block, 1, sizeof block));
        if (size > sizeof block)
            return false;
        XXH3_128bits_update(hash, block, size);
        total += size;
    } while (size > 0 && total < MAX_SOURCE_BYTES);
    return size == 0 && total > 0;
}

bool cache_identify(Decoding *decoding, const void *context, size_t context_size)
{
    /* Further in, it is an archive, and only the decoder knows how much of it counts. */
    if (!decoding->source || seek(decoding->source, 0, RW_SEEK_CUR) != 0)
        return false;
    XXH3_state_t hash;
    XXH3_INITSTATE(&hash);
    XXH3_128bits_reset_withSeed(&hash, XXH3_64bits_withSeed(context, context_size, decoders_digest()));
    bool is_whole = hash_source(decoding->source, &hash);
    decoding->key = XXH3_128bits_digest(&hash);
    return seek(decoding->source, 0, RW_SEEK_SET) == 0 && is_whole;
}

static const char *entry_path(const Decoding *decoding, EntryPath path)
{
    snprintf(path, sizeof(EntryPath), "%s/%016" PRIx64 "%016" PRIx64, agent_settings.cache,
             (uint64_t)decoding->key.high64, (uint64_t)decoding->key.low64);
    return path;
}

bool cache_open(Decoding *decoding, void *head)
{
    decoding->fd = open(entry_path(decoding, (EntryPath){0}), O_RDONLY | O_CLOEXEC);
    if (decoding->fd < 0)
        return false;
    Label label;
    struct stat file;
    const struct iovec parts[] = {{&label, sizeof label}, {head, decoding->head_size}};
    if (readv(decoding->fd, parts, COUNT_OF(parts)) != (ssize_t)(sizeof label + decoding->head_size) ||
        fstat(decoding->fd, &file) != 0 || (uint64_t)file.st_size != BODY_OFFSET + label.body_size) {
        unlink(entry_path(decoding, (EntryPath){0}));
        close(decoding->fd);
        return false;
    }
    decoding->body_size = label.body_size;
    decoding->end = label.end;
    return true;
}

bool cache_read(const Decoding *decoding, void *body)
{
    return pread(decoding->fd, body, decoding->body_size, BODY_OFFSET) == (ssize_t)decoding->body_size;
}

void *cache_map(const Decoding *decoding)
{
    char *file = mmap(NULL, BODY_OFFSET + decoding->body_size, PROT_READ, MAP_PRIVATE, decoding->fd, 0);
    return file == MAP_FAILED ? NULL : file + BODY_OFFSET;
}

void cache_unmap(const Decoding *decoding, void *body)
{
    munmap((char *)body - BODY_OFFSET, BODY_OFFSET + decoding->body_size);
}

static void close_source(const Decoding *decoding)
{
    if (decoding->closes)
        AS_GAME(decoding->source->close(decoding->source));
}

void cache_close(const Decoding *decoding, bool was_used)
{
    close(decoding->fd);
    if (was_used && !decoding->closes)
        seek(decoding->source, decoding->end, RW_SEEK_SET);
    if (was_used)
        close_source(decoding);
}

/* The file gets its name only once it is whole. */
static void keep(const Decoding *decoding, Label label, const void *head, const void *body)
{
    static _Atomic uint64_t kept_bytes;
    if (atomic_fetch_add(&kept_bytes, BODY_OFFSET + label.body_size) > WIRE_MAX_CACHE_BYTES / 2)
        return;
    int fd = open(agent_settings.cache, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    if (fd < 0)
        return;
    char nameless[32];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", fd);
    const struct iovec parts[] = {{&label, sizeof label}, {(void *)head, decoding->head_size}};
    if (writev(fd, parts, COUNT_OF(parts)) == (ssize_t)(sizeof label + decoding->head_size) &&
        pwrite(fd, body, label.body_size, BODY_OFFSET) == (ssize_t)label.body_size)
        linkat(AT_FDCWD, nameless, AT_FDCWD, entry_path(decoding, (EntryPath){0}), AT_SYMLINK_FOLLOW);
    close(fd);
}

void cache_finish(const Decoding *decoding, const void *head, const void *body, size_t body_size)
{
    if (body && body_size)
        keep(decoding, (Label){body_size, seek(decoding->source, 0, RW_SEEK_CUR)}, head, body);
    close_source(decoding);
}
