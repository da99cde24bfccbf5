#include "tests/support/probe.h"
#include "tests/support/unit.h"

#include <signal.h>
#include <stdio.h>

static const Outcome *run_to_the_end(Session *session)
{
    ck_assert(!session_run(session, 5 * NS_PER_SECOND));
    return session_outcome(session);
}

static char *refusal(const char *yaml)
{
    g_autoptr(Config) config = probe_config(yaml);
    SessionOptions options = probe_options(config);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(session_start(&options, &error));
    return g_strdup(error->message);
}

TEST(runs_to_the_asked_game_time)
{
    g_autoptr(Session) session = probe_start("ending");
    probe_run(session, 100);
    ck_assert_int_eq(session_now_ns(session) / NS_PER_SECOND, 100);
    ck_assert_int_eq(probe_int(session, "frame"), session_tick(session) - 1);
}

TEST(runs_to_the_asked_tick_and_no_later_run_stops_there)
{
    g_autoptr(Session) session = probe_start("ending");
    int first = session_tick(session);
    session_run_at_most(session, NEVER_NS, 100);
    ck_assert_int_eq(session_tick(session), first + 100);
    session_run_at_most(session, 0, 5);
    session_run(session, 10 * NS_PER_SECOND);
    ck_assert_int_eq(session_now_ns(session) / NS_PER_SECOND, 10);
}

TEST(a_crash_keeps_the_last_state_and_has_a_backtrace)
{
    g_autoptr(Session) session = probe_start("ending crash");
    const Outcome *outcome = run_to_the_end(session);
    ck_assert_int_eq(outcome->ending, ENDING_CRASHED);
    ck_assert_int_eq(outcome->status, SIGSEGV);
    ck_assert_contains(outcome->backtrace, "fall_over");
    ck_assert_int_eq(probe_int(session, "frame"), 10);
}

TEST(an_exit_keeps_its_status_and_log)
{
    g_autoptr(Session) session = probe_start("ending exit");
    ck_assert_str_eq(run_to_the_end(session)->reason, "the game exited with status 7");
    g_autofree char *log = session_log(session, 0);
    ck_assert_contains(log, "goodbye");
}

TEST(a_hang_says_where)
{
    g_autoptr(Config) config = probe_config("game: {command: [./ending, hang]}\nreplay: {hang: 2}");
    SessionOptions options = probe_options(config);
    g_autoptr(Session) session = probe_start_with(&options);
    ck_assert_int_eq(run_to_the_end(session)->ending, ENDING_HUNG);
    ck_assert_contains(session_outcome(session)->backtrace, "ending.c");
}

TEST(waiting_for_a_processor_is_no_hang)
{
    g_autoptr(Config) config = probe_config("game: {command: [./ending, starve]}\nreplay: {hang: 1}");
    SessionOptions options = probe_options(config);
    g_autoptr(Session) session = probe_start_with(&options);
    ck_assert(session_run(session, NS_PER_SECOND / 2));
}

TEST(nonsense_on_the_wire_ends_the_run)
{
    g_autoptr(Session) session = probe_start("ending nonsense");
    ck_assert_int_eq(run_to_the_end(session)->ending, ENDING_BROKEN);
}

TEST(nonsense_after_a_crash_does_not_hang_the_host)
{
    g_autoptr(Session) session = probe_start("ending last_words");
    ck_assert_int_eq(run_to_the_end(session)->ending, ENDING_CRASHED);
}

TEST(neither_a_daemon_nor_the_home_outlives_the_run)
{
    Session *session = probe_start("ending daemon");
    pid_t daemon_pid = (pid_t)probe_await(session, "daemon")->integer;
    g_autofree char *home = g_strdup(session_home(session));
    ck_assert_int_eq(kill(daemon_pid, 0), 0);
    session_free(session);
    ck_assert_int_eq(kill(daemon_pid, 0), -1);
    ck_assert(!g_file_test(home, G_FILE_TEST_EXISTS));
}

TEST(a_server_that_only_sleeps_stays_up)
{
    g_autoptr(Config) config = probe_config(
        "game: {command: [./ending]}\nserver: {command: [sh, -c, 'echo up; sleep 60'], ready: up}");
    SessionOptions options = probe_options(config);
    g_autoptr(Session) session = probe_start_with(&options);
    probe_run(session, 0.2);
    ck_assert_int_gt(probe_int(session, "frame"), 5);
}

TEST(a_missing_game_is_refused_with_its_line)
{
    g_autofree char *message = refusal("game:\n  command: [./no-such-game]");
    ck_assert_contains(message, "retake.yaml:2: cannot start ./no-such-game");
}

TEST(a_program_without_sdl_is_refused_with_its_words)
{
    g_autofree char *message = refusal("game:\n  command: [echo, hello]");
    ck_assert_contains(message, "retake.yaml:2: the game exited with status 0 and never started SDL 2");
    ck_assert_contains(message, "hello");
}

TEST(the_temporary_folder_may_have_any_name)
{
    char folder[] = "/tmp/retake a:b,c-XXXXXX";
    g_setenv("TMPDIR", g_mkdtemp(folder), true);
    Session *session = probe_start("clocks");
    ck_assert_contains(session_home(session), folder);
    ck_assert_int_eq(probe_await(session, "date")->integer, conditions_for_seed(DEFAULT_SEED).epoch_seconds);
    session_free(session);
    ck_assert_int_eq(remove(folder), 0);
}
