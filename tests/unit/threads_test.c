#include "tests/support/probe.h"
#include "tests/support/unit.h"

/* What the thread has done by the start of the 61st frame, one second in. */
static int64_t done_in_a_second(const char *kind)
{
    g_autofree char *command = g_strconcat("threads ", kind, NULL);
    g_autoptr(Session) session = probe_start(command);
    probe_run(session, 1);
    ck_assert_int_eq(session_tick(session), 61);
    return probe_int(session, "done");
}

TEST(a_loader_of_any_length_takes_no_game_time)
{
    for (int run = 0; run < 3; run++) {
        g_autoptr(Session) session = probe_start("threads loader");
        probe_run(session, 0);
        ck_assert_int_eq(probe_int(session, "done"), 1);
        ck_assert_str_eq(session_fact(session, "threads"), "1");
        ck_assert_ptr_null(session_fact(session, "threads.busy"));
    }
}

TEST(a_worker_that_sleeps_spins_or_times_out_keeps_game_time)
{
    ck_assert_int_eq(done_in_a_second("sleeper"), 100);
    ck_assert_int_eq(done_in_a_second("spinner"), 100);
    ck_assert_int_eq(done_in_a_second("timeouts"), 100);
}

TEST(a_worker_finishes_each_job_within_its_frame)
{
    ck_assert_int_eq(done_in_a_second("signals"), 59);
    ck_assert_int_eq(done_in_a_second("jobs"), 59);
}

TEST(time_passes_while_the_game_waits_for_a_sleepers_lock)
{
    g_autoptr(Session) session = probe_start("threads locker");
    ck_assert_int_eq(probe_await(session, "done")->integer, 1500);
}

TEST(a_sleeper_can_be_cancelled)
{
    ck_assert_int_eq(done_in_a_second("canceller"), 1);
}

TEST(another_thread_may_show_the_frames)
{
    ck_assert_int_eq(done_in_a_second("player"), 60);
    ck_assert_int_eq(done_in_a_second("presenter"), 61);
}

TEST(a_thread_that_never_rests_is_reported_and_left_behind)
{
    g_autoptr(Session) session = probe_start("threads busy");
    probe_run(session, 0.1);
    ck_assert_int_eq(probe_int(session, "done"), 1);
    ck_assert_str_eq(session_fact(session, "threads.busy"), "yes");
}
