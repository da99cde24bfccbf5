/* Scripts that people write: reading state, conditions, modules, handlers, retries and several players. */
#include "tests/support/stage.h"

#define HERO "set hero.hp 100; set hero.gold 50; widget hit Hit 0 0 20 20;"

static void note_gm(const Event *event, void *user)
{
    if (event->kind == EVENT_GM)
        g_string_append_printf(user, "%s;", event->gm.command);
}

static GString *watch_gm(void)
{
    stage_options.on_event = note_gm;
    return stage_options.user = g_string_new(NULL);
}

TEST(state_is_read_as_values_tables_and_lists)
{
    ck_assert_passes(
        stage_run(HERO "on hit hit 7; on hit after 9 hit 5; on hit add hero.hp -12",
                  "snapshot 'start'\nclick 'Hit'\nlocal total = 0\n"
                  "for _, hit in ipairs(state 'events.hits') do total = total + hit.damage end\n"
                  "assert(total == 12 and state 'nothing' == nil and state().ui.hit.rect.w == 20)\n"
                  "expect { ['hero.hp'] = state('hero', 'start').hp - total,"
                  "['events.hits.count'] = changed_by(2) }"));
}

TEST(a_read_between_action_and_expect_keeps_them_one_step)
{
    const char *script =
        "guard 'hero'\nclick 'Hit'\nprint(state 'hero.hp')\nexpect { ['hero.hp'] = changed_by(-1) }";
    const Replay *replay = stage_run(HERO "on hit add hero.hp -1", script);
    ck_assert_passes(replay);
    ck_assert_int_eq(replay->steps->len, 1);
    replay = stage_run(HERO "on hit add hero.hp -1; on hit add hero.gold 1", script);
    ck_assert_fails(replay, CAUSE_GUARD, 3, "hero.gold");
    ck_assert_contains(replay->log, "tests/t.lua:4: 99");
}

TEST(a_condition_is_awaited_and_explained)
{
    const char *script = "guard 'loot'\nclick 'Hit'\nexpect {\n"
                         "holds('rich', function() return state 'loot' > state 'hero.gold' end) }";
    ck_assert_passes(stage_run(HERO "on hit after 99 set loot 51", script));
    ck_assert_fails(stage_run(HERO "on hit set loot 5", script), CAUSE_MISMATCH, 5,
                    "holds \"rich\"   was false, with hero.gold = 50, loot = 5");
    ck_assert_fails(stage_run(HERO, script), CAUSE_MISMATCH, 5, "attempt to compare");
    ck_assert_fails(stage_run(HERO, "expect { holds('x', function() click 'Hit' end) }"), CAUSE_MISMATCH, 2,
                    "click cannot be used inside holds");
}

TEST(always_sees_a_single_tick)
{
    const char *script = "always { ['hero.hp'] = at_least(1) }\nclick 'Hit'";
    ck_assert_passes(stage_run(HERO, script));
    ck_assert_fails(stage_run(HERO "on hit after 9 set hero.hp 0; on hit after 10 set hero.hp 9", script),
                    CAUSE_GUARD, 2, "was 0 (100 at first), though it must always hold");
}

TEST(each_case_runs_by_itself)
{
    const char *script = "local case = cases { 50, 60 }\nexpect { ['hero.gold'] = case }";
    ck_assert_passes(stage_run(HERO, script));
    stage_options.case_index = 1;
    ck_assert_fails(stage_run(HERO, script), CAUSE_MISMATCH, 3, "expected 60");
}

TEST(a_failure_in_a_module_names_both_files)
{
    stage_file("lib/fight.lua",
               "\xef\xbb\xbfloads = (rawget(_G, 'loads') or 0) + 1\r\n"
               "return function(hp)\r\n  click 'Hit'\r\n  expect { ['hero.hp'] = hp }\r\nend");
    ck_assert_fails(stage_run(HERO "on hit add hero.hp -1",
                              "local hit = require 'lib.fight'\nhit(99)\n"
                              "assert(require 'lib.fight' == hit and loads == 1)\nhit(0)"),
                    CAUSE_MISMATCH, 5, "tests/t.lua:5: in lib/fight.lua:4: step 2");
    stage_file("lib/broken.lua", "\nreturn }");
    ck_assert_contains(stage_load_error("require 'lib.broken'"), "lib/broken.lua:2: unexpected symbol");
}

TEST(teardown_always_runs_and_can_fail_the_test)
{
    g_autoptr(GString) commands = watch_gm();
    ck_assert_fails(stage_run(HERO, "guard 'a'\nexpect { b = 1 }\ngm 'set skipped 1'\n"
                                    "teardown(function() gm 'set a 1' end)\n"
                                    "teardown(function() gm 'set a 2' click 'None' end)"),
                    CAUSE_MISMATCH, 3, "expected 1");
    ck_assert_str_eq(commands->str, "set a 2;set a 1;");
    ck_assert_fails(stage_run(HERO, "teardown(function() gm 'set a 3' end)\nstate()\nerror 'oops'"),
                    CAUSE_SCRIPT, 4, "oops");
    ck_assert_contains(commands->str, "set a 3;");
    ck_assert_fails(stage_run(HERO, "teardown(function()\nexpect { b = 1 } end) expect { typed = '' }"),
                    CAUSE_MISMATCH, 3, "expected 1");
}

