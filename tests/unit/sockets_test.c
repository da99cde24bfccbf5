#include "tests/support/probe.h"
#include "tests/support/unit.h"

#include <gio/gio.h>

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

static void *answer_late(void *listener)
{
    g_autoptr(GSocket) caller = g_socket_accept(listener, NULL, NULL);
    g_usleep(300 * G_TIME_SPAN_MILLISECOND);
    g_socket_send(caller, "!", 1, NULL, NULL);
    return NULL;
}

/* SERVER is more configuration. */
static void assert_outside_answer_comes(const char *server)
{
    g_autoptr(GSocket) listener = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    g_autoptr(GSocketAddress) loopback = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    ck_assert(g_socket_bind(listener, loopback, false, NULL) && g_socket_listen(listener, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(listener, NULL);
    g_autofree char *yaml =
        g_strdup_printf("game: {command: [./outsider, call, '%d']}\n%s",
                        g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)), server);
    GThread *database = g_thread_new("outside", answer_late, listener);
    g_autoptr(Config) config = probe_config(yaml);
    SessionOptions options = probe_options(config);
    g_autoptr(Session) session = probe_start_with(&options);
    ck_assert(probe_await(session, "has_come")->integer);
    g_thread_join(database);
    ck_assert_ptr_nonnull(session_fact(session, FACT_OUTSIDE));
}

TEST(a_timeout_on_a_program_outside_the_run_takes_real_time)
{
    assert_outside_answer_comes("");
    assert_outside_answer_comes("server: {command: [./echo, server, udp, '{port}']}");
}
