#include "player/blackout.h"
#include "common/script/cover.h"
#include "common/script/view.h"

#define RECT_SUFFIX ".rect"

typedef struct Blackout {
    const State *state;
    const Secrets *secrets;
    int client;
    Picture *frame;
    bool is_blind; /* a secret is drawn, nobody knows where */
} Blackout;

static bool has_secret(const Blackout *blackout, const char *text)
{
    g_autofree char *hidden = secrets_hide_parts(blackout->secrets, text);
    return !g_str_equal(hidden, text);
}

static bool member_has_secret(const Blackout *blackout, const char *rect_path, const char *member)
{
    g_autofree char *path =
        g_strdup_printf("%.*s.%s", (int)(strlen(rect_path) - strlen(RECT_SUFFIX)), rect_path, member);
    const Value *value = state_get(blackout->state, path);
    return value->kind == VALUE_STRING && has_secret(blackout, value->string);
}

static bool shows_secret(const Blackout *blackout, const char *path)
{
    if (path_is_drawn(path))
        return has_secret(blackout, strchr(path, ':') + 1);
    return g_str_has_suffix(path, RECT_SUFFIX) &&
           (member_has_secret(blackout, path, "text") || member_has_secret(blackout, path, "label"));
}

static void black_out(Picture *frame, Place place)
{
    Place area = place_intersection(place, (Place){0, 0, frame->width, frame->height});
    for (int y = area.y; y < area.y + area.h; y++)
        memset(frame->pixels + (size_t)y * frame->width + area.x, 0, sizeof *frame->pixels * area.w);
}

static void black_out_path(const char *path, const Value *value, void *user)
{
    Blackout *blackout = user;
    if (!path_is_of_client(path, blackout->client) || !shows_secret(blackout, path))
        return;
    for (uint32_t i = 0; i < value->count; i++) {
        blackout->is_blind |= path_is_drawn(path) && value->places[i].w == 0;
        black_out(blackout->frame, value->places[i]);
    }
}

bool blackout_secrets(const Session *session, int client, Picture *frame)
{
    Blackout blackout = {session_state(session), session_secrets(session), client, frame};
    if (blackout.secrets && g_hash_table_size(secrets_values(blackout.secrets)) > 0)
        state_foreach_place(blackout.state, black_out_path, &blackout);
    if (blackout.is_blind)
        black_out(frame, (Place){0, 0, frame->width, frame->height});
    return !blackout.is_blind;
}
