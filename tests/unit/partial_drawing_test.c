/* A run that draws only what is looked at, tick by tick beside one that draws everything. */
#include "tests/support/probe.h"
#include "tests/support/unit.h"

typedef struct Pair {
    Session *whole, *partial;
    const char *name;
} Pair;

static void pair_clear(Pair *pair)
{
    session_free(pair->whole);
    session_free(pair->partial);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static Pair pair_start(const char *command)
{
    g_autofree char *yaml = g_strdup_printf("game: {command: [%s]}", command);
    SessionOptions options = probe_options(probe_config(yaml));
    options.shortcuts = 0;
    Session *whole = probe_start_with(&options);
    options.shortcuts = SHORTCUT_SKIP_DRAWS;
    return (Pair){whole, probe_start_with(&options), command};
}

static void pair_send(Pair *pair, WireType type, const void *payload, size_t size)
{
    session_send(pair->whole, 0, type, payload, size);
    session_send(pair->partial, 0, type, payload, size);
}

static void assert_same_value(const char *path, const Value *value, void *user)
{
    const Pair *pair = user;
    if (!value_equal(value, state_get(session_state(pair->partial), path)))
        ck_abort_msg("%s: %s differs on tick %d", pair->name, path, session_tick(pair->whole));
}

static void pair_run(Pair *pair, int ticks, bool compares)
{
    for (int i = 0; i < ticks; i++) {
        ck_assert(session_run(pair->whole, 0) && session_run(pair->partial, 0));
        if (compares)
            state_foreach(session_state(pair->whole), assert_same_value, pair);
    }
}

static void assert_same_picture(Pair *pair, const WireRect *region)
{
    g_autoptr(Picture) whole = session_picture(pair->whole, 0, region);
    g_autoptr(Picture) partial = session_picture(pair->partial, 0, region);
    ck_assert_msg(whole && partial && picture_hash(whole) == picture_hash(partial),
                  "%s: the picture differs on tick %d", pair->name, session_tick(pair->whole));
}

/* By turns it looks at nothing, at two regions, and at every cell. */
static void compare_scribbles(int seed)
{
    g_autofree char *command = g_strdup_printf("./scribble, '%d'", seed);
    g_auto(Pair) pair = pair_start(command);
    g_autoptr(GRand) dice = g_rand_new_with_seed((guint32)seed);
    for (int round = 0; round < 10; round++) {
        pair_run(&pair, 7, true);
        assert_same_picture(&pair, NULL);
        for (int i = 0; i < 2; i++) {
            WireRect region = {g_rand_int_range(dice, 0, 70), g_rand_int_range(dice, 0, 110), 13, 9};
            pair_send(&pair, WIRE_WATCH_PICTURE, &region, sizeof region);
        }
        pair_run(&pair, 9, true);
        pair_send(&pair, WIRE_WATCH_PICTURE, &(WireRect){0}, sizeof(WireRect));
        pair_send(&pair, WIRE_WATCH_CELLS, &(uint32_t){true}, sizeof(uint32_t));
        pair_run(&pair, 9, true);
        ck_assert(probe_has(pair.partial, PATH_CELL "15,11"));
        pair_send(&pair, WIRE_WATCH_CELLS, &(uint32_t){false}, sizeof(uint32_t));
    }
}

/* SCRIBBLES=N tries more seeds. */
TEST(random_draws_give_the_same_pixels_when_only_parts_are_drawn)
{
    int count = (int)g_ascii_strtoll(g_getenv("SCRIBBLES") ?: "3", NULL, 10);
    for (int seed = 1; seed <= count; seed++)
        compare_scribbles(seed);
}

TEST(gl_draws_only_round_a_watched_region_and_keeps_the_games_scissor)
{
    g_auto(Pair) pair = pair_start("./opengl, turning");
    pair_run(&pair, 10, false);
    WireRect region = {70, 90, 70, 30};
    pair_send(&pair, WIRE_WATCH_PICTURE, &region, sizeof region);
    pair_run(&pair, 2, false);
    pair_run(&pair, 20, true);
    assert_same_picture(&pair, &region);
    ck_assert_ptr_null(session_picture(pair.partial, 0, NULL));
    pair_send(&pair, WIRE_DRAW, &(uint32_t){true}, sizeof(uint32_t));
    pair_run(&pair, 3, true);
    assert_same_picture(&pair, NULL);
}
