/* A .png side file. What is read must read the same once it is written again. */
#include "common/picture.h"
#include "tests/fuzz/fuzz.h"

#include <zlib.h>

enum { SIGNATURE_BYTES = 8, FIELD_BYTES = 4, MAX_PIXELS_TO_ENCODE = 1 << 16 };

/* libpng would otherwise refuse nearly every change for its checksum. */
static void mend_checksums(uint8_t *png, size_t size)
{
    for (size_t at = SIGNATURE_BYTES; at + 3 * (size_t)FIELD_BYTES <= size;) {
        uint32_t length;
        memcpy(&length, png + at, FIELD_BYTES);
        size_t covered = (size_t)GUINT32_FROM_BE(length) + FIELD_BYTES;
        at += FIELD_BYTES + covered;
        if (at + FIELD_BYTES > size)
            return;
        uint32_t sum = GUINT32_TO_BE((uint32_t)crc32_z(0, png + at - covered, covered));
        memcpy(png + at, &sum, FIELD_BYTES);
        at += FIELD_BYTES;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree uint8_t *png = g_memdup2(bytes, size);
    mend_checksums(png, size);
    g_autoptr(Picture) picture = picture_load(fuzz_file(png, size), NULL);
    if (!picture || picture->width * picture->height > MAX_PIXELS_TO_ENCODE)
        return 0;
    g_autoptr(GBytes) saved = picture_encode(picture);
    g_autoptr(Picture) again =
        picture_load(fuzz_file(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved)), NULL);
    g_assert_cmpint(picture_hash(picture), ==, picture_hash(again));
    return 0;
}
