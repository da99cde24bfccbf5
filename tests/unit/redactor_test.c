#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#define SECRET "Xyzzy7q"

static void assert_no_trace(void)
{
    const char *words = sketch_words();
    ck_assert_msg(!strstr(words, "X") && !strstr(words, "zz") && !strstr(words, "7q"), "%.3000s", words);
}

static void begin_line(FieldView view)
{
    sketch_begin("", SECRET);
    sketch_field(view, "");
}

TEST(a_secret_leaves_no_trace_though_typed_slowly_with_typos)
{
    for (FieldView view = FIELD_WIDGET; view <= FIELD_STRING; view++) {
        begin_line(view);
        sketch_type("auth X");
        sketch_wait(5000);
        sketch_type("yx");
        sketch_tap("Backspace");
        sketch_event((Event){EVENT_LOG, .log = "line is now Xy"});
        sketch_type("zy7q");
        for (int i = 0; i < 3; i++)
            sketch_tap("Left");
        sketch_wait(20000);
        sketch_type("z");
        sketch_tap("End");
        sketch_type(" ok");
        sketch_tap("Return");
        sketch_event((Event){EVENT_LOG, .log = "got " SECRET});
        assert_no_trace();
        ck_assert_actions("type <auth >; secret <PASSWORD>; type < ok>; press Return");
    }
}

TEST(a_secret_in_a_gm_command_is_named)
{
    begin_line(FIELD_WIDGET);
    sketch_type("auth " SECRET);
    sketch_tap("Return");
    sketch_gm("auth " SECRET, false, true);
    assert_no_trace();
    ck_assert_actions("gm <auth {secret:PASSWORD}>");
}

TEST(a_secret_that_was_erased_or_pasted_leaves_no_trace)
{
    begin_line(FIELD_DRAWN);
    sketch_type("Xyzzy");
    for (int i = 0; i < 5; i++)
        sketch_tap("Backspace");
    sketch_type("ada");
    sketch_tap("Return");
    sketch_tap("Ctrl+V");
    sketch_text(INPUT_CLIPBOARD, SECRET);
    sketch_wait(100);
    sketch_tap("Return");
    assert_no_trace();
    ck_assert_actions("type <ada>; press Return; secret <PASSWORD>; press Return");
}

TEST(stopping_in_the_middle_of_a_secret_leaves_no_trace)
{
    begin_line(FIELD_DRAWN);
    sketch_type("Xyzzy7");
    assert_no_trace();
}

TEST(a_mistyped_secret_leaves_no_trace)
{
    static const char *const tries[] = {"Xyzzt7q", "Zyzzy7q", "xYZZY7Q", "Xyzy7q", "Xzyzy7q", "Xyzzyy7q"};
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
        begin_line(FIELD_DRAWN);
        sketch_type("auth ");
        sketch_type(tries[i]);
        sketch_tap("Return");
        sketch_event((Event){EVENT_LOG, .log = tries[i]});
        ck_assert_msg(!strcasestr(sketch_words(), "yz") && !strcasestr(sketch_words(), "7q"), "%s", tries[i]);
        ck_assert_actions("type <auth >; secret <PASSWORD_MISTYPED>; press Return");
        ck_assert_str_eq(g_hash_table_lookup(secrets_values(sketch_secrets()), "PASSWORD_MISTYPED"),
                         tries[i]);
    }
}

TEST(a_mistyped_secret_that_was_erased_leaves_no_trace)
{
    begin_line(FIELD_DRAWN);
    sketch_type("Zyzzy7q");
    for (int i = 0; i < 7; i++)
        sketch_tap("Backspace");
    sketch_type("ada");
    assert_no_trace();
    ck_assert_actions("type <ada>");
}

TEST(a_secret_that_a_click_interrupts_is_not_stored_whole)
{
    begin_line(FIELD_STRING);
    sketch_type("Xy");
    sketch_click(5, 5);
    sketch_type("zzy7q");
    sketch_tap("Return");
    ck_assert_ptr_null(strstr(sketch_words(), "zz"));
    ck_assert_contains(sketch_summary(), "secret <PASSWORD_PART>; press Return");
}

TEST(a_secret_field_names_its_value)
{
    begin_line(FIELD_SECRET);
    sketch_type(SECRET);
    sketch_tap("Return");
    sketch_type("Xzz7w");
    sketch_tap("Backspace");
    sketch_type("q");
    sketch_tap("Return");
    sketch_string("last_try", "Xzz7q");
    assert_no_trace();
    ck_assert_actions("secret <PASSWORD>; press Return; secret <LOGIN_FIELD>; press Return");
    ck_assert_str_eq(g_hash_table_lookup(secrets_values(sketch_secrets()), "LOGIN_FIELD"), "Xzz7q");
}

TEST(keys_in_the_tick_of_the_tab_are_already_secret)
{
    sketch_begin("", NULL);
    sketch_flag("ui.login.field.secret", true);
    sketch_wait(10);
    sketch_down("Tab");
    sketch_text(INPUT_TEXT, "Xz");
    sketch_up("Tab");
    sketch_field(FIELD_SECRET, "");
    sketch_type("z7q");
    assert_no_trace();
    ck_assert_actions("press Tab; secret <LOGIN_FIELD>");
}

TEST(what_only_begins_like_a_secret_is_kept)
{
    begin_line(FIELD_WIDGET);
    sketch_type("Xyz");
    sketch_tap("Return");
    ck_assert_actions("type <Xyz>; press Return");
    ck_assert_contains(sketch_words(), "\"Xy\"");
}

TEST(events_are_held_back_only_for_a_while)
{
    sketch_begin("", NULL);
    sketch_type("a");
    ck_assert_int_eq(sketch_ticks_written(), sketch_ticks());
    sketch_begin("", SECRET);
    for (int i = 0; i < 500; i++) {
        sketch_type("w");
        ck_assert_int_ge(sketch_ticks_written(), sketch_ticks() - 300);
    }
    sketch_type("Xyz");
    sketch_wait(61000);
    ck_assert_int_eq(sketch_ticks_written(), sketch_ticks());
}

TEST(a_very_short_password_garbles_no_other_typing)
{
    begin_line(FIELD_SECRET);
    sketch_type("1");
    sketch_tap("Return");
    sketch_flag("ui.login.field.secret", false);
    sketch_field(FIELD_WIDGET, "");
    sketch_type("sell 10");
    ck_assert_actions("secret <LOGIN_FIELD>; press Return; type <sell 10>");
}
