/* When a step passes and when it must not. */
#include "tests/support/stage.h"

#define SHOP "set gold 100; set level 1; widget buy Buy 10 10 60 20;"
#define BUY "click 'Buy'\nexpect { gold = 90 }"

TEST(a_slow_answer_is_awaited_and_the_button_pressed_once)
{
    const Replay *replay = stage_run(SHOP "on buy after 400 add gold -10",
                                     "click 'Buy'\nexpect { gold = 90, ['saw.presses'] = 1 }");
    ck_assert_passes(replay);
    ck_assert_int_eq(replay->steps->len, 1);
    ck_assert_int_eq(replay->checks, 2);
    ck_assert_str_eq(g_array_index(replay->steps, StepRecord, 0).action, "click \"Buy\"");
    ck_assert(replay->game_seconds > 7 && replay->game_seconds < 7.5);
}

TEST(a_mismatch_names_its_own_line_and_values)
{
    const Replay *replay = stage_run(SHOP "on buy add gold -20", "click 'Buy'\nexpect {\n  -- ['gold'] = }\n"
                                                                 "  ['level'] = 1,\n  ['gold'] = 90,\n}");
    ck_assert_str_eq(replay->reason,
                     "tests/t.lua:6: step 1, click \"Buy\"\n"
                     "  gold   expected 90, was 80 (100 before the click) after 10 s of game time\n"
                     "  If the new value is intended:  retake update t");
    ck_assert_int_eq(replay->mismatches->len, 1);
    const Mismatch *mismatch = &g_array_index(replay->mismatches, Mismatch, 0);
    ck_assert(mismatch->step == 1 && mismatch->line == 6);
    ck_assert_str_eq(mismatch->before, "100");
    ck_assert_int_eq(state_get(replay->state, "gold")->integer, 80);
}

TEST(passing_through_the_expected_value_fails_also_in_the_last_step)
{
    ck_assert_fails(stage_run(SHOP "on buy add gold -10; on buy after 20 add gold -10", BUY), CAUSE_MISMATCH,
                    3, "on the way");
}

TEST(checks_must_hold_on_the_same_tick)
{
    ck_assert_fails(stage_run(SHOP
                              "on buy set gold 90; on buy after 60 set gold 80; on buy after 61 set level 2",
                              "click 'Buy'\nexpect { gold = 90, level = 2 }"),
                    CAUSE_MISMATCH, 3, "expected 90, was 80");
}

TEST(a_match_that_begins_before_the_timeout_may_settle_after_it)
{
    const char *script = "click 'Buy'\nexpect({ gold = 90 }, { timeout = 1 })";
    ck_assert_passes(stage_run(SHOP "on buy after 55 add gold -10", script));
    ck_assert_fails(stage_run(SHOP "on buy after 65 add gold -10", script), CAUSE_MISMATCH, 3, "was 100");
}

TEST(a_check_that_was_already_true_must_stay_true)
{
    const char *script = "click 'Buy'\nexpect { gold = 100 }";
    const Replay *replay = stage_run(SHOP, script);
    ck_assert_passes(replay);
    ck_assert(replay->game_seconds > 2);
    ck_assert_fails(stage_run(SHOP "on buy after 90 add gold -10", script), CAUSE_MISMATCH, 3, "held before");
    ck_assert_fails(stage_run(SHOP "on buy set gold 0; on buy after 5 set gold 100", script), CAUSE_MISMATCH,
                    3, "was 0");
}

TEST(comparing_begins_when_the_game_has_taken_the_input)
{
    const char *orders = SHOP "freeze 200; after 1 set gold 90; on A set gold 80";
    ck_assert_fails(stage_run(orders, "press 'A'\nexpect { gold = 90 }"), CAUSE_MISMATCH, 3, "was 80");
    ck_assert_fails(stage_run("freeze 100000", "press 'A'\nexpect { typed = 'a' }"), CAUSE_TARGET, 2,
                    "did not take the input");
}

TEST(an_absent_path_matches_nothing_but_absent)
{
    const char *matchers[] = {"0", "false", "''", "unchanged()", "changed()", "at_most(1)", "present()"};
    stage_header = "timeout = 0.1";
    for (size_t i = 0; i < G_N_ELEMENTS(matchers); i++) {
        g_autofree char *script = g_strdup_printf("expect { golt = %s }", matchers[i]);
        ck_assert_fails(stage_run(SHOP, script), CAUSE_MISMATCH, 2, "was absent (the game has gold)");
    }
    ck_assert_passes(stage_run(SHOP, "expect { golt = absent(), ['ui.buy'] = present() }"));
    ck_assert_fails(stage_run(SHOP, "expect { ['ui.buy'] = absent() }"), CAUSE_MISMATCH, 2, "paths under it");
}

TEST(a_nil_value_is_not_silently_left_unchecked)
{
    ck_assert_fails(
        stage_run(SHOP,
                  "press 'A' local prices = state()\nexpect {\n level = 1,\n ['gold'] = prices.potion }"),
        CAUSE_SCRIPT, 5, "[\"gold\"] is nil");
}

