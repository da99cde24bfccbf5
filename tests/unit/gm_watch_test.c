#include "common/script/keys.h"
#include "recorder/gm_watch.h"
#include "tests/support/probe.h"
#include "tests/support/unit.h"

#define POLICY "game: {command: [game]}\ngm:\n  setup_only: [give]\n  forbidden: {idclip: walk around}\n"

static void see(GmWatch *watch, Event event, GString *warnings)
{
    g_autofree char *warning = gm_watch_see(watch, &event);
    if (warning)
        g_string_append_printf(warnings, "%s\n", warning);
}

TEST(a_reported_command_is_judged_if_it_ran)
{
    g_autoptr(Config) config = probe_config(POLICY);
    g_autoptr(GString) warnings = g_string_new(NULL);
    GmWatch watch = gm_watch_new(config);
    see(&watch, (Event){EVENT_GM, .gm = {.command = "idclip"}}, warnings);
    see(&watch, (Event){EVENT_GM, .gm = {.accepted = true, .command = "heal"}}, warnings);
    ck_assert_str_eq(warnings->str, "");
    see(&watch, (Event){EVENT_GM, .gm = {.accepted = true, .is_code = true, .command = "x = idclip(1)"}},
        warnings);
    ck_assert_contains(warnings->str, "idclip is forbidden in this project: walk around");
    gm_watch_clear(&watch);
}

TEST(console_lines_and_cheats_are_judged_as_they_are_typed)
{
    g_autoptr(Config) config = probe_config(POLICY "  cheats: [idclip]\n  console: {open: '`', close: '`'}");
    g_autoptr(GString) warnings = g_string_new(NULL);
    GmWatch watch = gm_watch_new(config);
    for (const char *keys = "give 1\nw`givx\be 2\ngive 3\n`give 4\nwwidclip"; *keys; keys++) {
        Event press = {EVENT_INPUT};
        keys_for_character((gunichar)*keys, &press.input, &(bool){false});
        see(&watch, press, warnings);
    }
    g_auto(GStrv) lines = g_strsplit(warnings->str, "\n", -1);
    ck_assert_uint_eq(g_strv_length(lines), 4);
    ck_assert_contains(lines[0], "\"give 2\" is allowed only in setup");
    ck_assert_contains(lines[1], "\"give 3\"");
    ck_assert_contains(lines[2], "walk around");
    gm_watch_clear(&watch);
}
