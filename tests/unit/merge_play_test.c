#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <SDL_scancode.h>

static void run_and_turn(void)
{
    sketch_down("Up");
    sketch_wait(400);
    sketch_hold("Left", 400);
    sketch_tap("Ctrl");
    sketch_up("Up");
    sketch_wait(200);
}

static void assert_plays_hold_nothing_at_their_ends(void)
{
    for (guint i = 0; i < sketch_actions()->len; i++) {
        const Action *action = sketch_actions()->pdata[i];
        int tick = action->first_tick;
        uint8_t down[SDL_NUM_SCANCODES] = {0};
        for (guint j = 0; action->kind == ACTION_PLAY && j < action->inputs->len; j++) {
            const TimedInput *timed = &g_array_index(action->inputs, TimedInput, j);
            if (timed->input.kind == INPUT_KEY)
                down[timed->input.code] = timed->input.down;
            ck_assert(timed->tick >= tick && timed->tick <= action->last_tick);
            tick = timed->tick;
        }
        ck_assert_ptr_null(memchr(down, 1, sizeof down));
    }
}

TEST(one_key_or_chord_held_alone_is_a_hold)
{
    sketch_begin("", NULL);
    sketch_hold("D", 1000);
    sketch_wait(1000);
    sketch_hold("Shift+W", 600);
    ck_assert_actions("hold D; hold Shift+W");
    const Action *hold = sketch_actions()->pdata[0];
    ck_assert_int_eq(hold->last_tick - hold->first_tick, 100);
}

TEST(play_never_covers_the_menus_around_it)
{
    sketch_begin("", NULL);
    sketch_tap("Down");
    sketch_tap("Return");
    sketch_click(10, 20);
    run_and_turn();
    sketch_tap("Space");
    run_and_turn();
    sketch_tap("Escape");
    sketch_tap("Up");
    sketch_tap("Up");
    sketch_tap("Return");
    ck_assert_actions("press Down; press Return; click 10,20; play; press Escape; press Up x2; press Return");
}

TEST(a_pause_ends_a_stretch)
{
    sketch_begin("", NULL);
    run_and_turn();
    sketch_wait(2000);
    run_and_turn();
    ck_assert_actions("play; play");
}

TEST(quick_holds_are_play_only_while_the_world_moves)
{
    for (int moves = 0; moves < 2; moves++) {
        sketch_begin("", NULL);
        sketch_number("hero.x", 0);
        sketch_animate(moves ? "hero.x" : NULL);
        sketch_hold("Left", 500);
        sketch_tap("Space");
        sketch_hold("Right", 500);
        ck_assert_actions(moves ? "play" : "hold Left; press Space; hold Right");
    }
}

TEST(looking_around_and_sticks_are_play_but_a_resting_stick_is_nothing)
{
    sketch_begin("", NULL);
    sketch_input((Input){INPUT_PAD_AXIS, .x = 900});
    sketch_tap("Pad A");
    sketch_input((Input){INPUT_PAD_AXIS, .x = 30000});
    sketch_wait(2500);
    sketch_tap("Pad A");
    sketch_input((Input){INPUT_PAD_AXIS, .x = 100});
    sketch_tap("Pad Start");
    for (int i = 0; i < 30; i++) {
        sketch_input((Input){INPUT_LOOK, .dx = 2});
        sketch_wait(20);
    }
    sketch_button(true, 1);
    sketch_button(false, 1);
    ck_assert_actions("press Pad A; play; press Pad Start; play");
    ck_assert_uint_eq(((Action *)sketch_actions()->pdata[3])->inputs->len, 32);
}

TEST(steering_by_pointer_is_play_but_a_value_that_echoes_it_is_not)
{
    for (int offset = 0; offset <= 40; offset += 40) {
        sketch_begin("", NULL);
        sketch_click(10, 20);
        sketch_wait(500);
        for (int i = 0; i < 300; i++) {
            int x = 5 * abs(i % 100 - 50);
            sketch_number("x", x - offset);
            sketch_move((float)x, 400);
        }
        ck_assert_actions(offset ? "click 10,20; play" : "click 10,20");
    }
}

