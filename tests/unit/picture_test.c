#include "common/picture.h"

#include "common/error.h"
#include "tests/support/unit.h"

#include <glib/gstdio.h>

static Picture *noise(int width, int height, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Picture *picture = picture_new(width, height);
    for (int i = 0; i < width * height; i++)
        picture->pixels[i] = g_rand_int(random) & 0xffffff;
    return picture;
}

static void stamp(Picture *frame, const Picture *needle, int x, int y)
{
    for (int i = 0; i < needle->width * needle->height; i++)
        frame->pixels[(y + i / needle->width) * frame->width + x + i % needle->width] = needle->pixels[i];
}

static char *scratch_file(void)
{
    char *path;
    g_close(g_file_open_tmp("picture-XXXXXX.png", &path, NULL), NULL);
    return path;
}

TEST(a_saved_picture_loads_unchanged)
{
    g_autofree char *path = scratch_file();
    g_autoptr(Picture) saved = noise(33, 7, 1);
    ck_assert(picture_save(saved, path, NULL));
    g_autoptr(Picture) loaded = picture_load(path, NULL);
    g_unlink(path);
    ck_assert_int_eq(loaded->width, 33);
    ck_assert_mem_eq(loaded->pixels, saved->pixels, sizeof(uint32_t) * 33 * 7);
}

static void assert_refused(const char *path)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(picture_load(path, &error));
    ck_assert(g_error_matches(error, RETAKE_ERROR, ERROR_USAGE));
    ck_assert_contains(error->message, path);
}

TEST(an_empty_cut_or_missing_file_is_refused_by_name)
{
    g_autofree char *path = scratch_file();
    assert_refused(path);
    g_autoptr(Picture) picture = noise(30, 30, 1);
    g_autoptr(GBytes) png = picture_encode(picture);
    g_file_set_contents(path, g_bytes_get_data(png, NULL), 200, NULL);
    assert_refused(path);
    g_unlink(path);
    assert_refused(path);
}

TEST(the_hash_tells_shapes_and_single_pixels_apart)
{
    g_autoptr(Picture) wide = picture_new(4, 2);
    g_autoptr(Picture) tall = picture_new(2, 4);
    int64_t before = picture_hash(wide);
    ck_assert_int_ne(before, picture_hash(tall));
    wide->pixels[7] = 1;
    ck_assert_int_ne(before, picture_hash(wide));
}

TEST(only_visible_changes_are_a_difference)
{
    g_autoptr(Picture) a = picture_new(2, 2);
    g_autoptr(Picture) b = picture_new(2, 2);
    g_autoptr(Picture) other = picture_new(4, 1);
    b->pixels[0] = 0x020202;
    ck_assert_double_eq(picture_difference(a, b), 0);
    b->pixels[1] = 0x004000;
    ck_assert_double_eq(picture_difference(a, b), 0.25);
    ck_assert_double_eq(picture_difference(a, other), 1);
}

TEST(the_diff_image_shows_both_and_marks_the_change)
{
    g_autoptr(Picture) expected = picture_new(4, 4);
    g_autoptr(Picture) actual = picture_new(4, 5);
    actual->pixels[1] = 0xffffff;
    g_autoptr(Picture) image = picture_diff_image(expected, actual);
    ck_assert_int_eq(image->height, 5);
    ck_assert_uint_eq(image->pixels[(image->width - 4) / 2 + 1], 0xffffff);
    ck_assert_uint_eq(image->pixels[image->width - 4], 0);
    ck_assert_uint_ne(image->pixels[image->width - 3], 0);
}

TEST(a_picture_is_found_within_its_tolerance)
{
    g_autoptr(Picture) frame = noise(100, 80, 1);
    g_autoptr(Picture) needle = picture_crop(frame, (WireRect){90, 70, 10, 10});
    stamp(frame, needle, 30, 5);
    frame->pixels[5 * 100 + 30] ^= 0x808080;
    g_autoptr(GArray) exact = picture_find(frame, needle, 0);
    ck_assert_uint_eq(exact->len, 1);
    ck_assert_int_eq(g_array_index(exact, Place, 0).x, 90);
    g_autoptr(GArray) loose = picture_find(frame, needle, 0.02);
    ck_assert_uint_eq(loose->len, 2);
    ck_assert_int_eq(g_array_index(loose, Place, 0).x, 30);
    g_autoptr(GArray) none = picture_find(needle, frame, 1);
    ck_assert_uint_eq(none->len, 0);
}

TEST(of_overlapping_matches_the_best_counts)
{
    g_autoptr(Picture) frame = picture_new(60, 60);
    g_autoptr(Picture) needle = picture_new(20, 20);
    for (int i = 0; i < 20 * 20; i++)
        needle->pixels[i] = 0xffffff;
    stamp(frame, needle, 25, 15);
    g_autoptr(GArray) places = picture_find(frame, needle, 0.2);
    ck_assert_uint_eq(places->len, 1);
    ck_assert_int_eq(g_array_index(places, Place, 0).x, 25);
    ck_assert_int_eq(g_array_index(places, Place, 0).y, 15);
}
