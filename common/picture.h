/* Frames and parts of frames. Host only. */
#pragma once
#include "common/wire.h"

#include <glib.h>
#include <stdbool.h>

typedef struct Picture {
    int width, height;
    uint32_t pixels[]; /* XRGB8888 rows, X always 0. Free the whole with g_free(). */
} Picture;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, g_free)

static inline Picture *picture_new(int width, int height)
{
    Picture *picture = g_malloc0(sizeof *picture + sizeof(uint32_t) * (size_t)width * (size_t)height);
    picture->width = width;
    picture->height = height;
    return picture;
}

/* Returns NULL and sets ERROR if PATH is missing or is not a PNG. */
Picture *picture_load(const char *path, GError **error);

/* The bytes of a PNG; the same picture always gives the same bytes. */
GBytes *picture_encode(const Picture *picture);
bool picture_save(const Picture *picture, const char *path, GError **error);

/* REGION must lie inside PICTURE. */
Picture *picture_crop(const Picture *picture, WireRect region);

/* What the agent publishes for a watched region that looks like PICTURE. */
int64_t picture_hash(const Picture *picture);

/* The share of pixels that visibly differ, from 0 to 1; 1 if the sizes differ. */
double picture_difference(const Picture *a, const Picture *b);

/* EXPECTED, ACTUAL and their differences, side by side. */
Picture *picture_diff_image(const Picture *expected, const Picture *actual);

/* Where NEEDLE is in FRAME, with at most TOLERANCE as picture_difference(): Places, top first. */
GArray *picture_find(const Picture *frame, const Picture *needle, double tolerance);