TEST(each_matcher_tells_right_from_wrong)
{
    const char *cases[][3] = {
        {"gold", "near(89.9, 0.1)", "near(89.8, 0.1)"},
        {"gold", "between(90, 91)", "between(91, 92)"},
        {"gold", "one_of(1, 90.0)", "one_of { 1, '90' }"},
        {"gold", "changed_by(-10)", "changed_by(10)"},
        {"gold", "changed()", "unchanged()"},
        {"gold", "decreased()", "increased()"},
        {"gold", "at_least(90)", "at_least(91)"},
        {"gold", "at_most(90)", "at_most(89)"},
        {"name", "containing 'l 7'", "containing 'L'"},
        {"name", "matching '^%a+ %d$'", "matching '^%d'"},
        {"name", "'Al {me}'", "'Al {you}'"},
        {"['by.{me}']", "'{me}'", "8"},
    };
    const char *orders = SHOP "set me 7; on A add gold -10; on A set name Al 7; on A set by.7 7";
    g_autoptr(GString) right = g_string_new(NULL);
    stage_header = "timeout = 0.1";
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *wrong = g_strdup_printf("press 'A' expect { %s = %s }", cases[i][0], cases[i][2]);
        ck_assert_msg(stage_run(orders, wrong)->cause == CAUSE_MISMATCH, "%s", wrong);
        g_string_append_printf(right, "gm 'set gold 100' gm 'unset name' press 'A' expect { %s = %s }\n",
                               cases[i][0], cases[i][1]);
    }
    ck_assert_passes(stage_run(orders, right->str));
}

TEST(texts_match_whole_and_a_near_miss_is_named)
{
    ck_assert_passes(stage_run("text Gold: 500",
                               "expect { shows ' Gold:  500', hides 'Gold: 50',"
                               "shows(containing 'old', { times = 1 }), hides(matching '^%d') }"));
    ck_assert_fails(stage_run("text Gold: 500", "expect {\nshows 'Gold: 50' }"), CAUSE_MISMATCH, 3,
                    "the closest text is \"Gold: 500\"");
    ck_assert_fails(stage_run("text Your name: Robet|", "expect { shows(containing 'Robert') }"),
                    CAUSE_MISMATCH, 2, "the closest text is \"Your name: Robet|\"");
    ck_assert_fails(stage_run("text Gold", "expect { shows('Gold', { times = 2 }) }"), CAUSE_MISMATCH, 2,
                    "1 time");
    ck_assert_fails(stage_run(SHOP, "expect { hides 'Buy' }"), CAUSE_MISMATCH, 2, "was shown");
}

TEST(a_guard_catches_a_side_effect_in_its_step)
{
    const char *script =
        "guard '{gold,level}'\nclick 'Buy' expect { gold = 90 }\npress 'A' expect { typed = 'a' }";
    ck_assert_passes(stage_run(SHOP "on buy add gold -10", script));
    ck_assert_fails(stage_run(SHOP "on buy add gold -10; on buy add level 1", script), CAUSE_GUARD, 3,
                    "level   changed from 1 to 2, though line 2 guards it");
    ck_assert_fails(stage_run(SHOP "on buy add gold -10; on buy after 45 add gold -10", script), CAUSE_GUARD,
                    4, "from 90 to 80");
    ck_assert_passes(stage_run(SHOP "entity rat Rat 0 0 9 9; drift rat 1; on A add level 1",
                               "guard '*' unguard('saw', 'level') press 'A' expect { typed = 'a' }"));
}

TEST(a_misspelt_guard_is_refused)
{
    const Replay *replay = stage_run(SHOP, "guard 'glod' press 'A' expect { typed = 'a' }");
    ck_assert_int_eq(replay->status, STATUS_ERROR);
    ck_assert_contains(replay->reason, "did you mean \"gold\"");
    ck_assert_passes(stage_run(SHOP, "guard 'treasure' press 'A' expect { typed = 'a' }"));
}

TEST(crashes_hangs_and_exits_are_named)
{
    const Replay *crashed = stage_run(SHOP "on buy add gold -10; on buy after 10 crash", BUY);
    ck_assert_fails(crashed, CAUSE_CRASH, 2, "crashed");
    ck_assert_ptr_nonnull(crashed->backtrace);
    stage_header = "hang = 1";
    ck_assert_fails(stage_run(SHOP "on buy hang", BUY), CAUSE_HANG, 2, "hung");
    stage_header = "";
    ck_assert_fails(stage_run(SHOP "on buy exit 0", BUY), CAUSE_EXIT, 2, "early exit");
}

TEST(an_exit_passes_only_when_expected_and_clean)
{
    ck_assert_passes(stage_run(SHOP, "close_window() expect { exits() }"));
    const char *script = "click 'Buy'\nexpect { exits(), gold = 100 }";
    ck_assert_passes(stage_run(SHOP "on buy after 30 exit 0", script));
    ck_assert_fails(stage_run(SHOP "on buy exit 3", script), CAUSE_EXIT, 2, "status 3");
    ck_assert_fails(stage_run(SHOP, script), CAUSE_MISMATCH, 3, "still running");
    ck_assert_fails(stage_run(SHOP "on buy set gold 1; on buy after 9 exit 0", script), CAUSE_MISMATCH, 3,
                    "was 1");
    ck_assert_fails(stage_run("after 9 exit 0", script), CAUSE_EXIT, 2, "early exit");
    ck_assert_fails(stage_run(SHOP, "close_window() expect { exits() }\npress 'A'"), CAUSE_EXIT, 3, "exited");
}

