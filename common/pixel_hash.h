/* The hash of a picture, on which the agent and the host must agree. Both sides. */
#pragma once
#include <stdint.h>
#include <xxhash.h>

/* PIXELS are XRGB8888 rows with no gaps, and X is 0. */
static inline int64_t pixel_hash(const uint32_t *pixels, int width, int height)
{
    size_t size = sizeof *pixels * (size_t)width * (size_t)height;
    return (int64_t)XXH3_64bits_withSeed(pixels, size, (uint64_t)width);
}
