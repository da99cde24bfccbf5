#include "tests/support/probe.h"
#include "tests/support/unit.h"

static void assert_round_trips(const char *kind, int lag_ms)
{
    g_autofree char *yaml = g_strdup_printf("game: {command: [./echo, client, %s, '{port}']}\n"
                                            "server: {command: [./echo, server, %s, '{port}']}",
                                            kind, kind);
    g_autoptr(Config) config = probe_config(yaml);
    SessionOptions options = probe_options(config);
    options.conditions.lag_ns = lag_ms * NS_PER_MS;
    g_autoptr(Session) session = probe_start_with(&options);
    ck_assert_int_eq(probe_await(session, "took")->integer, 5 * 2 * lag_ms);
    ck_assert_str_eq(probe_string(session, "answers"), "abcde");
    if (!g_str_equal(kind, "udp"))
        probe_await(session, "server.saw_close");
}

TEST(blocking_calls_let_the_peer_run_and_take_no_game_time)
{
    assert_round_trips("tcp", 0);
    assert_round_trips("udp", 0);
    assert_round_trips("epoll", 0);
}

TEST(a_send_larger_than_the_buffers_arrives_whole)
{
    assert_round_trips("bulk", 0);
}

TEST(many_small_sends_arrive_at_once)
{
    assert_round_trips("burst", 0);
}

TEST(lag_delays_each_direction)
{
    assert_round_trips("tcp", 70);
    assert_round_trips("udp", 70);
    assert_round_trips("epoll", 70);
}
