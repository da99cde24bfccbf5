#include "player/drawing.h"

/* After skipped draws, an OpenGL game needs a few frames to have a picture again. */
enum { FRAMES_TO_REDRAW = 3 };

struct Drawing {
    GArray *plan; /* WireRect by step, from the first */
    bool plan_is_whole;
    WireRect region; /* that the game draws */
};

Drawing *drawing_new(void)
{
    Drawing *drawing = g_new0(Drawing, 1);
    drawing->plan = g_array_new(false, false, sizeof(WireRect));
    return drawing;
}

void drawing_free(Drawing *drawing)
{
    g_array_unref(drawing->plan);
    g_free(drawing);
}

void drawing_plan_step(Drawing *drawing, WireRect region)
{
    g_array_append_val(drawing->plan, region);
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
    if (!player->options->draw)
        session_send(player->session, client, WIRE_DRAW, &(uint32_t){false}, sizeof(uint32_t));
    return picture;
}

WireRect drawing_join(WireRect a, WireRect b)
{
    if (a.w <= 0 || b.w <= 0)
        return a.w <= 0 ? b : a;
    int64_t left = MIN(a.x, b.x), right = MAX((int64_t)a.x + a.w, (int64_t)b.x + b.w);
    int64_t top = MIN(a.y, b.y), bottom = MAX((int64_t)a.y + a.h, (int64_t)b.y + b.h);
    if (right - left > INT32_MAX || bottom - top > INT32_MAX)
        return DRAWING_ALL;
    return (WireRect){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

static WireRect region_of_next(const Player *player, guint number)
{
    const Drawing *drawing = player->drawing;
    bool keeps_to_plan = player->replay->retries == 0 && player->options->attempt == 0;
    if (keeps_to_plan && number < drawing->plan->len)
        return g_array_index(drawing->plan, WireRect, number);
    bool may_look = !(keeps_to_plan && drawing->plan_is_whole) &&
                    (runtime_mentions(player->runtime, api[CALL_LOOKS_LIKE].name) ||
                     runtime_mentions(player->runtime, api[CALL_PICTURE].name));
    return may_look ? DRAWING_ALL : (WireRect){0};
}

static void draw_region(Player *player, WireRect region)
{
    if (memcmp(&region, &player->drawing->region, sizeof region) == 0 || player->options->draw)
        return;
    player->drawing->region = region;
    for (int client = 0; client < player->script->header.players; client++)
        session_send(player->session, client, WIRE_DRAW_REGION, &region, sizeof region);
}

void drawing_update(Player *player, int number, WireRect region)
{
    draw_region(player, drawing_join(region, region_of_next(player, (guint)number)));
}

void drawing_pause(Player *player)
{
    draw_region(player, (WireRect){0});
}
