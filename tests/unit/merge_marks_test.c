#include "tests/support/sketch.h"
#include "tests/support/unit.h"

static void mark(MarkKind kind, int step, const char *text)
{
    sketch_event((Event){EVENT_MARK, .mark = {kind, step, text}});
}

TEST(an_undone_step_is_left_out_and_what_follows_is_kept)
{
    sketch_begin("", NULL);
    sketch_tap("F5");
    sketch_wait(500);
    int from = sketch_ticks();
    sketch_tap("F6");
    sketch_wait(500);
    mark(MARK_UNDO, from, "");
    sketch_tap("F7");
    ck_assert_actions("press F5; press F7");
}

TEST(a_sent_command_is_a_step_though_the_game_reports_nothing)
{
    sketch_begin("gm: { console: { open: F1 } }", NULL);
    sketch_wait(100);
    mark(MARK_GM, 0, "give_all");
    sketch_wait(500);
    ck_assert_actions("gm <give_all>");
}

TEST(a_sent_command_runs_once_and_not_if_it_is_refused)
{
    sketch_begin("", NULL);
    sketch_tap("F5");
    mark(MARK_GM, 0, "heal");
    sketch_gm("heal", false, true);
    sketch_wait(500);
    mark(MARK_GM, 0, "oops");
    sketch_gm("oops", false, false);
    ck_assert_actions("press F5; gm <heal>");
}