TEST(gm_commands_keep_to_the_projects_rules)
{
    stage_yaml = "gm: {setup_only: [set], forbidden: {add: earn it}}";
    ck_assert_passes(stage_run("", "setup(function() gm 'set a 1' end) expect { a = 1 }"));
    ck_assert_fails(stage_run("", "gm 'SET a 1'"), CAUSE_SCRIPT, 2, "set is allowed only in setup");
    ck_assert_fails(stage_run("", "setup(function() gm 'hit 1; add a 1' end)"), CAUSE_SCRIPT, 2,
                    "add is forbidden in this project: earn it");
    ck_assert_fails(stage_run("", "press 'A'\nsetup(print)"), CAUSE_SCRIPT, 3, "before the first step");
    stage_file("tests/t.files/f.gm.lua", "return function(me) add(me, 5) end");
    ck_assert_fails(stage_run("", "gm_function 'f'"), CAUSE_SCRIPT, 2, "forbidden");
}

TEST(a_handler_interrupts_any_step_up_to_its_limit)
{
    const char *orders = HERO "on hit after 200 set won 1; widget ad Close 0 0 99 99; on ad remove ad;"
                              "after 100 widget ad Close 0 0 99 99";
    const char *script =
        "handler('ad', { when = { shows 'Close' }, limit = %d }, function() click 'Close' end)\n"
        "click 'Hit' expect { won = 1, ['saw.presses'] = 3 }";
    g_autofree char *enough = g_strdup_printf(script, 2), *too_few = g_strdup_printf(script, 1);
    ck_assert_passes(stage_run(orders, enough));
    ck_assert_fails(stage_run(orders, too_few), CAUSE_MISMATCH, 2, "more often than its limit of 1");
}

TEST(a_handler_restarts_from_the_checkpoint_with_the_same_variables)
{
    g_autoptr(GString) commands = watch_gm();
    ck_assert_passes(stage_run(HERO "after 150 set hero.hp 0",
                               "setup(function() gm 'add hero.gold 1' end)\n"
                               "handler('dead', { when = { ['hero.hp'] = 0 }, restart = true }, function()\n"
                               "  gm 'set hero.hp 7' end)\n"
                               "local hp = state 'hero.hp' gm 'add a 1'\n"
                               "checkpoint 'cave'\n"
                               "gm('add tries ' .. hp) expect { tries = 200 }"));
    ck_assert_str_eq(commands->str, "add hero.gold 1;add a 1;add tries 100;set hero.hp 7;add tries 100;");
}

TEST(an_action_is_repeated_only_if_the_script_asks)
{
    stage_header = "timeout = 1";
    const char *orders = HERO "on hit add hero.hp -1";
    ck_assert_passes(
        stage_run(orders, "click('Hit', { retry = 2 }) expect { ['hero.hp'] = changed_by(-3) }"));
    ck_assert_fails(stage_run(orders, "click('Hit', { retry = 1 }) expect { ['hero.hp'] = 97 }"),
                    CAUSE_MISMATCH, 2, "was 98");
}

TEST(passing_after_a_retry_is_flaky)
{
    g_autoptr(GString) commands = watch_gm();
    const char *script =
        "on_retry(function() gm 'set clean 1' end) gm 'add a 1' checkpoint 'c' gm 'add b 1'\n"
        "gm 'add c 1' expect { c = 2 }";
    stage_header = "timeout = 1, retry = { scope = 'step' }";
    const Replay *replay = stage_run("", script);
    ck_assert(replay->status == STATUS_FLAKY && replay->retries == 1);
    ck_assert_contains(replay->reason, "expected 2, was 1");
    ck_assert_str_eq(commands->str, "add a 1;add b 1;add c 1;set clean 1;add c 1;");

    g_string_truncate(commands, 0);
    stage_header = "timeout = 1, retry = { scope = 'checkpoint', max_retries = 1 }";
    ck_assert_int_eq(stage_run("", script)->status, STATUS_FLAKY);
    ck_assert_str_eq(commands->str, "add a 1;add b 1;add c 1;set clean 1;add b 1;add c 1;");
    ck_assert_fails(stage_run("set c -5", script), CAUSE_MISMATCH, 3, "was -3");

    g_string_truncate(commands, 0);
    stage_header = "retry = { scope = 'full' }";
    stage_options.attempt = 1;
    ck_assert_passes(stage_run("set c 1", script));
    ck_assert_str_eq(commands->str, "set clean 1;add a 1;add b 1;add c 1;");
}

TEST(each_player_has_a_client_of_their_own)
{
    stage_header = "players = 2";
    ck_assert_passes(
        stage_run(HERO "on hit add hero.hp -1",
                  "guard 'hero' player(2) gm 'set me 22' lag(0.1)\n"
                  "click 'Hit' expect { ['hero.hp'] = 99, ['client1.hero.hp'] = 100 }\n"
                  "assert(state().hero.hp == 99)\n"
                  "disconnect() player(1)\n"
                  "gm 'set partner {player2}' expect { partner = 22, ['client2.hero.hp'] = 99 }"));
    ck_assert_fails(stage_run("", "player(2) disconnect()\npress 'A' expect { a = 1 }"), CAUSE_SCRIPT, 3,
                    "player 2 has been disconnected");
    ck_assert_fails(stage_run("", "press 'A'\nplayer(3)"), CAUSE_SCRIPT, 3, "players = 3");
}
