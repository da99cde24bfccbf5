#include "tests/support/sketch.h"
#include "tests/support/unit.h"

TEST(idle_motion_vanishes)
{
    sketch_begin("", NULL);
    sketch_animate("frame");
    for (int i = 0; i < 12; i++)
        sketch_glide(i % 2 ? 50 : 400, 100, 500);
    sketch_click(10, 20);
    sketch_glide(300, 300, 500);
    sketch_input((Input){INPUT_CLOSE});
    ck_assert_actions("click 10,20; close");
}

TEST(a_slip_or_a_slow_release_is_still_a_click)
{
    sketch_begin("", NULL);
    sketch_widget("buy", "Buy", (Place){0, 0, 100, 40});
    sketch_move(10, 20);
    sketch_button(true, 1);
    sketch_move(13, 23);
    sketch_wait(900);
    sketch_button(false, 1);
    sketch_move(300, 300);
    sketch_button(true, 1);
    sketch_wait(900);
    sketch_button(false, 1);
    ck_assert_actions("click 10,20; hold_click 300,300");
}

TEST(double_clicks_stay_double_and_slow_ones_single)
{
    sketch_begin("", NULL);
    sketch_click(10, 20);
    sketch_button(true, 2);
    sketch_button(false, 2);
    sketch_wait(700);
    sketch_click(10, 20);
    sketch_wait(700);
    sketch_click(10, 20);
    sketch_move(35, 20);
    sketch_button(true, 2);
    sketch_button(false, 2);
    ck_assert_actions("click 10,20 x2; click 10,20; click 10,20; click 35,20");
}

TEST(modifiers_go_with_each_click)
{
    sketch_begin("", NULL);
    sketch_down("Shift");
    sketch_wait(800);
    sketch_click(10, 20);
    sketch_click(10, 60);
    sketch_up("Shift");
    sketch_click(10, 90);
    ck_assert_actions("click Shift 10,20; click Shift 10,60; click 10,90");
}

static void drag_through(float x, float y, float to_x, float to_y)
{
    sketch_move(10, 10);
    sketch_button(true, 1);
    sketch_glide(x, y, 300);
    sketch_glide(to_x, to_y, 300);
    sketch_button(false, 1);
    sketch_wait(2000);
}

TEST(a_drag_is_one_action_but_a_freehand_stroke_is_play)
{
    sketch_begin("", NULL);
    drag_through(100, 35, 200, 10);
    drag_through(100, 200, 200, 10);
    drag_through(100, 200, 10, 10);
    sketch_widget("bag", NULL, (Place){0, 0, 40, 40});
    sketch_widget("hand", NULL, (Place){180, 0, 40, 40});
    drag_through(100, 200, 200, 10);
    ck_assert_actions("drag 10,10 to 200,10; play; play; drag 10,10 to 200,10");
}

TEST(a_touch_is_a_tap_and_a_swipe_is_play)
{
    sketch_begin("", NULL);
    for (int slip = 3; slip < 500; slip *= 50) {
        sketch_input((Input){INPUT_FINGER, .down = 1, .x = 10, .y = 20});
        sketch_wait(50);
        sketch_input((Input){INPUT_FINGER_MOVE, .x = 10, .y = (float)(20 + slip)});
        sketch_input((Input){INPUT_FINGER, .x = 10, .y = (float)(20 + slip)});
        sketch_wait(300);
    }
    ck_assert_actions("tap 10,20; play");
}

TEST(a_row_of_resizes_is_the_last)
{
    sketch_begin("", NULL);
    for (int width = 600; width <= 800; width += 50)
        sketch_input((Input){INPUT_RESIZE, .x = (float)width, .y = 480});
    ck_assert_actions("resize 800,480");
}

static void rest_until_shown(const char *text, int then_ms)
{
    sketch_begin("", NULL);
    sketch_show("File", 0, 0);
    sketch_wait(1000);
    sketch_move(10, 10);
    sketch_wait(300);
    sketch_show(text, 0, 30);
    sketch_wait(then_ms);
}

