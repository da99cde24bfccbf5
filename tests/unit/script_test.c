/* Loading scripts, and what their Lua may and may not do. */
#include "common/script/api.h"
#include "tests/support/stage.h"

#include <unistd.h>

#define CHECK "expect { typed = '' }\n"

TEST(the_header_is_read_without_the_game)
{
    const char *path = stage_file(
        "tests/shop/buy.lua",
        "\xef\xbb\xbftest('Käufer', { tags = { 'b', 'a' }, env = { B = 'x', A = 1 }, home = 'saves', seed = "
        "7,\r\n"
        "  players = 2, timeout = 30, stage = 'blocker', retry = { scope = 'full' } })\r\n"
        "known_bug('SHOP-12', '2031-03-01')\r\nlocal case = cases { { name = 'tea' }, 'milk', {} }\r\n"
        "click(case.name)\r\nerror 'never reached'\r\n");
    const Config *config = stage_config();
    g_autoptr(Script) script = script_load(config, path, NULL);
    const Header *header = &script->header;
    ck_assert_str_eq(script->name, "shop/buy");
    ck_assert_str_eq(script->file, "tests/shop/buy.lua");
    ck_assert(g_str_has_suffix(script->side, "/tests/shop/buy.files"));
    ck_assert_str_eq(header->title, "Käufer");
    ck_assert(g_strv_equal((const char **)header->tags, (const char *[]){"b", "a", NULL}));
    ck_assert(g_strv_equal((const char **)header->env, (const char *[]){"A=1", "B=x", NULL}));
    ck_assert(g_strv_equal((const char **)header->cases, (const char *[]){"tea", "milk", "3", NULL}));
    ck_assert(g_str_has_prefix(header->home, config->root) && !*header->depends);
    ck_assert(header->has_seed && header->seed == 7 && header->players == 2 && header->blocker);
    ck_assert(header->timeout_seconds == 30 && header->settle_seconds < 0);
    ck_assert(header->retry_scope == RETRY_FULL && header->max_retries == 3);
    ck_assert_str_eq(header->known_bug_expiry, "2031-03-01");
}

