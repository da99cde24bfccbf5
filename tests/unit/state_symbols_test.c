#include "common/error.h"
#include "common/files.h"
#include "common/symbols/symbols.h"
#include "common/symbols_plan.h"
#include "tests/support/unit.h"
#include "tests/support/watch.h"

static Session *start(const char *program, const char *symbols)
{
    g_autofree char *state = g_strdup_printf("symbols: [%s]", symbols);
    return watch_start(program, NULL, state, NULL);
}

static void assert_refused(const Session *session, const char *entry, const char *words)
{
    g_autoptr(GError) error = NULL;
    ck_assert_msg(!symbols_plan(session_pid(session, 0), (char *[]){(char *)entry, NULL}, &error), "%s",
                  entry);
    ck_assert(g_error_matches(error, RETAKE_ERROR, ERROR_USAGE));
    ck_assert_contains(error->message, words);
}

TEST(a_name_brings_its_whole_struct_wherever_the_program_is_loaded)
{
    for (const char **program = (const char *[]){"globals", "globals-fixed", NULL}; *program; program++) {
        g_autoptr(Session) session = start(*program, "hero");
        watch_assert(session,
                     "hero.gold = 50\nhero.speed = 1.5\nhero.alive = true\nhero.mood = \"MOOD_SAD\"\n"
                     "hero.tilt = -2\nhero.level = 300\nhero.name = \"Ann\"\nhero.title = \"the Bold\"\n"
                     "hero.grid[1][2] = 6\nhero.y = 8\nhero.body.health = 100\nhero.purse.coins = 9\n");
        watch_press(session, 'c');
        watch_assert(session, "hero.gold = 40\nhero.mood = \"MOOD_WILD\"\nhero.body.health = 1\n");
    }
}

TEST(addresses_are_never_values)
{
    g_autoptr(Session) session = start("globals", "hero");
    watch_assert(session, "hero.body = absent\nhero.handle = absent\nhero.cookie = absent\n");
    ck_assert_int_eq(watch_count(session, "hero.either"), 0);
    assert_refused(session, "hero.handle", "only addresses");
}

TEST(pointers_are_followed_so_far_and_never_back)
{
    g_autoptr(Session) session = start("globals", "hero");
    watch_assert(session, "hero.body.next.next.health = 2\nhero.body.next.next.next.health = absent\n"
                          "hero.body.enemy.health = 5\nhero.body.next.enemy.health = absent\n");
    ck_assert_int_eq(watch_count(session, "hero.body.owner"), 0);
}

TEST(a_null_or_wild_pointer_is_absent_until_it_is_mended)
{
    g_autoptr(Session) session = start("globals", "hero");
    for (const char *key = "nw"; *key; key++) {
        watch_press(session, *key);
        watch_assert(session, "hero.title = absent\nhero.alive = true\n");
        ck_assert_int_eq(watch_count(session, "hero.body"), 0);
        watch_press(session, 'c');
        watch_assert(session, "hero.body.health = 1\nhero.body.next.health = 2\n");
    }
}

TEST(memory_that_goes_away_under_an_unchanged_pointer_is_absent)
{
    g_autoptr(Session) session = start("globals", "hero");
    watch_press(session, 'm');
    watch_assert(session, "hero.body.health = 77\n");
    watch_press(session, 'u');
    watch_assert(session, "hero.body.health = absent\n");
}

TEST(the_games_own_fault_still_reaches_its_own_handler)
{
    g_autoptr(Session) session = start("globals", "hero");
    watch_press(session, 'w');
    session_inject(session, 0, &(WireInject){{INPUT_KEY, .down = true, .code = 27}});
    ck_assert(!session_run(session, session_now_ns(session) + NS_PER_SECOND));
    ck_assert_int_eq(session_outcome(session)->status, 42);
}

TEST(a_path_picks_out_one_part)
{
    g_autoptr(Session) session =
        start("globals", "'party[*].gold', hero.body.owner.gold, 'row[2..3].health', hero.x");
    watch_assert(session, "party[2].gold = 3\nhero.body.owner.gold = 50\nrow[3].health = 3\nhero.x = 7\n");
    ck_assert_int_eq(watch_count(session, "party"), 3);
    ck_assert_int_eq(watch_count(session, "hero"), 2);
    ck_assert_int_eq(watch_count(session, "row"), 2);
}

TEST(statics_are_told_apart_by_their_file)
{
    g_autoptr(Session) session = start("globals", "'globals.c:count', 'globals_purse.c:count', presses");
    watch_press(session, 'c');
    watch_assert(session, "globals.c:count = 1\nglobals_purse.c:count = 2\npresses = 1\n");
    assert_refused(session, "count", "globals_purse.c:count");
}

TEST(a_librarys_variable_is_read_where_the_program_uses_it)
{
    for (const char **program = (const char *[]){"globals", "globals-fixed", "globals-stripped", NULL};
         *program; program++) {
        g_autoptr(Session) session = start(*program, "library_settings, library_private");
        watch_press(session, 'c');
        watch_assert(session, "library_settings.volume = 6\nlibrary_private.volume = 11\n");
    }
}

TEST(one_name_cannot_bring_the_whole_heap)
{
    g_autoptr(Session) session = start("globals", "huge, pages");
    ck_assert_int_eq(watch_count(session, "huge"), 8192);
    ck_assert_int_eq(watch_count(session, "pages"), PLAN_MAX_VALUES / 8000 * 8000);
    ck_assert_pstr_eq(session_fact(session, FACT_SYMBOL_CUT), "pages");
    assert_refused(session, "huge[0..99999]", "at most 8192");
}

