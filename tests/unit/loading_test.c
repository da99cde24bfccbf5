/* The ways in which a game comes by its SDL, and is started. */
#include "tests/support/probe.h"
#include "tests/support/unit.h"

static void assert_is_driven(Session *session)
{
    probe_await(session, "presses");
    probe_input(session, (Input){INPUT_KEY, .code = 4, .down = 1});
    probe_run(session, 0.1);
    ck_assert_int_eq(probe_int(session, "presses"), 1);
}

TEST(a_game_with_static_sdl_is_driven)
{
    g_autoptr(Session) session = probe_start("loading_static");
    assert_is_driven(session);
}

TEST(a_plugin_loads_through_runpath_and_its_sdl_is_driven)
{
    g_autoptr(Session) session = probe_start("loading_host");
    assert_is_driven(session);
}

TEST(a_game_that_starts_gtk_needs_no_display)
{
    g_autoptr(Session) session = probe_start("loading_toolkit_user");
    assert_is_driven(session);
}

TEST(a_game_started_by_a_shell_script_is_driven)
{
    static const char *const scripts[] = {"sleep 0; exec ./loading_counter", "./loading_counter; echo done",
                                          "./loading_static; echo done", "./loading_host; echo done"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autofree char *yaml = g_strdup_printf("game: {command: [sh, -c, '%s']}", scripts[i]);
        g_autoptr(Config) config = probe_config(yaml);
        SessionOptions options = probe_options(config);
        g_autoptr(Session) session = probe_start_with(&options);
        assert_is_driven(session);
    }
}

TEST(a_game_that_replaces_itself_is_driven_and_its_helper_is_not)
{
    g_autoptr(Session) session = probe_start("loading_relaunch ./loading_counter");
    assert_is_driven(session);
    g_autofree char *log = session_log(session, 0);
    ck_assert_contains(log, "the helper is left alone");
}
