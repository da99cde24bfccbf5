#include "tools/workflows/walkthrough.h"

#include "common/script/target.h"

typedef struct Guide {
    Walkthrough *made;
    int acting;           /* the step whose input is under way, or 0 */
    GHashTable *pictures; /* a frame's hash -> its PNG */
    bool lacks_picture;
} Guide;

static Scene *scene_of(const Guide *guide, int step)
{
    return &g_array_index(guide->made->scenes, Scene, step - 1);
}

static void scene_clear(void *data)
{
    Scene *scene = data;
    for (int client = 0; client < MAX_CLIENTS; client++) {
        g_clear_pointer(&scene->before[client], g_bytes_unref);
        g_clear_pointer(&scene->after[client], g_bytes_unref);
    }
}

static void log_line_clear(void *line)
{
    g_free(((LogLine *)line)->text);
}

static bool is_pictured(const Walkthrough *made, int step)
{
    return step >= made->first_pictured && step < made->first_pictured + WALKTHROUGH_PICTURED_STEPS;
}

/* Keeps what SLOTS had for a client that has no frame, as after a crash. */
static void take_pictures(Guide *guide, Session *session, GBytes **slots)
{
    for (int client = 0; client < guide->made->players; client++) {
        g_autoptr(Picture) frame = session_picture(session, client, NULL);
        if (!frame)
            continue;
        int64_t hash = picture_hash(frame);
        if (!g_hash_table_contains(guide->pictures, &hash))
            g_hash_table_insert(guide->pictures, g_memdup2(&hash, sizeof hash), picture_encode(frame));
        g_clear_pointer(&slots[client], g_bytes_unref);
        slots[client] = g_bytes_ref(g_hash_table_lookup(guide->pictures, &hash));
    }
}

static void on_mark(Session *session, MarkKind kind, int step, void *user)
{
    Guide *guide = user;
    if (step < 1 || !is_pictured(guide->made, step) || kind == MARK_TAKEN)
        return;
    Scene *scene = scene_of(guide, step);
    take_pictures(guide, session, kind == MARK_STEP || kind == MARK_ACTING ? scene->before : scene->after);
    guide->lacks_picture |=
        kind != MARK_STEP && kind != MARK_ACTING && !scene->after[0] && !session_outcome(session)->ending;
}

static void note_mark(Guide *guide, MarkKind kind, int step, int tick)
{
    GArray *scenes = guide->made->scenes;
    if (kind == MARK_STEP && (guint)step > scenes->len) {
        Scene scene = {tick, tick, G_MAXINT, scenes->len ? scene_of(guide, (int)scenes->len)->client : 0};
        g_array_append_val(scenes, scene);
    }
    if (step < 1 || (guint)step > scenes->len || kind == MARK_NOTE)
        return;
    guide->acting = kind == MARK_ACTING ? step : 0;
    if (kind == MARK_ACTING)
        scene_of(guide, step)->acting_tick = tick;
    if (kind == MARK_SETTLED || kind == MARK_MISSED)
        scene_of(guide, step)->end_tick = tick;
}

/* The point is where a button first went down, else where the pointer was last. */
static void note_input(Guide *guide, int client, const Input *input)
{
    Scene *scene = scene_of(guide, guide->acting);
    bool presses = input->kind == INPUT_BUTTON || input->kind == INPUT_FINGER || input->kind == INPUT_WHEEL;
    scene->client = client;
    if (!presses && input->kind != INPUT_MOTION)
        return;
    scene->has_point = input->device == 0;
    scene->x = input->x;
    scene->y = input->y;
    if (presses)
        guide->acting = 0;
}

static void on_event(const Event *event, void *user)
{
    Guide *guide = user;
    Walkthrough *made = guide->made;
    timeline_add(event, made->timeline);
    int tick = timeline_last_tick(made->timeline);
    if (event->kind == EVENT_MARK)
        note_mark(guide, event->mark.kind, event->mark.step, tick);
    else if (event->kind == EVENT_INPUT && guide->acting)
        note_input(guide, event->process, &event->input);
    else if (event->kind == EVENT_LOG)
        g_array_append_vals(made->log, &(LogLine){tick, event->process, g_strdup(event->log)}, 1);
}

static void find_target(const Timeline *timeline, Scene *scene)
{
    g_autoptr(State) state = timeline_state(timeline, scene->acting_tick);
    g_autoptr(GArray) things = things_at(state, process_prefix(scene->client), 0, scene->x, scene->y);
    if (things->len)
        scene->target = g_array_index(things, Thing, 0).place;
}

static void finish_scenes(Walkthrough *made)
{
    for (guint i = 0; i < made->scenes->len; i++) {
        Scene *scene = &g_array_index(made->scenes, Scene, i);
        if (scene->end_tick == G_MAXINT)
            scene->end_tick =
                timeline_tick_at(made->timeline, g_array_index(made->replay->steps, StepRecord, i).end_ns);
        if (scene->has_point && is_pictured(made, (int)i + 1))
            find_target(made->timeline, scene);
    }
}

static Walkthrough *walkthrough_new(int players, int around)
{
    Walkthrough *made = g_new(Walkthrough, 1);
    *made = (Walkthrough){
        .timeline = timeline_new(),
        .scenes = g_array_new(FALSE, TRUE, sizeof(Scene)),
        .log = g_array_new(FALSE, FALSE, sizeof(LogLine)),
        .players = MAX(players, 1),
        .first_pictured = around <= WALKTHROUGH_PICTURED_STEPS ? 1 : around - WALKTHROUGH_PICTURED_STEPS / 2,
    };
    g_array_set_clear_func(made->scenes, scene_clear);
    g_array_set_clear_func(made->log, log_line_clear);
    return made;
}

Walkthrough *walkthrough_make(const Config *config, const Script *script, ReplayOptions options, int around,
                              GError **error)
{
    g_autoptr(Walkthrough) made = walkthrough_new(script->header.players, around);
    g_autoptr(GHashTable) pictures =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_bytes_unref);
    Guide guide = {made, .pictures = pictures};
    options.on_event = on_event;
    options.on_mark = on_mark;
    options.user = &guide;
    if (!(made->replay = replay_run(config, script, &options, error)))
        return NULL;
    /* Most games can be drawn on demand, which is much faster; the others must draw every frame. */
    if (guide.lacks_picture && !options.draw) {
        options.draw = true;
        return walkthrough_make(config, script, options, around, error);
    }
    finish_scenes(made);
    return g_steal_pointer(&made);
}

void walkthrough_free(Walkthrough *walkthrough)
{
    replay_free(walkthrough->replay);
    timeline_free(walkthrough->timeline);
    g_array_unref(walkthrough->scenes);
    g_array_unref(walkthrough->log);
    g_free(walkthrough);
}
