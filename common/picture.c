#include "common/picture.h"

#include "common/error.h"
#include "common/pixel_hash.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    RGB_MASK = 0xffffff,
    VISIBLE_STEP = 16, /* a smaller change in a channel is rounding or dithering */
    DIFF_GAP = 8,
    DIFF_BACKGROUND = 0x404040,
    DIFF_HIGHLIGHT = 0xff00ff,
};

#define PNG_FORMAT_XRGB (G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB)

static size_t pixel_count(const Picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

static size_t offset_of(const Picture *picture, int x, int y)
{
    return (size_t)y * (size_t)picture->width + (size_t)x;
}

static Picture *decode(png_image *image, const char *bytes, size_t size)
{
    if (!png_image_begin_read_from_memory(image, bytes, size))
        return NULL;
    if ((uint64_t)image->width * image->height > WIRE_MAX_MESSAGE / sizeof(uint32_t)) {
        png_image_free(image);
        g_strlcpy(image->message, "it is larger than any frame", sizeof image->message);
        return NULL;
    }
    g_autoptr(Picture) picture = picture_new((int)image->width, (int)image->height);
    image->format = PNG_FORMAT_XRGB;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (!png_image_finish_read(image, NULL, picture->pixels, 0, NULL))
        return NULL;
    for (size_t i = 0; i < pixel_count(picture); i++)
        picture->pixels[i] &= RGB_MASK;
    return g_steal_pointer(&picture);
}

Picture *picture_load(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    g_autoptr(GError) cause = NULL;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, &cause)) {
        g_set_error_literal(error, RETAKE_ERROR, ERROR_USAGE, cause->message);
        return NULL;
    }
    png_image image = {.version = PNG_IMAGE_VERSION};
    Picture *picture = decode(&image, bytes, size);
    if (!picture)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s cannot be read as a PNG picture: %s", path,
                    size ? image.message : "the file is empty");
    return picture;
}

static int channel(uint32_t pixel, int index)
{
    return (int)(pixel >> (16 - 8 * index) & 0xff);
}

GBytes *picture_encode(const Picture *picture)
{
    g_autofree uint8_t *rgb = g_malloc_n(pixel_count(picture), 3);
    for (size_t i = 0; i < pixel_count(picture); i++)
        for (int c = 0; c < 3; c++)
            rgb[3 * i + c] = (uint8_t)channel(picture->pixels[i], c);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)picture->width,
        .height = (png_uint_32)picture->height,
        .format = PNG_FORMAT_RGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&image, bytes, &size, false, rgb, 0, NULL))
        g_error("cannot encode a picture of %d by %d: %s", picture->width, picture->height, image.message);
    return g_bytes_new_take(g_realloc(bytes, size), size);
}

bool picture_save(const Picture *picture, const char *path, GError **error)
{
    g_autoptr(GBytes) png = picture_encode(picture);
    return g_file_set_contents(path, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png), error);
}

static void paste(Picture *onto, int x, const Picture *from, WireRect region)
{
    for (int row = 0; row < region.h; row++)
        memcpy(&onto->pixels[offset_of(onto, x, row)],
               &from->pixels[offset_of(from, region.x, region.y + row)], sizeof(uint32_t) * (size_t)region.w);
}

Picture *picture_crop(const Picture *picture, WireRect region)
{
    Picture *part = picture_new(region.w, region.h);
    paste(part, 0, picture, region);
    return part;
}

int64_t picture_hash(const Picture *picture)
{
    return pixel_hash(picture->pixels, picture->width, picture->height);
}

static int distance(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int c = 0; c < 3; c++)
        most = MAX(most, abs(channel(a, c) - channel(b, c)));
    return most;
}

static bool visibly_differ(uint32_t a, uint32_t b)
{
    return a != b && distance(a, b) >= VISIBLE_STEP;
}

double picture_difference(const Picture *a, const Picture *b)
{
    if (a->width != b->width || a->height != b->height)
        return 1;
    size_t count = 0;
    for (size_t i = 0; i < pixel_count(a); i++)
        count += visibly_differ(a->pixels[i], b->pixels[i]);
    return count ? (double)count / (double)pixel_count(a) : 0;
}

static const uint32_t *pixel_at(const Picture *picture, int x, int y)
{
    return x < picture->width && y < picture->height ? &picture->pixels[offset_of(picture, x, y)] : NULL;
}

/* Faint differences are shown too, since they are enough to change a hash. */
static uint32_t diff_pixel(const uint32_t *expected, const uint32_t *actual)
{
    if (!expected || !actual || visibly_differ(*expected, *actual))
        return DIFF_HIGHLIGHT;
    return *expected == *actual ? *expected >> 2 & 0x3f3f3f : DIFF_HIGHLIGHT >> 1 & 0x7f7f7f;
}

