#include "recorder/merge/me.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

static void submit(const char *line)
{
    sketch_type(line);
    sketch_tap("Return");
}

static void toggle_console(const char *key, bool open)
{
    sketch_down(key);
    sketch_flag("ui.console.visible", open);
    sketch_field(open ? FIELD_WIDGET : FIELD_CLOSED, "");
    sketch_up(key);
    sketch_wait(200);
}

TEST(a_reported_command_swallows_its_typing_and_the_console_keys)
{
    sketch_begin("", NULL);
    sketch_fact(FACT_GM_DECLARED "add_gold", "player amount");
    sketch_click(10, 20);
    int opened = sketch_ticks();
    toggle_console("F1", true);
    submit("add_gold 500 500");
    sketch_gm("add_gold 500 500", false, true);
    submit("oops");
    sketch_gm("oops", false, false);
    submit("heal(1)");
    toggle_console("Escape", false);
    sketch_gm("heal(1)", true, true);
    sketch_tap("Escape");
    ck_assert_actions("click 10,20; gm <add_gold {me} 500>; function <heal(1)>; press Escape");
    ck_assert_int_eq(((Action *)sketch_actions()->pdata[1])->first_tick, opened);
}

static void focus_chat(void)
{
    sketch_move(10, 20);
    sketch_button(true, 1);
    sketch_field(FIELD_WIDGET, "");
    sketch_button(false, 1);
}

TEST(a_click_that_only_focused_the_field_goes_unless_chat_needs_it)
{
    for (int chats = 0; chats < 2; chats++) {
        sketch_begin("", NULL);
        focus_chat();
        submit("/heal");
        sketch_gm("heal", false, true);
        if (chats)
            submit("hi");
        ck_assert_actions(chats ? "click 10,20; gm <heal>; type <hi>; press Return" : "gm <heal>");
    }
}

TEST(a_command_from_the_history_runs_once)
{
    sketch_begin("", NULL);
    focus_chat();
    sketch_down("Up");
    sketch_field(FIELD_WIDGET, "/heal");
    sketch_up("Up");
    sketch_tap("Return");
    sketch_gm("heal", false, true);
    ck_assert_actions("gm <heal>");
}

TEST(a_command_that_nobody_typed_runs_once)
{
    sketch_begin("", NULL);
    sketch_click(10, 20);
    sketch_gm("from a panel", false, true);
    sketch_wait(2000);
    sketch_gm("from outside", false, true);
    ck_assert_actions("click 10,20; gm <from outside>");
}

TEST(lines_in_a_configured_console_are_commands)
{
    sketch_begin("gm: {console: {open: '`', submit: Return, close: '`'}}", NULL);
    sketch_tap("`");
    sketch_type("gx");
    sketch_tap("Backspace");
    submit("od");
    submit("give all");
    sketch_tap("`");
    sketch_tap("Escape");
    ck_assert_actions("gm <god>; gm <give all>; press Escape");
}

TEST(a_line_without_the_prefix_is_chat)
{
    sketch_begin("gm: {console: {open: Return, submit: Return, prefix: /}}", NULL);
    sketch_tap("Return");
    submit("hello");
    sketch_tap("Return");
    submit("/fly");
    ck_assert_actions("press Return; type <hello>; press Return; gm <fly>");
}

static void assert_me(const char *command, bool is_code, const char *expected)
{
    g_autoptr(GHashTable) facts = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(facts, FACT_GM_DECLARED "give", "item, player, count");
    g_hash_table_insert(facts, FACT_GM_DECLARED "players", "player");
    GmRun gm = {.player = 500, .command = command};
    const Value *ids[MAX_CLIENTS];
    for (int i = 0; i < MAX_CLIENTS; i++)
        ids[i] = &value_absent;
    ids[1] = &(Value){VALUE_INT, .integer = 9002};
    g_autofree char *result = is_code ? me_in_code(facts, &gm) : me_in_command(facts, &gm, ids);
    ck_assert_str_eq(result, expected ?: command);
}

TEST(only_a_player_argument_becomes_me)
{
    assert_me("give 500  500 500", false, "give 500  {me} 500");
    assert_me("/give \"a 500\" 500", false, "/give \"a 500\" {me}");
    assert_me("give 9002 9002", false, "give 9002 {player2}");
    assert_me("give 1 5000", false, NULL);
    assert_me("take 1 500", false, NULL);
    assert_me("", false, NULL);
    assert_me("give({1, 500}, 500, 500)", true, "give({1, 500}, me, 500)");
    assert_me("world.players[ 500 ].gold = 500", true, "world.players[ me ].gold = 500");
    assert_me("give(f(1, 500), 500 + 1) print('players[500]') -- players[500]", true, NULL);
    assert_me("500) [[players[500] ", true, NULL);
}
