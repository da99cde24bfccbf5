#include "common/script/keys.h"
#include "tests/support/unit.h"

#include <SDL.h>

static void assert_reads_as(const char *chord, const char *expected)
{
    g_autoptr(GArray) presses = keys_parse(chord, NULL);
    ck_assert_msg(presses, "%s", chord);
    g_autofree char *written = keys_format((const Input *)presses->data, presses->len);
    ck_assert_str_eq(written, expected);
}

static void assert_round_trip(Input press)
{
    g_autofree char *name = keys_format(&press, 1);
    g_autoptr(GArray) presses = keys_parse(name, NULL);
    ck_assert_msg(presses && presses->len == 1, "%s", name);
    const Input *read = &g_array_index(presses, Input, 0);
    ck_assert_msg(read->kind == press.kind && read->code == press.code && read->device == press.device, "%s",
                  name);
    ck_assert_msg(keys_keycode(read) == keys_keycode(&press), "%s", name);
}

TEST(chords_are_read_in_any_case)
{
    assert_reads_as("ctrl + s", "Ctrl+S");
    assert_reads_as("Left Shift+TAB", "Shift+Tab");
    assert_reads_as("Right Ctrl+Keypad ++A", "Right Ctrl+Keypad ++A");
    assert_reads_as("Ctrl++", "Ctrl+Shift+=");
    assert_reads_as("a@q", "A@Q");
    assert_reads_as("É@2", "é@2");
    assert_reads_as("pad dpup+Pad2 start", "Pad Up+Pad2 Start");
}

TEST(every_key_and_button_has_a_name_that_reads_back)
{
    static const int32_t keycodes[] = {0,    'a',  '+',  '@',         '#',        ' ',
                                       0xe9, 0xc9, 0xa0, SDLK_ESCAPE, SDLK_LCTRL, 1 << 30};
    for (int code = 0; code < SDL_NUM_SCANCODES; code++)
        for (size_t i = 0; i < G_N_ELEMENTS(keycodes); i++)
            assert_round_trip((Input){.kind = INPUT_KEY, .code = code, .keycode = keycodes[i]});
    for (int code = 0; code < 40; code++)
        assert_round_trip((Input){.kind = INPUT_PAD_BUTTON, .code = code, .device = code % 4});
}

TEST(an_unknown_key_is_named_in_the_error)
{
    static const char *const chords[] = {"Ctrl+Entr", "", "Ctrl+", "Pad", "Pad Z", "A@", "\xff"};
    for (size_t i = 0; i < G_N_ELEMENTS(chords); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(keys_parse(chords[i], &error));
        ck_assert(i > 0 || strstr(error->message, "\"Entr\""));
    }
}

TEST(each_ascii_character_has_a_key_that_types_it)
{
    Input press;
    bool shifted;
    for (gunichar character = ' '; character <= '~'; character++) {
        ck_assert(keys_for_character(character, &press, &shifted));
        ck_assert_uint_eq(keys_character(&press), character);
    }
    ck_assert(keys_for_character('?', &press, &shifted) && shifted && press.code == SDL_SCANCODE_SLASH);
    ck_assert(keys_for_character('\n', &press, &shifted) && press.keycode == SDLK_RETURN);
    ck_assert_uint_eq(keys_character(&press), 0);
    ck_assert(!keys_for_character(0xe9, &press, &shifted));
    ck_assert_uint_eq(keys_character(&(Input){.code = SDL_SCANCODE_S, .mods = KMOD_LCTRL}), 0);
    ck_assert_uint_eq(keys_character(&(Input){.code = SDL_SCANCODE_S, .mods = KMOD_CAPS}), 'S');
    ck_assert_uint_eq(keys_character(&(Input){.code = SDL_SCANCODE_UP}), 0);
}
