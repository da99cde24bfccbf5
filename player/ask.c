#include "player/ask.h"

#include "common/script/cover.h"
#include "player/drawing.h"
#include "player/model.h"
#include "player/report/evidence.h"
#include "player/trace.h"

enum { LONGEST_STATE = 24 << 10 };

typedef struct Censor {
    const Secrets *secrets;
    Picture *frame;
    bool must_withhold; /* a secret is drawn, nobody knows where */
} Censor;

static void black_out(const char *path, const Value *value, void *user)
{
    Censor *censor = user;
    Picture *frame = censor->frame;
    g_autofree char *hidden = secrets_hide(censor->secrets, path);
    for (uint32_t i = 0; i < value->count && !g_str_equal(hidden, path); i++) {
        Place area = place_intersection(value->places[i], (Place){0, 0, frame->width, frame->height});
        censor->must_withhold |= value->places[i].w == 0;
        for (int y = area.y; y < area.y + area.h; y++)
            memset(frame->pixels + (size_t)y * frame->width + area.x, 0, sizeof *frame->pixels * area.w);
    }
}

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
    Censor censor = {player->secrets, frame};
    if (frame)
        state_foreach_place(session_state(player->session), black_out, &censor);
    if (!frame || censor.must_withhold)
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
