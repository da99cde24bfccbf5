#include "common/config_keys.h"
#include "common/wire.h"

#define AT(field) offsetof(Config, field)

/* clang-format off */
const ConfigKey config_keys[] = {
    {"game.command", KEY_COMMAND, AT(game.command), NULL, "The game and its arguments. `{port}` is a free port."},
    {"game.env", KEY_ENV, AT(game.env), NULL, "Environment variables for the game."},
    {"game.cwd", KEY_PATH, AT(game.cwd), ".", "The folder that the game starts in."},
    {"game.home", KEY_PATH, AT(game.home), NULL, "A folder of saves and settings; each run gets a copy as its HOME."},
    {"game.screen", KEY_SIZE, AT(screen_width), "1280x720", "The size of the display that the game sees."},
    {"server.command", KEY_COMMAND, AT(server.command), NULL, "The game's server, started first. `{port}` is the same port."},
    {"server.env", KEY_ENV, AT(server.env), NULL, "Environment variables for the server."},
    {"server.cwd", KEY_PATH, AT(server.cwd), ".", "The folder that the server starts in."},
    {"server.home", KEY_PATH, AT(server.home), NULL, "A folder of files that the server's HOME starts with."},
    {"server.ready", KEY_TEXT, AT(server.ready), NULL, "Part of the line that the server logs once clients can connect."},
    {"secrets", KEY_LIST, AT(secrets), NULL, "Environment variables whose values are never stored or shown."},
    {"state.symbols", KEY_LABELLED, AT(symbols), NULL, "C or C++ globals to read: `name`, or `name: type`."},
    {"state.lua", KEY_LIST, AT(lua_globals), NULL, "Globals of the game's own Lua to read."},
    {"state.ignore", KEY_LIST, AT(ignore), NULL, "Patterns of paths that are never recorded or checked."},
    {"gm.console.open", KEY_TEXT, AT(console_open), NULL, "The key that opens the game's console."},
    {"gm.console.submit", KEY_TEXT, AT(console_submit), NULL, "The key that runs the typed command."},
    {"gm.console.close", KEY_TEXT, AT(console_close), NULL, "The key that closes the console, if it stays open."},
    {"gm.console.prefix", KEY_TEXT, AT(console_prefix), NULL, "Typed before each command, such as `/`."},
    {"gm.cheats", KEY_LIST, AT(cheats), NULL, "Words that work when typed during play."},
    {"gm.setup_only", KEY_LIST, AT(setup_only), NULL, "Commands that may only prepare a test."},
    {"gm.forbidden", KEY_MAP, AT(forbidden), NULL, "Commands that no test may use, each with what to do instead."},
    {"replay.settle", KEY_SECONDS, AT(settle_seconds), "0.5", "Game-seconds for which a step's checks must go on holding."},
    {"replay.timeout", KEY_LIMIT, AT(timeout_seconds), "10", "Game-seconds after which a step fails."},
    {"replay.hang", KEY_LIMIT, AT(hang_seconds), "10", "Wall-seconds without a finished tick after which the game has hung."},
    {"replay.skip_draws", KEY_FLAG, AT(shortcuts), "true", "Draw only the frames that a check looks at.", SHORTCUT_SKIP_DRAWS},
    {"replay.skip_audio", KEY_FLAG, AT(shortcuts), "false", "Let sounds take their time without mixing them.", SHORTCUT_SKIP_AUDIO},
    {"replay.skip_blits", KEY_FLAG, AT(shortcuts), "false", "Skip surface blits and texture uploads along with draws.", SHORTCUT_SKIP_BLITS},
    {"detect.nan", KEY_BOOL, AT(fail_on_nan), "true", "Fail a test when a value of the state becomes NaN."},
    {"detect.placeholders", KEY_LIST, AT(placeholders), "[nil, (null), '%s', '%d']", "Words that no text may show."},
    {"sets", KEY_LIST_MAP, AT(sets), NULL, "Named sets of tests for `retake run --set`: names, folders, globs and `tag: NAME`."},
    {"build.fetch", KEY_COMMAND, AT(fetch), NULL, "Puts the build `{build}` into the folder `{dir}`, for `retake run --build`."},
    {"report.video_budget", KEY_SECONDS, AT(video_budget_seconds), "60", "Wall-seconds that a run may spend on videos beyond the first of each cause."},
    {NULL},
};
/* clang-format on */
