#include "common/script/play.h"
#include "tests/support/unit.h"

#include <glib/gstdio.h>
#include <math.h>

static Play *load(const char *text, GError **error)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("XXXXXX" PLAY_SUFFIX, &path, NULL), NULL);
    ck_assert(g_file_set_contents(path, text, -1, NULL));
    Play *play = play_load(path, error);
    g_unlink(path);
    return play;
}

static float random_float(GRand *random)
{
    return ldexpf((float)g_rand_double_range(random, -1, 1), g_rand_int_range(random, -30, 25));
}

TEST(any_input_reads_back_exactly)
{
    static const char *const texts[] = {"", "a b", "\"\\#\n=", "é😀", "\xff"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) inputs = g_array_new(FALSE, TRUE, sizeof(TimedInput));
    for (int i = 0; i < 1000; i++) {
        TimedInput timed = {.tick = i / 2, .process = i % 3};
        timed.input = (Input){i % INPUT_KIND_COUNT, i % 5, i % 7 == 0, i % 256, g_rand_int(random), i % 200};
        timed.input.keycode = timed.input.kind == INPUT_KEY ? 'a' + i % 26 : 0;
        timed.input.x = random_float(random);
        timed.input.dy = random_float(random);
        g_strlcpy(timed.input.text, texts[i % G_N_ELEMENTS(texts)], INPUT_TEXT_SIZE);
        g_array_append_val(inputs, timed);
    }
    g_autofree char *text = play_format(&(Play){2, 37, inputs});
    g_autoptr(Play) play = load(text, NULL);
    ck_assert(play->anchor_steps == 2 && play->start_ticks == 37 && play->inputs->len == inputs->len);
    ck_assert_mem_eq(play->inputs->data, inputs->data, inputs->len * sizeof(TimedInput));
}

TEST(a_file_from_an_editor_reads_like_a_clean_one)
{
    g_autoptr(Play) play = load("\xEF\xBB\xBF"
                                "retake-play 1\r\n# jump\r\n\r\n0\tkey down space\r\n4 look 0.1 -2 # back",
                                NULL);
    g_autofree char *text = play_format(play);
    ck_assert_str_eq(text, "retake-play 1\nanchor 0\nstart 0\n0 key down \"Space\"\n4 look 0.1 -2\n");
}

TEST(a_broken_file_is_refused_at_its_line)
{
    static const char *const cases[][2] = {
        {"", ":1: the play file is empty"},
        {"0 close", ":1: a play file begins"},
        {"retake-play 2", ":1: version 2"},
        {"retake-play 1\n0 jump", ":2: no kind of input is called \"jump\""},
        {"retake-play 1\n0 move 1", ":2: this move has no y"},
        {"retake-play 1\n0 move 1 nan", ":2: \"nan\" is not a number"},
        {"retake-play 1\n0 key down Ctrl+S", ":2: \"Ctrl+S\" is not one key"},
        {"retake-play 1\n0 text \"a", ":2: a quote"},
        {"retake-play 1\n0 close size=1", ":2: unexpected \"size\""},
        {"retake-play 1\n0 close client=8", ":2: there is no client 8"},
        {"retake-play 1\n5 close\n4 close", ":3: tick 4 is earlier"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(load(cases[i][0], &error));
        ck_assert_msg(strstr(error->message, cases[i][1]), "%s", error->message);
    }
}
