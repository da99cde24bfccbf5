#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <SDL_scancode.h>

static void begin_field(FieldView view, const char *text)
{
    sketch_begin("", NULL);
    sketch_show("Name", 0, 0);
    sketch_field(view, text);
}

TEST(typing_with_corrections_is_its_final_text)
{
    for (FieldView view = FIELD_WIDGET; view <= FIELD_STRING; view++) {
        begin_field(view, "");
        sketch_type("da Lx");
        sketch_tap("Backspace");
        sketch_wait(3000);
        sketch_type("oace");
        sketch_tap("Home");
        sketch_type("A");
        sketch_tap("End");
        for (int i = 0; i < 3; i++)
            sketch_tap("Left");
        sketch_type("vel");
        sketch_tap("Return");
        ck_assert_actions("type <Ada Lovelace>; press Return");
    }
}

TEST(overlapping_keys_are_typing)
{
    begin_field(FIELD_DRAWN, "");
    sketch_down("W");
    sketch_wait(100);
    sketch_down("A");
    sketch_wait(250);
    sketch_up("W");
    sketch_down("S");
    sketch_wait(50);
    sketch_down("Tab");
    sketch_up("A");
    sketch_up("S");
    sketch_up("Tab");
    ck_assert_actions("type <was>; press Tab");
}

static void hold_backspace(int repeats)
{
    sketch_down("Backspace");
    sketch_wait(500);
    sketch_repeat("Backspace", repeats);
    sketch_up("Backspace");
    sketch_wait(100);
}

TEST(holding_backspace_erases_the_same_characters)
{
    begin_field(FIELD_DRAWN, "");
    sketch_type("hello world");
    hold_backspace(5);
    ck_assert_actions("type <hello> repeating");

    begin_field(FIELD_DRAWN, "Default");
    hold_backspace(3);
    sketch_type("t");
    ck_assert_actions("press Backspace x4 repeating; type <t>");

    begin_field(FIELD_WIDGET, "Default");
    hold_backspace(3);
    sketch_type("t");
    ck_assert_actions("replace <Deft> repeating");
}

TEST(dead_keys_an_ime_and_the_clipboard_give_their_text)
{
    begin_field(FIELD_DRAWN, "");
    Input dead = {INPUT_KEY, .down = 1, .code = SDL_SCANCODE_LEFTBRACKET, .keycode = 1 << 30};
    sketch_input(dead);
    dead.down = 0;
    sketch_input(dead);
    sketch_wait(100);
    sketch_input((Input){INPUT_KEY, .down = 1, .code = SDL_SCANCODE_E});
    sketch_text(INPUT_TEXT, "ê");
    sketch_up("E");
    sketch_text(INPUT_COMPOSE, "nihon");
    sketch_wait(500);
    sketch_text(INPUT_TEXT, "日本");
    sketch_wait(100);
    sketch_tap("Ctrl+V");
    sketch_text(INPUT_CLIPBOARD, "!?");
    ck_assert_actions("type <ê日本!?>");
}

TEST(letters_that_arrive_nowhere_are_presses)
{
    begin_field(FIELD_CLOSED, "");
    sketch_down("I");
    sketch_show("Inventory", 0, 100);
    sketch_up("I");
    sketch_wait(100);
    sketch_tap("A@Q");
    sketch_tap("Ctrl+S");
    sketch_tap("T");
    sketch_field(FIELD_DRAWN, "");
    sketch_type("test");
    ck_assert_actions("press I; press A@Q; press Ctrl+S; press T; type <test>");
}

TEST(a_game_without_text_takes_taps_at_typing_pace_for_typing)
{
    sketch_begin("", NULL);
    sketch_type("slot one");
    sketch_tap("Return");
    sketch_type("wd");
    sketch_wait(2000);
    sketch_type("y");
    ck_assert_actions("type <slot one>; press Return; press W; press D; press Y");
}

/* As a game gets it while its text input is off. */
static void tap_without_text(int scancode)
{
    sketch_input((Input){INPUT_KEY, .down = 1, .code = scancode});
    sketch_wait(60);
    sketch_input((Input){INPUT_KEY, .code = scancode});
    sketch_wait(100);
}