TEST(nan_and_placeholders_fail_any_test)
{
    const char *script = "press 'A'\nexpect { typed = 'a' }";
    ck_assert_fails(stage_run("on A set speed nan", script), CAUSE_DETECTED, 2, "speed is NaN");
    ck_assert_fails(stage_run("set speed -inf", script), CAUSE_DETECTED, 2, "speed is infinity");
    ck_assert_fails(stage_run("on A text Hello, (null)!", script), CAUSE_DETECTED, 2, "\"Hello, (null)!\"");
    ck_assert_fails(stage_run("on A widget a %s 0 0 9 9", script), CAUSE_DETECTED, 2, "placeholder");
    ck_assert_passes(stage_run("on A text vanilla nilé 50%stamina", script));
    ck_assert_passes(stage_run("on L text Name: nil", "type_text 'nilsson' expect { typed = 'nilsson' }"));
    ck_assert_passes(stage_run("text two nil", "press 'A' expect { shows 'two nil' }"));
    stage_yaml = "detect: {nan: false, placeholders: []}";
    ck_assert_passes(stage_run("set speed nan; text nil", script));
}

TEST(a_script_that_checks_nothing_is_an_error)
{
    ck_assert_fails(stage_run(SHOP, "click 'Buy'\nexpect {}"), CAUSE_SCRIPT, 2, "checks nothing");
    ck_assert_fails(stage_run(SHOP, "click 'Buy'\nif state 'gold' < 0 then expect { gold = 1 } end"),
                    CAUSE_SCRIPT, 2, "checks nothing");
}

static GString *marks;
static int ticks;

static void note_event(const Event *event, void *user)
{
    ticks += event_is_run_tick(event);
    if (event->kind == EVENT_MARK)
        g_string_append_printf(marks, "%c%d@%d ", "SATOMEN"[event->mark.kind], event -> mark.step, ticks);
}

static char *trace_marks(const char *orders, const char *script)
{
    marks = g_string_new(NULL);
    ticks = 0;
    stage_options.on_event = note_event;
    stage_run(orders, script);
    stage_options.on_event = NULL;
    return g_string_free(marks, false);
}

static void idle_a_second(Session *session, MarkKind kind, int step, void *user)
{
    if (kind == MARK_SETTLED || kind == MARK_MISSED)
        session_run(session, session_now_ns(session) + NS_PER_SECOND);
}

TEST(a_lenient_run_goes_on_past_mismatches_but_not_past_a_target)
{
    stage_options = (ReplayOptions){.lenient = true, .lenient_timeout_share = 0.1, .on_mark = idle_a_second};
    const char *orders = SHOP "on buy add gold -20; on A after 60 add level 1";
    const char *script = "guard 'level'\n" BUY "\npress 'A'\nexpect { gold = 80 , typed = 'a' }";
    const Replay *replay = stage_run(orders, script);
    ck_assert_fails(replay, CAUSE_MISMATCH, 4, "was 80");
    ck_assert_int_eq(replay->mismatches->len, 2);
    ck_assert_int_eq(g_array_index(replay->mismatches, Mismatch, 1).step, 2);
    ck_assert(replay->game_seconds < 4);

    g_autofree char *timed = trace_marks(orders, script);
    ck_assert_msg(g_pattern_match_simple("S1@* A1@* T1@* M1@* S2@* A2@* T2@* O2@* E1@*", timed), "%s", timed);
    ck_assert_fails(stage_run(orders, BUY "\nclick 'Sell'\npress 'A'"), CAUSE_TARGET, 4, "not there");
    ck_assert_passes(stage_run(orders, "press 'A'"));
}

static void do_nothing(Session *session, void *user)
{
}

TEST(no_tick_depends_on_how_far_the_game_runs_ahead)
{
    const char *orders =
        SHOP "on buy after 7 add gold -10; on buy after 19 add gold -10; on B after 9 add gold 1;"
             "on C after 50 set level 2; on C after 70 set level 3; after 500 widget ok OK 0 99 9 9";
    const char *script = "click 'Buy' expect { gold = 80 } type_text 'hello' hold('A', 1) press 'B' "
                         "expect { gold = 80 } press 'C' expect({ level = 2 }, { timeout = 1 }) click 'OK'";
    stage_options.lenient = true;
    g_autofree char *batched = trace_marks(orders, script);
    stage_options.on_pause = do_nothing;
    g_autofree char *paused = trace_marks(orders, script);
    g_autofree char *handled = g_strconcat("handler('h', { when = { x = 1 } }, print) ", script, NULL);
    g_autofree char *tick_by_tick = trace_marks(orders, handled);
    ck_assert_contains(batched, "O6@");
    ck_assert_str_eq(batched, paused);
    ck_assert_str_eq(batched, tick_by_tick);
}
