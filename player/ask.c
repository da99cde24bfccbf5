#include "player/ask.h"

#include "player/blackout.h"
#include "player/drawing.h"
#include "player/model.h"
#include "player/report/evidence.h"
#include "player/trace.h"

enum { LONGEST_STATE = 24 << 10 };

static char *describe_state(const Player *player)
{
    g_autoptr(State) state = state_without_secrets(session_state(player->session), player->secrets);
    g_autoptr(json_t) json = evidence_state_json(state);
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS);
    return g_utf8_make_valid(text, (gssize)MIN(strlen(text), LONGEST_STATE));
}

bool ask_judge(Player *player, const Term *call)
{
    if (!player->config->model_url)
        return player_refuse(player, call->location,
                             "ask needs a language model: set model.url in " CONFIG_FILE);
    if (!player->session)
        return true;
    g_autoptr(Picture) frame = drawing_glance(player, call->client);
    if (!player_check_game(player, call->location))
        return false;
    if (!frame || !blackout_secrets(player->session, call->client, frame))
        return player_refuse(player, call->location, "the model was not asked: %s",
                             frame ? "the frame shows a secret" : "the game has drawn no frame");
    g_autofree char *question = secrets_hide(player->secrets, term_string(call, "question"));
    g_autofree char *state = describe_state(player);
    g_autoptr(GError) error = NULL;
    Opinion opinion;
    if (!model_ask(player->config, question, frame, state, &opinion, &error))
        return player_refuse(player, call->location, "no answer from the model: %s", error->message);
    g_autofree char *reason = opinion.reason;
    g_autofree char *verdict =
        g_strdup_printf(ASK_VERDICT "%s to \"%s\": %s", opinion.is_yes ? "yes" : "no", question, reason);
    trace_mark(player->trace, MARK_NOTE, (int)player->replay->steps->len, verdict);
    return opinion.is_yes || player_fail(player, CAUSE_DETECTED, call->location, "%s", verdict);
}
