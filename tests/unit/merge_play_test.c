#include "tests/support/sketch.h"
#include "tests/support/unit.h"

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
        int held = 0, tick = action->first_tick;
        for (guint j = 0; action->kind == ACTION_PLAY && j < action->inputs->len; j++) {
            const TimedInput *timed = &g_array_index(action->inputs, TimedInput, j);
            held += timed->input.kind == INPUT_KEY ? (timed->input.down ? 1 : -1) : 0;
            ck_assert(held >= 0 && timed->tick >= tick && timed->tick <= action->last_tick);
            tick = timed->tick;
        }
        ck_assert_int_eq(held, 0);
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
