#include "tests/support/probe.h"
#include "tests/support/unit.h"

static Session *start_pacing(const char *how)
{
    g_autofree char *command = g_strconcat("pacing ", how, NULL);
    Session *session = probe_start(command);
    probe_run(session, 1);
    return session;
}

TEST(every_clock_moves_with_every_sleep)
{
    g_autoptr(Session) session = probe_start("clocks");
    ck_assert_int_eq(probe_await(session, "date")->integer, conditions_for_seed(DEFAULT_SEED).epoch_seconds);
    const char *clocks[] = {"ticks",     "counter", "monotonic", "raw",    "utc",
                            "timeofday", "time",    "clock",     "steady", "system"};
    for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++)
        ck_assert_msg(probe_int(session, clocks[i]) == 3000, "%s moved by %ld ms", clocks[i],
                      probe_int(session, clocks[i]));
}

TEST(a_frame_is_one_tick_however_the_game_waits_it_out)
{
    const struct {
        const char *how;
        int frames;
    } cases[] = {{"vsync", 120}, {"short-sleep", 120}, {"sleep", 50}, {"long-sleep", 10}, {"poll", 50},
                 {"spin", 50},   {"yield", 50},        {"pump", 50},  {"events", 50}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Session) session = start_pacing(cases[i].how);
        int64_t frames = -probe_int(session, "frame"), ticks = -session_tick(session);
        probe_run(session, 2);
        frames += probe_int(session, "frame");
        ticks += session_tick(session);
        ck_assert_msg(frames == cases[i].frames && ticks == frames, "%s: %ld frames, %ld ticks", cases[i].how,
                      frames, ticks);
    }
}

TEST(a_game_that_lives_on_without_frames_gets_idle_ticks)
{
    const char *cases[] = {"idle-sleep", "idle-poll", "idle-pump", "idle-events"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Session) session = start_pacing(cases[i]);
        int ticks = -session_tick(session);
        probe_run(session, 1);
        ticks += session_tick(session);
        ck_assert_msg(ticks >= 20 && ticks <= 63, "%s: %d ticks", cases[i], ticks);
    }
}

TEST(a_loop_that_only_reads_the_clock_is_a_hang)
{
    g_autoptr(Config) config = probe_config("game: {command: [./pacing, stuck-on-clock]}\nreplay: {hang: 1}");
    SessionOptions options = probe_options(config);
    g_autoptr(Session) session = probe_start_with(&options);
    ck_assert(!session_run(session, NS_PER_SECOND));
    ck_assert_int_eq(session_outcome(session)->ending, ENDING_HUNG);
}

TEST(timers_fire_on_time_and_may_wait_for_the_game)
{
    g_autoptr(Session) session = probe_start("timers");
    while (!probe_has(session, "repeats") || probe_int(session, "repeats") < 40)
        probe_run(session, 0);
    ck_assert_int_eq(probe_int(session, "woken_at"), 1000);
    ck_assert_int_eq(probe_int(session, "onces"), 1);
    ck_assert_int_eq(probe_int(session, "removed"), 0);
    ck_assert_str_eq(session_fact(session, "timers"), "yes");
}

static int64_t sound_length_ms(const char *how, uint32_t shortcuts)
{
    g_autofree char *yaml = g_strdup_printf("game: {command: [./sound, %s]}", how);
    g_autoptr(Config) config = probe_config(yaml);
    SessionOptions options = probe_options(config);
    options.shortcuts = shortcuts;
    g_autoptr(Session) session = probe_start_with(&options);
    return probe_await(session, "took")->integer;
}

TEST(a_sound_takes_its_length_whether_or_not_it_is_mixed)
{
    const char *cases[] = {"callback", "handshake", "queue", "chunk", "effect", "music", "fade"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int64_t mixed_ms = sound_length_ms(cases[i], 0);
        ck_assert_msg(mixed_ms >= 1000 && mixed_ms < 1060, "%s took %ld ms", cases[i], mixed_ms);
        ck_assert_int_eq(sound_length_ms(cases[i], SHORTCUT_SKIP_AUDIO), mixed_ms);
    }
}

TEST(a_timeout_on_a_child_process_takes_real_time)
{
    g_autoptr(Session) session = probe_start("outsider child");
    ck_assert(probe_await(session, "has_come")->integer);
}

TEST(a_timerfd_runs_in_game_time)
{
    g_autoptr(Session) session = probe_start("outsider timerfd");
    ck_assert(probe_await(session, "has_come")->integer);
    ck_assert_int_eq(probe_int(session, "took"), 40000);
}