TEST(a_tooltip_that_stood_for_a_second_is_a_hover)
{
    for (int ms = 300; ms < 2000; ms += 1000) {
        rest_until_shown("Opens a file", ms);
        sketch_hide("Opens a file");
        sketch_click(400, 400);
        ck_assert_actions(ms > 1000 ? "hover 10,10; click 400,400" : "click 400,400");
    }
}

TEST(a_menu_that_the_next_click_needs_is_a_hover)
{
    rest_until_shown("Save", 100);
    sketch_click(10, 40);
    ck_assert_actions("hover 10,10; click 10,40");
}

TEST(a_highlight_or_a_screen_that_loads_is_no_hover)
{
    rest_until_shown("Start", 0);
    sketch_hide("File");
    sketch_wait(1500);
    sketch_click(10, 40);
    ck_assert_actions("click 10,40");

    sketch_begin("", NULL);
    sketch_show("Start", 0, 0);
    sketch_wait(1000);
    sketch_hide("Start");
    sketch_show("> Start", 0, 0);
    sketch_move(10, 10);
    sketch_wait(1500);
    sketch_hide("> Start");
    sketch_click(400, 400);
    ck_assert_actions("click 400,400");
}

enum { LIST_ROWS = 10 };

static float scrolled(float row, double amount)
{
    return CLAMP(row - (float)amount, 0, LIST_ROWS);
}

static float turn_wheel(float row, float dy, bool publishes)
{
    sketch_wheel(dy);
    row = scrolled(row, dy);
    if (publishes)
        sketch_number("ui.list.scroll", row / LIST_ROWS);
    return row;
}

static void scroll_down_and_up(int down, int up, bool publishes)
{
    sketch_begin("", NULL);
    sketch_widget("list", NULL, (Place){0, 0, 100, 100});
    sketch_move(50, 50);
    float row = turn_wheel(0, 0, publishes);
    for (int i = 0; i < down + up; i++) {
        sketch_wait(50);
        row = turn_wheel(row, i < down ? -1 : 1, publishes);
    }
}

TEST(turning_back_merges_only_where_the_list_had_room)
{
    scroll_down_and_up(7, 2, true);
    ck_assert_actions("scroll -5");
    scroll_down_and_up(13, 2, true);
    ck_assert_actions("scroll -13; scroll 2");
    scroll_down_and_up(7, 2, false);
    ck_assert_actions("scroll -7; scroll 2");
}

TEST(scrolls_in_two_places_stay_two)
{
    sketch_begin("", NULL);
    sketch_wheel(-0.1F);
    sketch_wheel(-0.2F);
    sketch_move(200, 0);
    sketch_wheel(-1);
    ck_assert_actions("scroll -0.3; scroll -1");
}

TEST(a_flipped_wheel_that_the_game_obeyed_changes_sign)
{
    sketch_begin("", NULL);
    sketch_widget("list", NULL, (Place){0, 0, 100, 100});
    sketch_number("ui.list.scroll", 0);
    sketch_move(50, 50);
    sketch_input((Input){INPUT_WHEEL, .code = 1, .dy = 3, .x = 50, .y = 50});
    sketch_number("ui.list.scroll", 0.3);
    ck_assert_actions("scroll -3");
}

TEST(merged_scrolling_ends_where_the_raw_input_did)
{
    static const float turns[] = {1, -1, -1, 3, -4, 0.25F, -0.5F};
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (int round = 0; round < 300; round++) {
        bool publishes = round % 3 != 0;
        scroll_down_and_up(0, 0, publishes);
        float raw = 0, merged = 0;
        for (int i = 0; i < 25; i++) {
            sketch_wait(g_rand_int_range(random, 0, 6) * 10);
            raw = turn_wheel(raw, turns[g_rand_int_range(random, 0, round % 2 ? 5 : 7)], publishes);
        }
        for (guint i = 0; i < sketch_actions()->len; i++)
            merged = scrolled(merged, ((Action *)sketch_actions()->pdata[i])->amount);
        ck_assert_msg(merged == raw, "round %d: %g, not %g, after %s", round, merged, raw, sketch_summary());
    }
}