TEST(ignored_parts_are_left_out)
{
    g_autoptr(Session) session =
        watch_start("globals", NULL, "symbols: [hero], ignore: ['*.body', hero.x]", NULL);
    watch_assert(session, "hero.x = absent\nhero.y = 8\nhero.body.health = absent\n");
}

TEST(a_stripped_programs_exports_are_read_by_a_stated_type)
{
    g_autoptr(Session) session =
        start("globals-stripped",
              "score: int, ratio: double, motto: 'char[16]', greeting: string, steps: 'int16[3]'");
    watch_press(session, 'c');
    watch_assert(session,
                 "score = 11\nratio = 0.25\nmotto = \"onward\"\ngreeting = \"hello\"\nsteps[2] = -3\n");
    assert_refused(session, "score", "`score: int`");
    assert_refused(session, "score: double", "has 4 bytes");
    assert_refused(session, "steps: int16[4]", "has 6 bytes");
    assert_refused(session, "score: flaot", "did you mean \"float\"");
}

TEST(a_wrong_name_is_refused_with_a_suggestion)
{
    g_autoptr(GError) error = NULL;
    ck_assert(!watch_start("globals", NULL, "symbols: [hero, scroe]", &error));
    ck_assert_contains(error->message, "no variable \"scroe\"; did you mean \"score\"?");

    g_autoptr(Session) session = start("globals", "score");
    assert_refused(session, "hero.body.helth",
                   "\"hero.body\" has no member \"helth\"; did you mean \"health\"?");
    assert_refused(session, "party[3]", "only 3 elements");
    assert_refused(session, "party.gold", "needs an index");
    assert_refused(session, "party[-1]", "needs an index");
    assert_refused(session, "hero[0]", "not an array");
    assert_refused(session, "score.x", "single value");
    assert_refused(session, "two words", "expected a name");
}

static void shell(const char *folder, const char *script)
{
    int status;
    char *command[] = {"sh", "-ec", (char *)script, BUILD_DIR "/tests/programs/state", NULL};
    ck_assert(
        g_spawn_sync(folder, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
    ck_assert_int_eq(status, 0);
}

TEST(a_separate_debug_file_is_used_only_for_its_own_build)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *program = g_build_filename(folder, "game", NULL);
    shell(folder, "cp $0/libglobals.so .; objcopy --only-keep-debug $0/globals game.dbg;"
                  "objcopy --strip-all --add-gnu-debuglink=game.dbg $0/globals game");
    g_autoptr(Session) session = start(program, "hero");
    watch_assert(session, "hero.gold = 50\n");

    shell(folder, "objcopy --only-keep-debug $0/globals-fixed game.dbg");
    assert_refused(session, "score", "no debug information");
    folder_remove(folder);
}

TEST(a_new_build_at_the_same_path_is_resolved_anew)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *program = g_build_filename(folder, "game", NULL);
    const char *installs[] = {"cp $0/libglobals.so .; cp $0/globals game", ":", "cp $0/globals-fixed game"};
    for (size_t i = 0; i < G_N_ELEMENTS(installs); i++) {
        shell(folder, installs[i]);
        g_autoptr(Session) session = start(program, "hero");
        watch_assert(session, "hero.gold = 50\n");
    }
    folder_remove(folder);
}

TEST(classes_bring_their_bases_and_standard_containers)
{
    g_autoptr(Session) session = start("classes", "player, 'game::phase', 'Player::instances', board");
    watch_assert(session, "player.name = \"Ann\"\nplayer.id = 2\nplayer.x = 2.5\nplayer.slots[1] = 5\n"
                          "player.bag.size = 2\nplayer.bag[1].name = \"a shield with a rather long name\"\n"
                          "player.held.name = \"torch\"\nplayer.worn.price = 3\nplayer.shared.price = 2\n"
                          "player.quests.size = 2\nplayer.ticket = 6\ngame::phase = \"Menu\"\n"
                          "Player::instances = 1\nboard[1][1] = 3\n");
    watch_press(session, 'g');
    watch_assert(session, "player.name = \"Ann of the Northern Marches\"\nplayer.held.name = absent\n"
                          "player.bag.size = 40\nplayer.bag[39].price = 99\ngame::phase = \"Playing\"\n");
    watch_press(session, 's');
    watch_assert(session, "player.bag.size = 1\nplayer.bag[0].price = 30\n");
    ck_assert_int_eq(watch_count(session, "player.bag["), 2);
    watch_press(session, 'g');
    watch_assert(session, "player.bag[1].name = \"cup\"\n");
}

TEST(a_path_goes_through_containers_and_smart_pointers)
{
    g_autoptr(Session) session =
        start("classes", "'player.bag[1].price', player.bag.size, player.held.price, 'player.slots[0]', "
                         "'prize::item', 'game::banner': string");
    watch_assert(session, "player.bag[1].price = 20\nplayer.bag.size = 2\nplayer.held.price = 1\n"
                          "player.slots[0] = 4\ngame::banner = \"welcome\"\n");
    ck_assert_int_eq(watch_count(session, "player"), 4);
    watch_press(session, 'g');
    watch_assert(session, "prize::item.name = \"cup\"\n");
}