TEST(no_key_stays_down_and_the_hotkey_is_left_out)
{
    sketch_begin("", NULL);
    run_and_turn();
    sketch_down("Up");
    sketch_down("Right");
    sketch_wait(500);
    sketch_down("Ctrl");
    sketch_down("Shift");
    sketch_wait(200);
    g_autofree char *key = g_strdup_printf("hotkey.tick.%d", sketch_ticks());
    sketch_fact(key, "stop 1");
    ck_assert_actions("play");
    assert_plays_hold_nothing_at_their_ends();
    ck_assert_uint_eq(((Action *)sketch_actions()->pdata[0])->inputs->len, 10);
}

TEST(a_cheat_in_the_midst_of_play_splits_it)
{
    sketch_begin("gm: {cheats: [idk, idkfa]}", NULL);
    run_and_turn();
    sketch_down("Up");
    sketch_type("id");
    sketch_tap("Left");
    sketch_type("kfa");
    sketch_up("Up");
    run_and_turn();
    ck_assert_actions("play; gm <idkfa>; play");
    assert_plays_hold_nothing_at_their_ends();
    Action **actions = (Action **)sketch_actions()->pdata;
    ck_assert_int_le(actions[0]->last_tick, actions[1]->first_tick);
    ck_assert_int_le(actions[1]->last_tick, actions[2]->first_tick);
}

TEST(a_menu_that_any_key_opens_is_not_play)
{
    static const char *const items[] = {"Resume", "Options", "Quit"};
    sketch_begin("", NULL);
    sketch_animate("frame");
    run_and_turn();
    sketch_down("P");
    for (int i = 0; i < 3; i++)
        sketch_show(items[i], 0, 30 * i);
    sketch_up("P");
    sketch_wait(200);
    sketch_tap("Down");
    sketch_down("Space");
    for (int i = 0; i < 3; i++)
        sketch_hide(items[i]);
    sketch_up("Space");
    sketch_wait(200);
    sketch_hold("Left", 500);
    sketch_tap("X");
    sketch_tap("Z");
    ck_assert_actions("play; press P; press Down; press Space; play");
}

TEST(a_damage_number_that_equals_the_key_is_not_typing)
{
    sketch_begin("", NULL);
    for (int i = 0; i < 2; i++) {
        sketch_tap("1");
        sketch_show("1", 100, 100);
        sketch_hold("W", 400);
        sketch_hide("1");
        sketch_wait(1000);
    }
    ck_assert_actions("press 1; hold W; press 1; hold W");
}

static void do_anything(GRand *random)
{
    static const char *const keys[] = {"A", "B", "Up", "Shift", "Backspace", "Return", "F1", "Pad A"};
    const char *key = keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))];
    int size = g_rand_int_range(random, 0, 300);
    switch (g_rand_int_range(random, 0, 10)) {
    case 0:
        return sketch_down(key);
    case 1:
    case 2:
        return sketch_up(key);
    case 3:
        return sketch_tap(key);
    case 4:
        return sketch_button(size % 2, 1 + size % 3);
    case 5:
        return sketch_glide((float)size, 20, size);
    case 6:
        return sketch_gm(size % 2 ? "a" : "ab", size % 3, size % 5);
    case 7:
        return sketch_field(size % (FIELD_SECRET + 1), "");
    case 8:
        return sketch_input((Input){size % INPUT_KIND_COUNT, .down = size % 2, .code = 4,
                                    .x = (float)size * 50, .text = "x"});
    default:
        return sketch_wait(3 * size);
    }
}

TEST(any_input_gives_actions_in_order)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 300; round++) {
        sketch_begin("gm: {cheats: [ab], console: {open: F1, close: F1}}", round % 2 ? "aba" : NULL);
        for (int i = round % 100; i > 0; i--)
            do_anything(random);
        int tick = 0;
        for (guint i = 0; i < sketch_actions()->len; i++) {
            const Action *action = sketch_actions()->pdata[i];
            ck_assert_msg(tick <= action->first_tick && action->first_tick <= action->last_tick,
                          "round %d, action %u: %s", round, i, sketch_summary());
            tick = action->last_tick;
        }
        assert_plays_hold_nothing_at_their_ends();
    }
}