TEST(a_key_that_opens_a_field_and_sends_no_text_is_a_press)
{
    for (FieldView view = FIELD_CLOSED; view <= FIELD_STRING; view++) {
        sketch_begin("", NULL);
        tap_without_text(SDL_SCANCODE_T);
        sketch_field(view, "");
        sketch_type("test");
        sketch_tap("Return");
        sketch_field(FIELD_CLOSED, "");
        tap_without_text(SDL_SCANCODE_SLASH);
        sketch_field(view, "");
        sketch_type("help");
        sketch_field(FIELD_CLOSED, "");
        tap_without_text(SDL_SCANCODE_M);
        ck_assert_actions("press T; type <test>; press Return; press /; type <help>; press M");
    }
}

TEST(a_letter_that_opens_a_field_is_no_dead_key)
{
    for (FieldView view = FIELD_CLOSED; view <= FIELD_STRING; view++) {
        sketch_begin("", NULL);
        tap_without_text(SDL_SCANCODE_T);
        sketch_field(view, "");
        sketch_input((Input){INPUT_KEY, .down = 1, .code = SDL_SCANCODE_E});
        sketch_text(INPUT_TEXT, "é");
        sketch_up("E");
        sketch_wait(100);
        sketch_type("clair");
        ck_assert_actions("press T; type <éclair>");
    }
}

TEST(a_game_with_no_text_and_no_text_events_is_typed_to_by_keys)
{
    sketch_begin("", NULL);
    tap_without_text(SDL_SCANCODE_H);
    tap_without_text(SDL_SCANCODE_I);
    ck_assert_actions("type <hi>");
}

TEST(taps_merge_only_if_nothing_but_a_selection_moved)
{
    begin_field(FIELD_CLOSED, "");
    sketch_animate("frame");
    for (int i = 1; i <= 5; i++) {
        sketch_down(i <= 3 ? "Down" : "Right");
        sketch_number("selected", i);
        if (i > 3)
            sketch_show(i == 4 ? "Page two" : "The end", 0, 50 * i);
        sketch_up(i <= 3 ? "Down" : "Right");
        sketch_wait(200);
    }
    sketch_tap("Return");
    sketch_tap("Return");
    sketch_tap("Pad Down");
    sketch_tap("Pad Down");
    sketch_tap("Pad A");
    ck_assert_actions("press Down x3; press Right; press Right; press Return; press Return; press Pad Down "
                      "x2; press Pad A");
}

static void replay_typing(const Action *action)
{
    if (action->replace)
        sketch_field(FIELD_STRING, "");
    if (action->kind == ACTION_TYPE)
        sketch_text(INPUT_TEXT, action->text);
    for (int i = 0; action->kind == ACTION_PRESS && i < action->count; i++)
        sketch_tap(action->keys);
}

TEST(merged_typing_ends_with_the_text_that_the_raw_input_did)
{
    static const char *const keys[] = {"A",      "B",    "Shift+C", "D",    "Space", "Backspace",
                                       "Delete", "Left", "Right",   "Home", "End"};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 600; round++) {
        const char *before = round % 2 ? "old" : "";
        begin_field(FIELD_WIDGET + round % 3, before);
        for (int i = g_rand_int_range(random, 1, 30); i > 0; i--) {
            const char *key = keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))];
            if (g_str_equal(key, "Backspace") && g_rand_boolean(random))
                hold_backspace(2);
            else
                sketch_tap(key);
        }
        g_autofree char *raw = g_strdup(sketch_field_text()), *summary = g_strdup(sketch_summary());
        g_autoptr(GPtrArray) actions = g_ptr_array_ref(sketch_actions());
        begin_field(FIELD_STRING, before);
        for (guint i = 0; i < actions->len; i++)
            replay_typing(actions->pdata[i]);
        ck_assert_msg(g_str_equal(sketch_field_text(), raw), "round %d: \"%s\", not \"%s\", after %s", round,
                      sketch_field_text(), raw, summary);
    }
}
