#include "tests/support/unit.h"
#include "tests/support/watch.h"

typedef struct Host {
    const char *program;
    const char *version;
} Host;

static const Host hosts[] = {
    {"scripted-lua5.1-shared", "Lua 5.1"}, {"scripted-lua5.2-shared", "Lua 5.2"},
    {"scripted-lua5.3-shared", "Lua 5.3"}, {"scripted-lua5.4-shared", "Lua 5.4"},
    {"scripted-luajit-shared", "LuaJIT"},  {"scripted-lua5.4-static", "Lua 5.4"},
    {"scripted-luajit-static", "LuaJIT"},
};

#define FOR_EACH_HOST(host) for (const Host *host = hosts; host < hosts + G_N_ELEMENTS(hosts); host++)

static Session *start(const Host *host, const char *names, char *script, char *second_script)
{
    g_autofree char *state = g_strdup_printf("lua: [%s]", names);
    Session *session = watch_start(host->program, (char *[]){script, second_script, NULL}, state, NULL);
    probe_run(session, 0.1);
    return session;
}

TEST(every_lua_gives_the_same_values)
{
    FOR_EACH_HOST (host) {
        g_autoptr(Session) session = start(
            host, "player, score, game.level.name, 'game.doors[2]', missing.x",
            "score = -7; game = {level = {name = ('long '):rep(10), other = 1}, doors = {'a', 'b'}}\n"
            "player = {x = 1.5, alive = true, hurt = false, name = 'Ann', bag = {'rope', {gems = 2}}, none = "
            "{},\n"
            "          [40] = 'far', act = print, [true] = 1, file = io.stdout, __index = 1, gone = 1}\n"
            "player.me = player; player.world = _G; player.bag[2].owner = player; player.gone = nil\n"
            "collectgarbage()",
            NULL);
        ck_assert_pstr_eq(session_fact(session, FACT_LUA), host->version);
        watch_assert(
            session,
            "score = -7\nplayer.x = 1.5\nplayer.alive = true\nplayer.hurt = false\n"
            "player.name = \"Ann\"\nplayer.bag[1] = \"rope\"\nplayer.bag[2].gems = 2\n"
            "player.bag.size = 2\nplayer.none.size = 0\nplayer[40] = \"far\"\ngame.doors[2] = \"b\"\n"
            "game.level.name = \"long long long long long long long long long long \"\n");
        ck_assert_int_eq(watch_count(session, "player"), 9);
        ck_assert_int_eq(watch_count(session, "game"), 2);
    }
}

TEST(reading_runs_nothing_and_allocates_nothing_inside_a_coroutine)
{
    FOR_EACH_HOST (host) {
        g_autoptr(Session) session = start(
            host, "guarded, guarded.lazy, frames, absent",
            "local function trap() os.exit(9) end\n"
            "guarded = setmetatable({real = 1}, {__index = trap, __pairs = trap, __len = trap}); frames = 0\n"
            "frame = coroutine.wrap(function() while true do\n"
            "  collectgarbage('stop'); local before = collectgarbage('count'); present()\n"
            "  assert(frames < 2 or before == collectgarbage('count')); frames = frames + 1; "
            "coroutine.yield()\n"
            "end end)\n"
            "setmetatable(_G, {__index = trap})",
            NULL);
        probe_run(session, 0.3);
        ck_assert_int_gt(probe_int(session, "frames"), 5);
        watch_assert(session, "guarded.real = 1\nguarded.lazy = absent\n");
    }
}

TEST(a_list_is_followed_as_it_grows_and_shrinks)
{
    FOR_EACH_HOST (host) {
        g_autoptr(Session) session =
            start(host, "list, length",
                  "list = {}; length = 0; local step = 1\n"
                  "function frame() step = #list == 20 and -1 or #list == 0 and 1 or step\n"
                  "  if step > 0 then list[#list + 1] = 'x' else list[#list] = nil end; length = #list end",
                  NULL);
        for (int tick = 0; tick < 50; tick++) {
            probe_run(session, 0);
            ck_assert_int_eq(watch_count(session, "list["), probe_int(session, "length"));
            ck_assert_int_eq(probe_int(session, "list.size"), probe_int(session, "length"));
        }
    }
}

TEST(each_name_comes_from_the_state_that_has_it_and_a_closed_state_is_forgotten)
{
    FOR_EACH_HOST (host) {
        g_autoptr(Session) session = start(
            host, "first, once, second", "first = start; if start == 1 then once = 1 end", "second = start");
        watch_assert(session, "first = 1\nonce = 1\nsecond = 2\n");
        watch_press(session, 'r');
        probe_run(session, 0.2);
        watch_assert(session, "first = 3\nonce = absent\nsecond = 2\n");
    }
}

TEST(limits_leave_out_the_largest_tables_whatever_their_order)
{
    g_autoptr(Session) session =
        start(&hosts[3], "game",
              "game = {hero = {at = {x = 1}}, a = {b = {c = {d = 1, e = {f = 1}}}}, long = {}, wide = {}, "
              "map = {}}\n"
              "for i = 1, 5000 do game.long[i] = i; game.wide['k' .. i] = i end\n"
              "for y = 1, 200 do game.map[y] = {}; for x = 1, 200 do game.map[y][x] = 0 end end",
              NULL);
    watch_assert(session,
                 "game.hero.at.x = 1\ngame.a.b.c.d = 1\ngame.a.b.c.e.f = absent\ngame.map.size = 200\n");
    ck_assert_int_eq(watch_count(session, "game.long"), 1024);
    ck_assert_int_eq(watch_count(session, "game.wide"), 0);
    ck_assert_int_eq(watch_count(session, "game.map["), 0);
}

TEST(the_listing_has_only_the_games_own_globals)
{
    g_autoptr(Session) session = start(&hosts[4], "'*'", "score = 3; player = {x = 1, bag = {'deep'}}", NULL);
    watch_assert(session, "score = 3\nplayer.x = 1\nstart = 1\n");
    ck_assert_int_eq(watch_count(session, "") - watch_count(session, PATH_WINDOW), 3);
}

TEST(a_lua_that_is_loaded_late_with_dlopen_is_found)
{
    for (char **library = (char *[]){"liblua5.3.so.0", "libluajit-5.1.so.2", NULL}; *library; library++) {
        g_autoptr(Session) session =
            watch_start("scripted-dlopen", (char *[]){*library, "score = 4", NULL}, "lua: [score]", NULL);
        probe_run(session, 1);
        watch_assert(session, "score = 4\n");
    }
}
