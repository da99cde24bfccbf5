/* Every example of docs/api.md, as it is written there, against a puppet that plays the game it is about. */
#include "common/script/api.h"
#include "tests/support/stage.h"
#include "tools/service/http.h"

#define BUTTON(label) "widget it " label " 0 0 20 20;"
#define CLICKED(label) BUTTON(label) "on it set clicked 1", "expect { clicked = 1 }"
#define DOWN_AT(x, y) "expect { ['saw.down.x'] = " #x ", ['saw.down.y'] = " #y " }"
#define SHOP BUTTON("Potion") "widget b Bread 30 0 20 20; set player.gold 90; on it add player.gold -50;"

static const struct {
    const char *orders;
    const char *after; /* lines that show what the example did */
    const char *before;
} games[CALL_COUNT] = {
    [CALL_TEST] = {"after 900 set late 1", "expect { late = 1 }"},
    [CALL_CASES] = {SHOP "on b add player.gold -5"},
    [CALL_KNOWN_BUG] = {"", "expect { typed = '' }"},
    [CALL_API_VERSION] = {"", "expect { typed = '' }"},
    [CALL_CLICK] = {BUTTON("Upgrade") "widget b Potion 30 0 20 20; on it set up 1",
                    "expect { up = 1, ['saw.button'] = 3, ['saw.shift'] = 1, ['saw.down.x'] = 40 }"},
    [CALL_DRAG] = {BUTTON("Potion") "widget slot.3 Empty 60 0 20 20",
                   "expect { ['saw.down.x'] = 10, ['saw.up.x'] = 70 }"},
    [CALL_HOVER] = {BUTTON("Sword") "on over:it set tip 1", "expect { tip = 1 }"},
    [CALL_TAP] = {BUTTON("Start"), "expect { ['saw.taps'] = 1 }"},
    [CALL_SCROLL] = {"widget shop.list Wares 0 0 50 50", "expect { ['saw.wheel'] = -7 }"},
    [CALL_TYPE_TEXT] = {"", "expect { typed = 'gg, well played\\n' }"},
    [CALL_SECRET] = {"", "expect { typed = '{secret:SHOP_PASSWORD}' }"},
    [CALL_PRESS] = {"on S set saved 1; on Down add row 1", "expect { saved = 1, row = 3 }"},
    [CALL_HOLD] = {"", "expect { ['saw.held'] = between(88, 96) }"},
    [CALL_PLAY] = {"on Space add jumps 1", "expect { jumps = 1 }"},
    [CALL_RESIZE] = {"", "expect { holds('wide', function() return state('window:0').w == 1024 end) }"},
    [CALL_CLOSE_WINDOW] = {""},
    [CALL_GM] = {"set me 7", "expect { ['player.gold'] = 500 }"},
    [CALL_GM_FUNCTION] = {"", "expect { kit = 1 }"},
    [CALL_LAG] = {"", "expect { typed = '' }"},
    [CALL_DISCONNECT] = {"after 60 text Trade cancelled"},
    [CALL_EXPECT] = {"after 1200 text Fireball Lv. 2; set player.gold 400"},
    [CALL_ALWAYS] = {"set player.hp 3; on A add player.hp -1", "press 'A'"},
    [CALL_WAY_OUT] =
        {BUTTON("Credits") "on it remove it; on it widget back Back 30 0 20 20; on back remove back",
         "expect { hides 'Back' }"},
    [CALL_ASK] = {BUTTON("Sword")},
    [CALL_GUARD] = {"set player.gold 1; set inventory.size 2; on A add player.gold 1",
                    "press 'A' expect { ['player.gold'] = 2 }"},
    [CALL_UNGUARD] = {"set player.gold 1; on A add player.gold 1", "press 'A' expect { typed = 'a' }",
                      "guard 'player'"},
    [CALL_SHOWS] = {BUTTON(
        "Potion") "widget b Potions 30 0 20 20; widget c Gold 60 0 20 20; set ui.c.label Gold: 50"},
    [CALL_HIDES] = {"text Loading; after 60 text Ready"},
    [CALL_LOOKS_LIKE] = {"paint ff0000 160 80"},
    [CALL_EXITS] = {BUTTON("Quit") "on it exit 0"},
    [CALL_NO_DEFECT] = {BUTTON("Sell")},
    [CALL_HOLDS] = {"set player.hp 1; set player.max_hp 9; after 60 set player.hp 9"},
    [CALL_NEAR] = {"set ui.shop.list.scroll 0.355"},
    [CALL_BETWEEN] = {"set dice 6"},
    [CALL_AT_LEAST] = {"set player.level 3"},
    [CALL_AT_MOST] = {"set player.hunger 4"},
    [CALL_ONE_OF] = {"set loot Rat tail"},
    [CALL_CHANGED_BY] = {"set player.gold 90; after 60 add player.gold -50"},
    [CALL_CHANGED] = {"set map.name Town; after 60 set map.name Cave"},
    [CALL_UNCHANGED] = {"set player.gold 90"},
    [CALL_INCREASED] = {"set player.xp 1; after 60 add player.xp 5"},
    [CALL_DECREASED] = {"set player.ammo 9; after 60 add player.ammo -1"},
    [CALL_PRESENT] = {"set me 7"},
    [CALL_ABSENT] = {"set inventory[3].item Bread; after 60 unset inventory[3].item"},
    [CALL_CONTAINING] = {CLICKED("Potions")},
    [CALL_MATCHING] = {"text You hit for 12"},
    [CALL_NTH] = {BUTTON("Buy") "widget b Buy 0 30 20 20", DOWN_AT(10, 40)},
    [CALL_NEAREST] = {"entity a Rat 0 0 20 20; entity b Rat 140 100 20 20", DOWN_AT(150, 110)},
    [CALL_WITHIN] = {"widget volume Volume 0 0 100 20", DOWN_AT(75, 10)},
    [CALL_BESIDE] = {BUTTON("Fullscreen"), DOWN_AT(130, 10)},
    [CALL_TILE] = {"tiles", DOWN_AT(70, 150)},
    [CALL_PICTURE] = {"paint ff0000 40 60", DOWN_AT(48, 68)},
    [CALL_AT] = {"", DOWN_AT(240, 160)},
    [CALL_SETUP] = {"set me 7", "expect { spawned = 5 }"},
    [CALL_TEARDOWN] = {BUTTON("Out") "set ui.it.label Log out", "expect { ['saw.presses'] = absent() }"},
    [CALL_CHECKPOINT] =
        {"on A add tries 1",
         "handler('again', { when = { tries = 1 }, restart = true }, function() gm 'add tries 1' end)\n"
         "press 'A' expect { tries = 3 }"},
    [CALL_HANDLER] = {BUTTON("Bread") "set player.hp 20; on it add player.hp 25",
                      "expect { ['player.hp'] = 45 }"},
    [CALL_ON_RETRY] = {"on Escape set tidy 1", "expect { tidy = 1 }"},
    [CALL_PLAYER] = {"after 60 text Ada: hello"},
    [CALL_REQUIRE] = {CLICKED("Potion")},
    [CALL_STATE] = {"set shop.potion.price 50; hit 3", "expect { ['shop.potion.price'] = price }"},
    [CALL_SNAPSHOT] = {BUTTON("Rest") "set player.hp 1; set player.max_hp 9; on it set player.hp 9"},
    [CALL_PRINT] = {"set player.gold 9", "expect { ['player.gold'] = 9 }"},
};

