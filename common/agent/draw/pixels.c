#include "common/agent/draw/pixels.h"

#include "common/agent/hooks.h"

Pixels pixels_of_surface(SDL_Surface *surface)
{
    const SDL_PixelFormat *format = surface->format;
    bool is_readable = format->BitsPerPixel >= 8 && !(surface->flags & SDL_RLEACCEL && !surface->locked);
    Pixels pixels = {
        .data = is_readable ? surface->pixels : NULL,
        .width = surface->w,
        .height = surface->h,
        .pitch = surface->pitch,
        .bytes = format->BytesPerPixel,
        .alpha_mask = format->Amask,
        .palette = format->palette,
        .has_key = REAL(SDL_HasColorKey) && REAL(SDL_HasColorKey)(surface),
    };
    if (pixels.has_key)
        REAL(SDL_GetColorKey)(surface, &pixels.key);
    return pixels;
}

Pixels pixels_of_format(uint32_t format, const void *data, int width, int height, int pitch)
{
    Pixels pixels = {.width = width, .height = height, .pitch = pitch};
    if (SDL_ISPIXELFORMAT_FOURCC(format) || SDL_BITSPERPIXEL(format) < 8)
        return pixels;
    int bits;
    uint32_t red, green, blue;
    REAL(SDL_PixelFormatEnumToMasks)(format, &bits, &red, &green, &blue, &pixels.alpha_mask);
    pixels.data = data;
    pixels.bytes = SDL_BYTESPERPIXEL(format);
    return pixels;
}

void pixels_copy_rows(void *to, int to_pitch, const void *from, int from_pitch, int row_size, int count)
{
    if (to_pitch == row_size && from_pitch == row_size) {
        memmove(to, from, (size_t)row_size * (size_t)count);
        return;
    }
    for (ptrdiff_t row = 0; row < count; row++)
        memmove((char *)to + row * to_pitch, (const char *)from + row * from_pitch, (size_t)row_size);
}

static bool are_equal(const Pixels *a, const Pixels *b)
{
    if (a->width != b->width || a->height != b->height || a->bytes != b->bytes)
        return false;
    for (int y = 0; y < a->height; y++)
        if (memcmp(pixels_address(a, 0, y), pixels_address(b, 0, y), (size_t)a->width * (size_t)a->bytes) !=
            0)
            return false;
    return true;
}

/* The rectangle around all that is not wholly clear. Gives up, with an empty one, once it is too large. */
static SDL_Rect find_ink(const Pixels *pixels, int most_width, int most_height)
{
    int left = pixels->width, right = 0, top = pixels->height, bottom = 0;
    for (int y = 0; y < pixels->height; y++) {
        for (int x = 0; x < pixels->width; x++)
            if (pixels_alpha(pixels, x, y)) {
                left = SDL_min(left, x);
                right = SDL_max(right, x + 1);
                top = SDL_min(top, y);
                bottom = y + 1;
            }
        if (right - left > most_width || bottom - top > most_height)
            return (SDL_Rect){0};
    }
    return (SDL_Rect){left, top, right - left, bottom - top};
}

static bool have_equal_ink(const Pixels *a, SDL_Rect in_a, const Pixels *b, SDL_Rect in_b, bool flipped)
{
    bool has_shape = false;
    for (int y = 0; y < in_a.h; y++)
        for (int x = 0; x < in_a.w; x++) {
            int alpha = pixels_alpha(a, in_a.x + x, in_a.y + y);
            if (alpha != pixels_alpha(b, in_b.x + x, in_b.y + (flipped ? in_b.h - 1 - y : y)))
                return false;
            has_shape |= alpha != 255;
        }
    return has_shape;
}

bool pixels_find_copy(const Pixels *original, const Pixels *copy, Affine *map)
{
    if (!original->data || !copy->data)
        return false;
    *map = AFFINE_IDENTITY;
    if (are_equal(original, copy))
        return true;
    if (!pixels_can_be_clear(original) || !pixels_can_be_clear(copy))
        return false;
    SDL_Rect there = find_ink(copy, original->width, original->height);
    if (there.w <= 0)
        return false;
    SDL_Rect here = find_ink(original, copy->width, copy->height);
    if (here.w != there.w || here.h != there.h)
        return false;
    Box to = box_of_rect(&there, UNIT_BOX);
    if (!have_equal_ink(original, here, copy, there, false)) {
        if (!have_equal_ink(original, here, copy, there, true))
            return false;
        to = (Box){to.left, to.bottom, to.right, to.top};
    }
    *map = affine_between(box_of_rect(&here, UNIT_BOX), to);
    return true;
}

enum {
    PROFILE_COLUMNS = 12,
    PROFILE_ROWS = 3,
    PROFILE_SIZE = PROFILE_COLUMNS * PROFILE_ROWS,
    MOST_SCALING = 4
};

/* How the ink is spread over a grid, as differences from the mean. */
static void take_profile(const Pixels *pixels, SDL_Rect ink, float profile[PROFILE_SIZE])
{
    enum { STEPS = 8, COLUMNS = STEPS * PROFILE_COLUMNS, ROWS = STEPS * PROFILE_ROWS };
    float total = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            float alpha = (float)pixels_alpha(pixels, ink.x + (2 * column + 1) * ink.w / (2 * COLUMNS),
                                              ink.y + (2 * row + 1) * ink.h / (2 * ROWS));
            profile[row / STEPS * PROFILE_COLUMNS + column / STEPS] += alpha;
            total += alpha;
        }
    for (int i = 0; i < PROFILE_SIZE; i++)
        profile[i] -= total / PROFILE_SIZE;
}

static bool correlate(const float a[PROFILE_SIZE], const float b[PROFILE_SIZE])
{
    const float least = 0.75F;
    float both = 0, first = 0, second = 0;
    for (int i = 0; i < PROFILE_SIZE; i++) {
        both += a[i] * b[i];
        first += a[i] * a[i];
        second += b[i] * b[i];
    }
    return both > 0 && both * both > least * least * first * second;
}

bool pixels_find_likeness(const Pixels *original, const Pixels *copy, Affine *map)
{
    if (!original->data || !copy->data || !pixels_can_be_clear(copy) ||
        copy->width > MOST_SCALING * original->width || copy->height > MOST_SCALING * original->height)
        return false;
    SDL_Rect there = find_ink(copy, copy->width, copy->height);
    SDL_Rect here = find_ink(original, original->width, original->height);
    if (there.w <= 0 || here.w <= 0)
        return false;
    float theirs[PROFILE_SIZE] = {0}, ours[PROFILE_SIZE] = {0};
    take_profile(copy, there, theirs);
    take_profile(original, here, ours);
    *map = affine_between(box_of_rect(&here, UNIT_BOX), box_of_rect(&there, UNIT_BOX));
    return correlate(ours, theirs);
}