TEST(mistakes_are_explained_with_their_line)
{
    const char *cases[][2] = {
        {"click 'a'\nexpect { a = }", ":2: unexpected symbol near '}'"},
        {"\nclick “Buy”", ":2: this line has curly quotes"},
        {"\nclik 'Buy'", ":2: unknown name \"clik\"; did you mean \"click\"?"},
        {"click 'a'\nshows 'b'", ":2: shows checks nothing by itself"},
        {"click 'a'\nexpect { a = 1,\n['a'] = 2 }", ":3: [\"a\"] stands twice"},
        {"local both = { a = 1, a = 2 }", "stands twice"},
        {"expect { shows 'a' and shows 'b' }", "shows cannot be joined"},
        {"expect { shows 'a' --[[ and ]] or shows 'b' }", "shows cannot be joined"},
        {"expect { a = at_least(1) and at_most(5) }", "at_least cannot be joined"},
        {"if not shows 'a' then end", "is always true"},
        {"assert(hides 'a')", "is always true"},
        {"local a, b = 'x', 'x'\nexpect { [a] = 1, [b] = 2 }", ":2: a check is lost"},
        {"local none\nexpect { shows 'a', ['a' .. 1] = none }", ":2: a check is lost"},
        {"local none\nhandler('h', { when = { a = 1,\nb = none } }, print)",
         ":3: the value for [\"b\"] is nil"},
        {"setmetatable({}, { __gc = print })", "__gc is not available"},
        {"#!/usr/bin/env retake\nclik 'a'", ":2: unknown name"},
        {"sleep(1)", ":1: there is no sleep"},
        {"\nclick 'caf\xe9'", ":2: this is not UTF-8"},
        {"\x1bLua", "binary chunk"},
        {"click()", "target must be an id, a text or another target, not nil"},
        {"click('a', { buton = 'left' })", "no option \"buton\"; did you mean \"button\"?"},
        {"click('a', { button = 'top' })", "button must be one of \"left\", \"middle\""},
        {"click(nth(at(1, 2), 1))", "not at(...)"},
        {"hold('A', -1)", "seconds must be seconds, from 0"},
        {"hold('A', 0/0)", "seconds must be"},
        {"press('A', {}, 3)", "too many arguments"},
        {"press 'Escpe'", "Escpe"},
        {"play '../x'", "without a folder"},
        {"expect { 'Gold' }", "\"Gold\" is not a check"},
        {"expect { gold = shows 'x' }", "must be a value or a matcher, not shows(...)"},
        {"expect { gold = one_of() }", "values must be"},
        {"known_bug('X', '2031-02-30')", "expiry must be a date"},
        {"test 'a'\ntest 'b'", ":2: a script can have only one test"},
        {"cases { 'a', 'a' }", "two cases are called \"a\""},
        {"player(9)", "from 1 to 8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *message = stage_load_error(cases[i][0]);
        ck_assert_contains(message, cases[i][1]);
        ck_assert(g_str_has_prefix(message, "tests/t.lua:"));
    }
}

TEST(a_later_mistake_is_found_before_the_game_starts)
{
    const Replay *replay = stage_run("crash", CHECK "clik 'a'");
    ck_assert_fails(replay, CAUSE_SCRIPT, 3, "did you mean \"click\"");
    ck_assert_int_eq(replay->steps->len, 0);
    ck_assert_fails(stage_run("", CHECK "cases { 1 }"), CAUSE_SCRIPT, 3, "must come before the first step");
    ck_assert_fails(stage_run("", "\nexpect { typed = matching '[' }"), CAUSE_SCRIPT, 3, "malformed pattern");
}

TEST(a_check_may_be_chosen_by_a_condition)
{
    ck_assert_passes(
        stage_run("", "local no = false\nexpect { no and shows 'a' or hides 'a', no and shows 'b' or nil }"));
}

TEST(a_condition_that_returns_a_check_does_not_hold)
{
    ck_assert_fails(stage_run("", "expect { holds('it', function() return shows 'a' end) }"), CAUSE_MISMATCH,
                    2, "it returns a check");
}

TEST(two_absent_paths_are_not_equal)
{
    const char *script = "expect { holds('healed', function()\nreturn state 'hp' == state 'max_hp' end) }";
    ck_assert_fails(stage_run("", script), CAUSE_MISMATCH, 2,
                    "all absent, with hp = absent, max_hp = absent");
    ck_assert_passes(stage_run("set hp 1; set max_hp 1", script));
    ck_assert_passes(
        stage_run("", "expect { holds('gone', function() return state 'a' == nil and not state 'b' end) }"));
}

TEST(a_part_of_a_text_has_its_white_space_normalised)
{
    const char *orders = "widget a Go 0 0 20 20; set ui.a.label x y";
    ck_assert_fails(stage_run(orders, "expect { hides(containing 'x\\n y') }"), CAUSE_MISMATCH, 2,
                    "was shown");
    ck_assert_passes(stage_run(orders, "expect { hides(containing ' x') }"));
}

TEST(an_id_in_a_pattern_matches_only_itself)
{
    const char *script = "expect({ line = matching '^{me} has %d+ {a?}$' }, { timeout = 1 })";
    ck_assert_passes(stage_run("set me a-b.c; set line a-b.c has 12 {}", script));
    ck_assert_fails(stage_run("set me a-b.c; set line abxc has 12 {}", script), CAUSE_MISMATCH, 2, "abxc");
}

TEST(scripts_cannot_reach_outside)
{
    const char *names[] = {"os", "io", "package", "debug", "load", "loadfile", "dofile", "collectgarbage"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *source = g_strdup_printf("local x = %s", names[i]);
        ck_assert_contains(stage_load_error(source), "is not available");
    }
    ck_assert_contains(stage_load_error("string.dump(print)"), "nil value");
    ck_assert_contains(stage_load_error("require 'os'"), "the project has no file os.lua");
    g_autofree char *link = g_build_filename(stage_config()->root, "link.lua", NULL);
    ck_assert_int_eq(symlink(SOURCE_DIR "/LICENSE", link), 0);
    ck_assert_contains(stage_load_error("require 'link'"), "the project has no file");
}

TEST(memory_is_limited)
{
    ck_assert_contains(stage_load_error("local s = 'x'\nwhile true do s = s .. s end"), "more than 128 MB");
}

TEST(a_stuck_loop_is_stopped_even_under_pcall)
{
    ck_assert_contains(stage_load_error("while true do pcall(function()\nwhile true do end\nend) end"),
                       "tests/t.lua:2: the script is stuck");
    ck_assert_fails(stage_run("", CHECK "while state 'typed' == '' do end"), CAUSE_SCRIPT, 3, "stands still");
    ck_assert_fails(stage_run("crash", CHECK "while true do close_window() end"), CAUSE_SCRIPT, 3,
                    "100000 steps");
}

TEST(a_stuck_pattern_is_stopped)
{
    ck_assert_fails(stage_run("", "state()\nlocal x = ('a'):rep(5000):find('.-.-.-.-.-b')"), CAUSE_SCRIPT, 3,
                    "stuck");
}

TEST(pairs_and_random_numbers_repeat)
{
    const char *source = "local order = ''\n"
                         "for key in pairs { b = 1, a = 1, [2] = 1, [true] = 1, c = 1, 1 } do\n"
                         "  order = order .. tostring(key)\n"
                         "end\n"
                         "error(order .. next({ z = 1, y = 1, x = 1 }, 'x') .. ' ' .. math.random(1 << 40))";
    g_autofree char *first = g_strdup(stage_load_error(source));
    ck_assert_contains(first, ":5: 12abctruey ");
    ck_assert_str_eq(first, stage_load_error(source));
}

TEST(sorting_keeps_ties_in_their_order)
{
    const char *source = "local items, words = {}, { 'b', 'c', 'a' }\n"
                         "for i = 1, 999 do items[i] = { rank = i * 7 % 10, was = i } end\n"
                         "table.sort(items, function(a, b) return a.rank > b.rank end)\n"
                         "for i = 2, 999 do\n"
                         "  local a, b = items[i - 1], items[i]\n"
                         "  assert(a.rank > b.rank or a.rank == b.rank and a.was < b.was, 'disorder')\n"
                         "end\n"
                         "table.sort {}\n"
                         "table.sort(words)\n"
                         "error(table.concat(words))";
    ck_assert_contains(stage_load_error(source), ":10: abc");
    ck_assert_contains(stage_load_error("table.sort { 1, 'a' }"), "attempt to compare");
}

TEST(the_reference_page_is_current)
{
    g_autofree char *page = NULL, *wanted = api_reference();
    g_file_get_contents(SOURCE_DIR "/docs/api.md", &page, NULL, NULL);
    if (g_getenv("UPDATE_DOCS"))
        ck_assert(g_file_set_contents(SOURCE_DIR "/docs/api.md", wanted, -1, NULL));
    else
        ck_assert_msg(g_strcmp0(page, wanted) == 0,
                      "docs/api.md is out of date: run this test with UPDATE_DOCS=1");
}