Picture *picture_diff_image(const Picture *expected, const Picture *actual)
{
    int width = MAX(expected->width, actual->width);
    int stride = width + DIFF_GAP;
    Picture *image = picture_new(2 * stride + width, MAX(expected->height, actual->height));
    for (size_t i = 0; i < pixel_count(image); i++)
        image->pixels[i] = DIFF_BACKGROUND;
    paste(image, 0, expected, (WireRect){0, 0, expected->width, expected->height});
    paste(image, stride, actual, (WireRect){0, 0, actual->width, actual->height});
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < width; x++)
            image->pixels[offset_of(image, 2 * stride + x, y)] =
                diff_pixel(pixel_at(expected, x, y), pixel_at(actual, x, y));
    return image;
}

/* One pixel of a needle. */
typedef struct Probe {
    size_t offset; /* in the frame, from the needle's corner */
    uint32_t colour;
    int commonness;
} Probe;

typedef struct Match {
    Place place;
    int64_t misses;
} Match;

static int compare_probes(const void *a, const void *b)
{
    return ((const Probe *)a)->commonness - ((const Probe *)b)->commonness;
}

static unsigned shade_of(uint32_t pixel)
{
    return (unsigned)(channel(pixel, 0) >> 5 << 6 | channel(pixel, 1) >> 5 << 3 | channel(pixel, 2) >> 5);
}

/* Colours that are rare in the frame come first, so that a wrong position is given up early. */
static Probe *make_probes(const Picture *frame, const Picture *needle)
{
    int shades[8 * 8 * 8] = {0};
    for (size_t i = 0; i < pixel_count(frame); i++)
        shades[shade_of(frame->pixels[i])]++;
    Probe *probes = g_new(Probe, pixel_count(needle));
    for (int y = 0; y < needle->height; y++)
        for (int x = 0; x < needle->width; x++) {
            uint32_t colour = *pixel_at(needle, x, y);
            probes[offset_of(needle, x, y)] =
                (Probe){offset_of(frame, x, y), colour, shades[shade_of(colour)]};
        }
    qsort(probes, pixel_count(needle), sizeof *probes, compare_probes);
    return probes;
}

/* Stops counting once past LIMIT. */
static int64_t count_misses(const uint32_t *corner, const Probe *probes, size_t count, int64_t limit)
{
    int64_t misses = 0;
    for (size_t i = 0; i < count && misses <= limit; i++)
        misses += visibly_differ(corner[probes[i].offset], probes[i].colour);
    return misses;
}

/* The index of the match that PLACE overlaps, or -1. MATCHES are top first, and none is below PLACE. */
static int find_rival(const GArray *matches, Place place)
{
    for (int i = (int)matches->len - 1; i >= 0; i--) {
        Place other = g_array_index(matches, Match, i).place;
        if (other.y + other.h <= place.y)
            break;
        if (abs(other.x - place.x) < place.w)
            return i;
    }
    return -1;
}

/* Of positions that overlap, only the best is a match. */
static void offer_match(GArray *matches, Match match)
{
    int rival = find_rival(matches, match.place);
    if (rival >= 0 && g_array_index(matches, Match, rival).misses <= match.misses)
        return;
    if (rival >= 0)
        g_array_remove_index(matches, (guint)rival);
    g_array_append_val(matches, match);
}

static bool is_taken(const GArray *matches, Place place)
{
    int rival = find_rival(matches, place);
    return rival >= 0 && g_array_index(matches, Match, rival).misses == 0;
}

GArray *picture_find(const Picture *frame, const Picture *needle, double tolerance)
{
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(Match));
    g_autofree Probe *probes = make_probes(frame, needle);
    int64_t limit = (int64_t)(tolerance * (double)pixel_count(needle));
    for (int y = 0; y + needle->height <= frame->height; y++)
        for (int x = 0; x + needle->width <= frame->width; x++) {
            Place place = {x, y, needle->width, needle->height};
            if (is_taken(matches, place))
                continue;
            int64_t misses = count_misses(pixel_at(frame, x, y), probes, pixel_count(needle), limit);
            if (misses <= limit)
                offer_match(matches, (Match){place, misses});
        }
    GArray *places = g_array_sized_new(false, false, sizeof(Place), matches->len);
    for (guint i = 0; i < matches->len; i++)
        g_array_append_val(places, g_array_index(matches, Match, i).place);
    return places;
}
