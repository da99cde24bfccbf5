#include "player/drawing.h"

/* After skipped draws, an OpenGL game needs a few frames to have a picture again. */
enum { FRAMES_TO_REDRAW = 3 };

struct Drawing {
    GArray *plan; /* bool by step, from the first */
    bool plan_is_whole;
    bool is_on;
};

Drawing *drawing_new(void)
{
    Drawing *drawing = g_new0(Drawing, 1);
    drawing->plan = g_array_new(false, false, sizeof(bool));
    return drawing;
}

void drawing_free(Drawing *drawing)
{
    g_array_unref(drawing->plan);
    g_free(drawing);
}

void drawing_plan_step(Drawing *drawing, bool needs_picture)
{
    g_array_append_val(drawing->plan, needs_picture);
}

void drawing_plan_is_whole(Drawing *drawing)
{
    drawing->plan_is_whole = true;
}

Picture *drawing_capture(Session *session, int client)
{
    Picture *picture = session_picture(session, client, NULL);
    if (picture)
        return picture;
    session_send(session, client, WIRE_DRAW, &(uint32_t){true}, sizeof(uint32_t));
    for (int frame = 0; frame < FRAMES_TO_REDRAW; frame++)
        session_run(session, session_now_ns(session));
    return session_picture(session, client, NULL);
}

Picture *drawing_glance(Player *player, int client)
{
    Picture *picture = drawing_capture(player->session, client);
    if (!player->drawing->is_on && !player->options->draw)
        session_send(player->session, client, WIRE_DRAW, &(uint32_t){false}, sizeof(uint32_t));
    return picture;
}

static bool next_may_need_picture(const Player *player, guint number)
{
    const Drawing *drawing = player->drawing;
    bool keeps_to_plan = player->replay->retries == 0 && player->options->attempt == 0;
    if (keeps_to_plan && number < drawing->plan->len)
        return g_array_index(drawing->plan, bool, number);
    if (keeps_to_plan && drawing->plan_is_whole)
        return false;
    return runtime_mentions(player->runtime, api[CALL_LOOKS_LIKE].name) ||
           runtime_mentions(player->runtime, api[CALL_PICTURE].name);
}

static void set_drawing(Player *player, uint32_t wanted)
{
    if (wanted == player->drawing->is_on || player->options->draw)
        return;
    player->drawing->is_on = wanted;
    for (int client = 0; client < player->script->header.players; client++)
        session_send(player->session, client, WIRE_DRAW, &wanted, sizeof wanted);
}

void drawing_update(Player *player, int number, bool needs_picture)
{
    set_drawing(player, needs_picture || next_may_need_picture(player, (guint)number));
}

void drawing_pause(Player *player)
{
    set_drawing(player, false);
}
