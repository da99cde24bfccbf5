/* GM commands and functions. */
#include "common/script/gm_policy.h"
#include "player/detectors.h"
#include "player/gesture_kinds.h"
#include "player/trace.h"

/* A console may slide open before it takes text. */
#define CONSOLE_DELAY ((Delay){DWELL_TICKS, 250 * NS_PER_MS})

#define SECRET_PATTERN "\\{secret:([^{}]+)\\}"

typedef enum Route { ROUTE_NONE, ROUTE_SDK, ROUTE_CHEAT, ROUTE_CONSOLE } Route;

static const char *written_command(const Gesture *gesture)
{
    return term_string(gesture->action, "command");
}

/* The names of the secrets in the command, each after the text before it. */
static char **split_at_secrets(const Gesture *gesture)
{
    return g_regex_split_simple(SECRET_PATTERN, written_command(gesture), 0, 0);
}

static bool load_command(Gesture *gesture)
{
    g_auto(GStrv) parts = split_at_secrets(gesture);
    for (guint i = 1; i < g_strv_length(parts); i += 2)
        player_secret(gesture->player, parts[i], gesture->action->location);
    detectors_allow_typed(gesture->player->detectors, written_command(gesture));
    return !player_has_failed(gesture->player);
}

static bool load_function(Gesture *gesture)
{
    g_autofree char *path = player_side_file(gesture->player, gesture->action, ".gm.lua");
    g_autoptr(GError) error = NULL;
    gesture->source = path ? source_read(path, path, &error) : NULL;
    if (error)
        player_refuse(gesture->player, gesture->action->location, "%s", error->message);
    return gesture->source != NULL;
}

static bool keeps_to_the_rules(const Gesture *gesture, const char *text, bool is_code)
{
    g_autofree char *objection = NULL;
    GmRule rule = gm_rule(gesture->player->config, text, is_code, &objection);
    return rule == GM_ALLOWED || (rule == GM_SETUP_ONLY && gesture->action->in_setup) ||
           player_refuse(gesture->player, gesture->action->location, "%s", objection);
}

static bool gm_load(Gesture *gesture)
{
    bool is_code = gesture->action->call == CALL_GM_FUNCTION;
    if (!(is_code ? load_function(gesture) : load_command(gesture)))
        return false;
    return keeps_to_the_rules(gesture, gesture->source ?: written_command(gesture), is_code);
}

static Route find_route(const Gesture *gesture)
{
    const Config *config = gesture->player->config;
    if (g_strcmp0(session_fact(gesture->player->session, FACT_GM_HANDLER), "yes") == 0)
        return ROUTE_SDK;
    if (gesture->source)
        return ROUTE_NONE;
    for (char **cheat = config->cheats; *cheat; cheat++) {
        if (g_str_has_prefix(written_command(gesture), *cheat))
            return ROUTE_CHEAT;
    }
    return config->console_open || config->console_submit || config->console_prefix ? ROUTE_CONSOLE
                                                                                    : ROUTE_NONE;
}

/* NULL while a player that it is about has no id. */
static char *expand_command(const Gesture *gesture)
{
    View view = player_view(gesture->player, gesture->client);
    if (gesture->source)
        return g_strconcat("@", term_string(gesture->action, "name"), NULL);
    return view_expand(&view, written_command(gesture));
}

static char *gm_obstacle(Gesture *gesture)
{
    g_autofree char *command = expand_command(gesture);
    if (gesture->progress.awaits_answer)
        return g_strdup("the game never reported, with retake_gm_ran(), that it ran the command");
    if (!command)
        return g_strdup("the game published no id for the player, with retake_player()");
    if (find_route(gesture) != ROUTE_NONE)
        return NULL;
    return g_strconcat(
        "the game has no retake_on_gm() callback",
        gesture->source ? NULL : ", and " CONFIG_FILE " has no gm.console or gm.cheats for this", NULL);
}

static bool gm_prepare(Gesture *gesture)
{
    g_autofree char *obstacle = gm_obstacle(gesture);
    return obstacle == NULL;
}

static void type_into_console(Gesture *gesture, const char *command)
{
    const Config *config = gesture->player->config;
    g_autofree char *line = g_strconcat(config->console_prefix ?: "", command, NULL);
    if (config->console_open)
        keyboard_press_chord(gesture, config->console_open, AT_ONCE);
    keyboard_type(gesture, line, config->console_open ? CONSOLE_DELAY : AT_ONCE);
    keyboard_press_chord(gesture, config->console_submit ?: "Return", DWELL);
    if (config->console_close)
        keyboard_press_chord(gesture, config->console_close, DWELL);
}

static void type_command(Gesture *gesture, const char *command)
{
    g_auto(GStrv) parts = split_at_secrets(gesture);
    if (parts[1])
        trace_begin_secret(gesture->player->trace, gesture->client, parts[1]);
    if (find_route(gesture) == ROUTE_CHEAT)
        keyboard_type(gesture, command, AT_ONCE);
    else
        type_into_console(gesture, command);
}

static bool gm_perform(Gesture *gesture)
{
    g_autofree char *command = expand_command(gesture);
    gesture_allow(gesture, DWELL);
    if (find_route(gesture) == ROUTE_SDK) {
        session_gm(gesture->player->session, gesture->client, command, gesture->source);
        gesture->progress.awaits_answer = true;
    } else {
        type_command(gesture, command);
    }
    gesture->progress.stage = 1;
    return true;
}

const GestureKind gm_gesture = {gm_load, gm_prepare, gm_perform, gm_obstacle};

/* Whether only the game's report shows what the step made it run: a command typed by hand, or code given
 * as a command. A server that others share reports their commands too. */
static bool reveals_a_command(const Gesture *gesture, const GmRun *run)
{
    Call call = gesture->action->call;
    return run->accepted && !gesture->player->config->server_is_external &&
           (call == CALL_TYPE_TEXT || call == CALL_PRESS || (call == CALL_GM && run->is_code));
}

void gesture_on_gm(Gesture *gesture, const GmRun *run)
{
    if (reveals_a_command(gesture, run))
        keeps_to_the_rules(gesture, run->command, run->is_code);
    if (gesture->kind != &gm_gesture || gesture->progress.stage == 0)
        return;
    gesture->progress.awaits_answer = false;
    if (!run->accepted)
        player_fail(gesture->player, CAUSE_GM_REFUSED, gesture->action->location,
                    "the command was refused: %s",
                    run->reply && *run->reply ? run->reply : "no reason was given");
}
