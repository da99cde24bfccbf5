/* What the game gets from each action, and which targets are refused. */
#include "common/script/keys.h"
#include "common/script/play.h"
#include "tests/support/stage.h"

#define BUTTON "widget buy Buy 10 10 60 20; on buy add bought 1;"
#define CLICK_BUY "click 'Buy'\nexpect { bought = 1 }"

TEST(a_target_is_awaited_until_it_is_there_and_usable)
{
    ck_assert_passes(
        stage_run("after 60 widget buy Buy 10 10 60 20 2; after 120 widget buy Buy 10 10 60 20;"
                  "on buy add bought 1; after 100 widget veil - 0 0 320 240; after 200 remove veil",
                  CLICK_BUY));
}

TEST(an_unusable_target_fails_with_the_reason)
{
    stage_header = "timeout = 0.2";
    ck_assert_fails(stage_run("widget a Buy! 0 0 9 9", CLICK_BUY), CAUSE_TARGET, 2,
                    "the closest is \"Buy!\"");
    ck_assert_fails(stage_run("widget buy Buy 0 0 9 9 1", CLICK_BUY), CAUSE_TARGET, 2, "is not there");
    ck_assert_fails(stage_run("widget buy Buy 0 0 9 9 2", CLICK_BUY), CAUSE_TARGET, 2, "is disabled");
    ck_assert_fails(stage_run("widget buy Buy 400 0 9 9", CLICK_BUY), CAUSE_TARGET, 2, "outside the window");
    ck_assert_fails(stage_run(BUTTON "widget dialog - 0 0 99 99", CLICK_BUY), CAUSE_TARGET, 2,
                    "is covered by \"dialog\"");
    const Replay *replay = stage_run(BUTTON "widget buy2 Buy 10 50 60 20", CLICK_BUY);
    ck_assert_fails(replay, CAUSE_TARGET, 2, "is ambiguous: it could be \"buy\" at (10, 10), \"buy2\"");
    ck_assert_int_eq(state_get(replay->state, "saw.presses")->kind, VALUE_ABSENT);
}

TEST(a_click_aims_at_what_is_not_covered)
{
    ck_assert_passes(stage_run(BUTTON "widget dialog - 0 0 62 99", CLICK_BUY));
    ck_assert_passes(
        stage_run(BUTTON "widget buy.icon - 10 10 60 20", "click 'Buy' expect { ['saw.presses'] = 1 }"));
}

TEST(a_button_that_moves_just_before_the_click_is_hit)
{
    ck_assert_passes(stage_run(BUTTON "on over:buy widget buy Buy 200 100 60 20", CLICK_BUY));
}

TEST(a_tooltip_with_the_same_words_does_not_make_a_target_ambiguous)
{
    ck_assert_passes(stage_run(BUTTON "on over:buy widget tip Buy 100 100 60 20", CLICK_BUY));
}

TEST(a_click_follows_a_moving_target)
{
    ck_assert_passes(
        stage_run("entity 7 Rat 0 100 12 12; drift 7 3; on 7 add hits 1",
                  "click('Rat', { seconds = 0.5 }) expect { hits = 1, ['saw.held'] = between(30, 31) }"));
}

TEST(each_kind_of_target_points_where_it_says)
{
    ck_assert_passes(
        stage_run("entity c Rat 200 12 20 20; entity b Rat 140 110 20 20; entity a Rat 100 10 20 20;"
                  "tiles; set me 7; widget row.7 Sword 0 200 100 10",
                  "local function lands(target, x, y, options)\n"
                  "  click(target, options) expect { ['saw.down.x'] = x, ['saw.down.y'] = y }\n"
                  "end\n"
                  "lands(nth('Rat', 2), 210, 22) lands('Rat', 110, 20, { nth = 1 })\n"
                  "lands(nearest 'Rat', 150, 120) lands(within('row.{me}', 0.25, 1), 25, 209)\n"
                  "lands(beside(containing 'wor', 100, -5), 150, 200) lands(tile(3, 2), 70, 50)\n"
                  "lands(matching '^S', 50, 205) lands(at(5, 6), 5, 6)"));
    stage_header = "timeout = 0.1";
    ck_assert_fails(stage_run("tiles; widget hud - 0 0 99 99", "click(tile(1, 1)) expect { a = 1 }"),
                    CAUSE_TARGET, 2, "tile(1, 1) is covered by \"hud\"");
    ck_assert_fails(stage_run(BUTTON, "click(nth('Buy', 2)) expect { a = 1 }"), CAUSE_TARGET, 2, "of only 1");
}

