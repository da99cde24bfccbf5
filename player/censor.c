#include "player/censor.h"
#include "common/script/cover.h"
#include "common/script/view.h"

#define RECT_SUFFIX ".rect"

typedef struct Censor {
    const State *state;
    const Secrets *secrets;
    const char *prefix;
    Picture *frame;
    bool is_blind; /* a secret is drawn, nobody knows where */
} Censor;

static bool has_secret(const Censor *censor, const char *text)
{
    g_autofree char *hidden = secrets_hide_parts(censor->secrets, text);
    return !g_str_equal(hidden, text);
}

static bool member_has_secret(const Censor *censor, const char *rect_path, const char *member)
{
    g_autofree char *path =
        g_strdup_printf("%.*s.%s", (int)(strlen(rect_path) - strlen(RECT_SUFFIX)), rect_path, member);
    const Value *value = state_get(censor->state, path);
    return value->kind == VALUE_STRING && has_secret(censor, value->string);
}

static bool shows_secret(const Censor *censor, const char *path)
{
    if (path_is_drawn(path))
        return has_secret(censor, strchr(path, ':') + 1);
    return g_str_has_suffix(path, RECT_SUFFIX) &&
           (member_has_secret(censor, path, "text") || member_has_secret(censor, path, "label"));
}

static void black_out(Picture *frame, Place place)
{
    Place area = place_intersection(place, (Place){0, 0, frame->width, frame->height});
    for (int y = area.y; y < area.y + area.h; y++)
        memset(frame->pixels + (size_t)y * frame->width + area.x, 0, sizeof *frame->pixels * area.w);
}

static void censor_path(const char *path, const Value *value, void *user)
{
    Censor *censor = user;
    bool is_clients =
        g_str_has_prefix(path, censor->prefix) && path + strlen(censor->prefix) == path_without_client(path);
    if (!is_clients || !shows_secret(censor, path))
        return;
    for (uint32_t i = 0; i < value->count; i++) {
        censor->is_blind |= path_is_drawn(path) && value->places[i].w == 0;
        black_out(censor->frame, value->places[i]);
    }
}

bool censor_frame(const Session *session, int client, Picture *frame)
{
    Censor censor = {session_state(session), session_secrets(session), process_prefix(client), frame};
    if (censor.secrets && g_hash_table_size(secrets_values(censor.secrets)) > 0)
        state_foreach_place(censor.state, censor_path, &censor);
    if (censor.is_blind)
        black_out(frame, (Place){0, 0, frame->width, frame->height});
    return !censor.is_blind;
}
