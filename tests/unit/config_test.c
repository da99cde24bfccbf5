#include "common/config.h"
#include "common/error.h"
#include "common/wire.h"
#include "tests/support/unit.h"

#include <glib/gstdio.h>

#define GAME "game:\n  command: [./shop]\n"

static Config *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    Config *config = config_parse("/project", text, &error);
    ck_assert_msg(config, "%s", error ? error->message : "");
    return config;
}

static void assert_list(char **list, const char *expected)
{
    g_autofree char *joined = g_strjoinv("|", list);
    ck_assert_str_eq(joined, expected);
}

static void assert_refused(const char *text, int line, const char *cause)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(config_parse("/project", text, &error));
    ck_assert(g_error_matches(error, RETAKE_ERROR, ERROR_USAGE));
    g_autofree char *place = line ? g_strdup_printf("retake.yaml:%d: ", line) : g_strdup("retake.yaml:");
    ck_assert_msg(g_str_has_prefix(error->message, place) && strstr(error->message, cause), "%s",
                  error->message);
}

TEST(only_the_command_is_required)
{
    g_autoptr(Config) config = parse(GAME);
    assert_list(config->game.command, "./shop");
    assert_list(config->server.command, "");
    assert_list(config->placeholders, "nil|(null)|%s|%d");
    ck_assert_int_eq(config->game.command_line, 2);
    ck_assert_str_eq(config->game.cwd, "/project");
    ck_assert_ptr_null(config->game.home);
    ck_assert_int_eq(config->screen_height, 720);
    ck_assert_double_eq(config->settle_seconds, 0.5);
    ck_assert_int_eq(config->shortcuts & (SHORTCUT_SKIP_DRAWS | SHORTCUT_SKIP_AUDIO | SHORTCUT_SKIP_BLITS),
                     SHORTCUT_SKIP_DRAWS);
    ck_assert_int_eq(g_hash_table_size(config->forbidden), 0);
}

TEST(every_type_of_key_is_read)
{
    g_autoptr(Config) config =
        parse("game: { command: ./shop --name 'Zoë B', home: saves, screen: [640, 480],\n"
              "        env: { A: 1, B: x=y } }\n"
              "state:\n  symbols:\n    - hero\n    - lives: int\n  lua: score\n"
              "gm: { forbidden: { teleport: walk } }\n"
              "replay: { skip_draws: no, skip_audio: True, timeout: 2.5 }\n"
              "sets: { smoke: [shop/*, tag: quick] }\n");
    assert_list(config->game.command, "./shop|--name|Zoë B");
    assert_list(config->game.env, "A=1|B=x=y");
    assert_list(config->symbols, "hero|lives: int");
    assert_list(config->lua_globals, "score");
    assert_list(g_hash_table_lookup(config->sets, "smoke"), "shop/*|tag: quick");
    ck_assert_str_eq(config->game.home, "/project/saves");
    ck_assert_int_eq(config->screen_width, 640);
    ck_assert_str_eq(g_hash_table_lookup(config->forbidden, "teleport"), "walk");
    ck_assert_int_eq(config->shortcuts & (SHORTCUT_SKIP_DRAWS | SHORTCUT_SKIP_AUDIO), SHORTCUT_SKIP_AUDIO);
    ck_assert_double_eq(config->timeout_seconds, 2.5);
}

TEST(a_bom_crlf_and_tabs_change_nothing)
{
    g_autoptr(Config) config =
        parse("\xef\xbb\xbfgame:\r\n\tcommand:\r\n\t\t-\t./shop\r\n\t\t- -w\t# why\r\n");
    assert_list(config->game.command, "./shop|-w");
}

TEST(own_keys_win_over_merged_ones)
{
    g_autoptr(Config) config =
        parse("x-both: &both { cwd: bin, env: &env { A: a } }\n"
              "game: { <<: *both, command: a }\n"
              "server: { <<: [*both], command: b, cwd: srv, env: { <<: *env, B: b } }\n");
    ck_assert_str_eq(config->game.cwd, "/project/bin");
    ck_assert_str_eq(config->server.cwd, "/project/srv");
    assert_list(config->server.env, "B=b|A=a");
}

TEST(mistakes_name_their_line_and_cause)
{
    assert_refused("", 1, "game.command is missing");
    assert_refused("game:\n  comand: x\n", 2, "did you mean \"command\"?");
    assert_refused(GAME "symbols: [a]\n", 3, "did you mean state.symbols?");
    assert_refused(GAME "  command: [b]\n", 3, "already set on line 2");
    assert_refused(GAME "  env: [A=1]\n", 3, "game.env must be a mapping");
    assert_refused(GAME "replay:\n  settle: 0,5\n", 4, "number of seconds");
    assert_refused(GAME "replay: { timeout: 0 }\n", 3, "more than 0");
    assert_refused(GAME "server:\n  ready: up\n", 4, "server.command is missing");
    assert_refused("game:\n  command: [a, {port}]\n", 2, "quote");
    assert_refused("game:\n  command: “a”\n", 2, "curly quotes");
    assert_refused("game:\n  command:\u00a0a\n", 2, "no-break space");
    assert_refused("game:\n  command: [a\n", 3, "starts on line 2");
    assert_refused("game:\n  command: \"a 'b\"\n", 2, "game.command");
    assert_refused(GAME "# caf\xe9 au lait\n", 3, "UTF-8");
    assert_refused(GAME "x-a: &a 1\nx-b: &a 2\n", 4, "already on line 3");
    assert_refused(GAME "state: { ignore: [*.frame] }\n", 3, "put a pattern in quotes");
    assert_refused(GAME "state: { ignore: [*_timer] }\n", 3, "put a pattern in quotes");
    assert_refused("game:\n\tcwd: a\n  command: b\n", 3, "tabs and others with spaces");
    assert_refused(GAME "secrets:\n  - A\n\t- B\n", 4, "tabs and others with spaces");
    assert_refused(GAME "---\n" GAME, 3, "second document");
}

TEST(alias_bombs_and_deep_nesting_are_refused)
{
    g_autoptr(GString) bomb = g_string_new("x-0: &a0 { command: a }\n");
    for (int i = 1; i < 30; i++)
        g_string_append_printf(bomb, "x-%d: &a%d { <<: [*a%d, *a%d, *a%d] }\n", i, i, i - 1, i - 1, i - 1);
    assert_refused(g_string_append(bomb, "game: *a29\n")->str, 0, "aliases");
    assert_refused("game: &me { <<: *me }\n", 1, "merges itself");
    g_autofree char *deep = g_strnfill(500000, '[');
    assert_refused(deep, 1, "nested too deeply");
}

TEST(the_file_is_found_from_below_and_a_huge_one_or_one_in_utf_32_is_refused)
{
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(root, CONFIG_FILE, NULL);
    g_autofree char *below = g_build_filename(root, "tests", "shop", NULL);
    g_file_set_contents(path, GAME, -1, NULL);
    g_autoptr(Config) config = config_find(below, NULL);
    ck_assert_str_eq(config->root, root);

    g_autofree char *huge = g_strnfill(2 << 20, '#');
    g_file_set_contents(path, huge, -1, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(config_find(root, &error));
    ck_assert_str_eq(error->message, "retake.yaml: larger than the limit of 1 MiB");

    g_clear_error(&error);
    g_file_set_contents(path, "\xff\xfe\0\0g\0\0\0", 8, NULL);
    ck_assert_ptr_null(config_find(root, &error));
    ck_assert_contains(error->message, "save it as UTF-8");
    g_remove(path);
    g_rmdir(root);
}