TEST(clicks_keep_their_button_keys_and_count)
{
    stage_header = "settle = 0";
    ck_assert_passes(
        stage_run(BUTTON, "click('buy', { button = 'right', with = 'Shift' })\n"
                          "expect { ['saw.button'] = 3, ['saw.shift'] = 1, ['saw.held'] = between(3, 4) }\n"
                          "click 'buy'\n"
                          "expect { ['saw.clicks'] = 1, ['saw.shift'] = 0, ['saw.gap'] = at_least(33) }\n"
                          "click('buy', { clicks = 2 })\n"
                          "expect { ['saw.clicks'] = 2, ['saw.gap'] = at_most(10), bought = 4 }"));
}

TEST(drags_hovers_taps_and_scrolls_arrive)
{
    ck_assert_passes(stage_run(
        BUTTON "widget list - 100 100 40 40; widget row - 100 100 40 20; widget row2 - 100 120 40 20;"
               "on over:buy set tip 1",
        "hover 'Buy' expect { tip = 1, ['saw.presses'] = absent() }\n"
        "drag('Buy', 'row2') expect { ['saw.down.x'] = 40, ['saw.up.y'] = 130, ['saw.presses'] = 1 }\n"
        "scroll('list', -2.5) expect { ['saw.notches'] = 3, ['saw.wheel'] = -2.5 }\n"
        "tap 'Buy' expect { ['saw.taps'] = 1 }\n"
        "resize(400, 300) expect { holds('wide', function() return state('window:0').w == 400 end) }"));
}

TEST(any_text_is_typed_as_written)
{
    ck_assert_passes(stage_run("", "local text = 'A \"b\" \\\\ ]] {me}\\né😀'\n"
                                   "type_text(text) expect { typed = text }\n"
                                   "type_text('Hi', { replace = true }) expect { typed = 'Hi' }"));
}

TEST(keys_are_pressed_held_and_repeated)
{
    ck_assert_passes(
        stage_run("", "press('Shift+A', { times = 2 }) expect { typed = 'AA', ['saw.keys'] = 4 }\n"
                      "press 'Ctrl+B' expect { typed = 'AA' }\n"
                      "hold('Left', 1) expect { ['saw.held'] = 60, ['saw.repeats'] = between(12, 13) }"));
}

static void search_event(const Event *event, void *user)
{
    GString *seen = user;
    if (event->kind == EVENT_CHANGE && event->change.value->kind == VALUE_STRING)
        g_string_append(seen, event->change.value->string);
    else if (event->kind == EVENT_INPUT)
        g_string_append(seen, event->input.text);
    else if (event->kind == EVENT_GM)
        g_string_append(seen, event->gm.command);
    else if (event->kind == EVENT_MARK)
        g_string_append(seen, event->mark.text);
}

TEST(a_secret_is_typed_but_never_told)
{
    const char *script =
        "secret 'PW'\ngm 'set word {secret:PW}'\nexpect { word = '{secret:PW}' }\nexpect { typed = '' }";
    ck_assert_fails(stage_run("", script), CAUSE_SCRIPT, 2, "PW is not set");
    g_setenv("PW", "zq\"xj", true);
    g_autoptr(GString) seen = g_string_new(NULL);
    stage_options = (ReplayOptions){.on_event = search_event, .user = seen};
    const Replay *replay = stage_run("", script);
    ck_assert_fails(replay, CAUSE_MISMATCH, 5, "was \"{secret:PW}\"");
    ck_assert_str_eq(state_get(replay->state, "typed")->string, "{secret:PW}");
    ck_assert_contains(seen->str, "set word {secret:PW}");
    ck_assert_msg(!strstr(seen->str, "zq") && !strstr(seen->str, "xj"), "%s", seen->str);
}

