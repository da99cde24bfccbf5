#include "tests/support/probe.h"
#include "tests/support/unit.h"

/* The date stays the same, so that only the seed can make a difference. */
static Session *start(const Config *config, uint64_t seed, uint32_t skipped_rands)
{
    SessionOptions options = probe_options(config);
    options.conditions.seed = seed;
    options.conditions.skipped_rands = skipped_rands;
    return probe_start_with(&options);
}

TEST(every_source_follows_the_seed)
{
    g_autoptr(Config) config = probe_config("game: {command: [./entropy]}");
    g_autoptr(Session) first = start(config, 1, 0), again = start(config, 1, 0), other = start(config, 2, 0);
    const char *sources[] = {"getrandom",  "getentropy", "syscall",      "urandom",     "random",
                             "arc4random", "device",     "ticks_seeded", "date_seeded", "pid_seeded"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        ck_assert_msg(probe_int(first, sources[i]) == probe_int(again, sources[i]), "%s varies", sources[i]);
        ck_assert_msg(probe_int(first, sources[i]) != probe_int(other, sources[i]), "%s is fixed",
                      sources[i]);
    }
    ck_assert_int_eq(probe_int(first, "ticks_seeded"), probe_int(first, "ticks_seeded_again"));
}

TEST(a_seed_that_the_game_chose_stays_but_for_skipped_numbers)
{
    g_autoptr(Config) config = probe_config("game: {command: [./entropy]}");
    g_autoptr(Session) plain = start(config, 1, 0), skipping = start(config, 2, 1);
    srand(42);
    ck_assert_int_eq(probe_int(plain, "chosen_seed"), rand());
    ck_assert_int_eq(probe_int(plain, "chosen_seed_next"), probe_int(skipping, "chosen_seed"));
}

TEST(the_player_and_their_home_are_the_runs_own)
{
    g_autoptr(Session) session = probe_start("entropy");
    ck_assert_str_eq(probe_string(session, "user"), conditions_for_seed(DEFAULT_SEED).user);
    ck_assert_str_eq(probe_string(session, "home"), session_home(session));
}