static bool say_yes(HttpRequest *request, void *user, GError **error)
{
    return http_reply_json(
        request, 200, json_pack("{s[{s{ss}}]}", "choices", "message", "content", "{\"answer\": \"yes\"}"));
}

static void start_model(void)
{
    static const HttpRoute routes[] = {{"POST", "/chat/completions", say_yes, 1 << 20}, {NULL}};
    static const HttpOptions options = {.token = "sesame", .routes = routes};
    g_setenv("no_proxy", "*", true);
    g_setenv("MODEL_KEY", options.token, true);
    stage_yaml = g_strdup_printf("model: { url: '%s', key_variable: MODEL_KEY }",
                                 http_server_url(http_server_start(&options, NULL)));
}

static void write_side_files(void)
{
    g_autoptr(Picture) red = picture_new(16, 16);
    for (int i = 0; i < red->width * red->height; i++)
        red->pixels[i] = 0xff0000;
    picture_save(red, stage_file("tests/t.files/door.png", ""), NULL);
    picture_save(red, stage_file("tests/t.files/gear.png", ""), NULL);
    stage_file("tests/t.files/first_level.play", "retake-play 1\n0 key down Space\n3 key up Space\n");
    stage_file("tests/t.files/give_kit.gm.lua", "set kit 1");
    stage_file("lib/shop.lua", "return { buy = click }");
}

TEST(every_example_passes)
{
    start_model();
    write_side_files();
    g_setenv("SHOP_PASSWORD", "hunter2", true);
    for (Call call = 0; call < CALL_COUNT; call++) {
        ck_assert_contains(api[call].example, api[call].name);
        ck_assert_msg(games[call].orders, "the example of %s has no game", api[call].name);
        g_autofree char *source =
            g_strjoin("\n", games[call].before ?: "", api[call].example, games[call].after, NULL);
        stage_options.attempt = call == CALL_ON_RETRY;
        for (int cases = call == CALL_CASES ? 2 : 1; cases-- > 0;) {
            stage_options.case_index = cases;
            const Replay *replay = stage_replay(source, games[call].orders);
            ck_assert_msg(replay->status == STATUS_PASSED, "%s: %s", api[call].name, replay->reason);
        }
    }
}