TEST(gm_commands_wait_for_the_id_and_report_refusals)
{
    stage_file("tests/t.files/kit.gm.lua", "set kit 1");
    ck_assert_passes(stage_run("after 90 set me 512", "gm 'set target {me}' expect { target = 512 }\n"
                                                      "gm_function 'kit' expect { kit = 1 }"));
    ck_assert_fails(stage_run("", "gm 'fly'\nexpect { typed = '' }"), CAUSE_GM_REFUSED, 2,
                    "refused: no such order");
    ck_assert_fails(stage_run("", "gm 'set a {me}' expect { a = 1 }"), CAUSE_TARGET, 2,
                    "no id for the player");
    ck_assert_fails(stage_run("", "gm_function 'lost' expect { a = 1 }"), CAUSE_SCRIPT, 2,
                    "lost.gm.lua is missing");
}

TEST(without_the_sdk_gm_commands_are_typed)
{
    stage_header = "env = { NO_GM = 1 }";
    ck_assert_fails(stage_run("", "gm 'god' expect { a = 1 }"), CAUSE_TARGET, 2, "no gm.console");
    stage_yaml = "gm: {console: {open: F1, submit: Return, prefix: /}, cheats: [idkfa]}";
    ck_assert_passes(stage_run("on F1 add opened 1",
                               "gm 'idkfa' expect { typed = 'idkfa', opened = absent() }\n"
                               "gm 'god' expect { typed = 'idkfa/god\\n', opened = 1 }"));
}

static void save_play(const char *name, int anchor_steps, int start_ticks)
{
    g_autoptr(GArray) keys = keys_parse("A", NULL);
    TimedInput inputs[] = {{0, 0, g_array_index(keys, Input, 0)}, {700, 0, g_array_index(keys, Input, 0)}};
    inputs[1].input.down = false;
    g_autoptr(GArray) list = g_array_append_vals(g_array_new(false, false, sizeof *inputs), inputs, 2);
    g_autofree char *text = play_format(&(Play){anchor_steps, start_ticks, list});
    stage_file(name, text);
}

TEST(play_keeps_its_ticks_and_its_anchor)
{
    g_autoptr(Timeline) trace = timeline_new();
    stage_options = (ReplayOptions){.on_event = timeline_add, .user = trace};
    save_play("tests/t.files/run.play", 2, 200);
    ck_assert_passes(stage_run("",
                               "press 'B' local start = state 'saw.frame' expect { typed = 'b' } press 'C'\n"
                               "play 'run' expect { ['saw.held'] = 700, ['saw.frame'] = start + 200 }"));
    const TimedInput *first = (TimedInput *)trace->inputs->data, *last = first + trace->inputs->len - 1;
    ck_assert_int_eq(last[-1].tick - first->tick, 200);
    ck_assert_int_eq(last->tick - first->tick, 900);
}

static void save_square(const char *name, uint32_t colour, int wrong_pixels)
{
    g_autoptr(Picture) picture = picture_new(16, 16);
    for (int i = wrong_pixels; i < 16 * 16; i++)
        picture->pixels[i] = colour;
    ck_assert(picture_save(picture, stage_file(name, ""), NULL));
}

TEST(pictures_are_checked_and_found)
{
    save_square("tests/t.files/red.png", 0xff0000, 0);
    save_square("tests/t.files/worn.png", 0xff0000, 5);
    const char *orders = "on A paint ff0000 40 50; on B paint 0000ff 48 50";
    ck_assert_passes(stage_run(orders,
                               "press 'X' press 'X' press 'X'\n"
                               "press 'A' expect { looks_like('red', { x = 40, y = 50 }) }\n"
                               "expect { looks_like('worn', { x = 40, y = 50, tolerance = 0.02 }) }\n"
                               "press 'X' press 'X' click(picture 'red') expect { ['saw.down.x'] = 48 }"));
    stage_header = "timeout = 0.5";
    ck_assert_fails(stage_run(orders, "press 'A' expect { looks_like('worn', { x = 40, y = 50 }) }"),
                    CAUSE_MISMATCH, 2, "differed in 1.95%");
    const Replay *replay = stage_run(
        orders, "press 'A' press 'B' expect { looks_like('red', { x = 40, y = 50, tolerance = 0.1 }) }");
    ck_assert_fails(replay, CAUSE_MISMATCH, 2, "differed in 50%");
    ck_assert_ptr_nonnull(g_array_index(replay->mismatches, Mismatch, 0).diff);
    ck_assert_fails(stage_run(orders, "click(picture 'red') expect { a = 1 }"), CAUSE_TARGET, 2,
                    "nowhere in the frame");
}
