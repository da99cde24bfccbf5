#include "common/script/keys.h"
#include "player/gesture_kinds.h"
#include "player/step.h"
#include "player/trace.h"

/* The end of a long gesture: several times what skipped drawing needs to recover. */
enum { ENDING_TICKS = 12 };
#define ENDING_NS (400 * NS_PER_MS)
/* A failure on the way is seen only after the run. */
#define LONGEST_RUN_NS (3 * NS_PER_SECOND)

static Session *session_of(const Gesture *gesture)
{
    return gesture->player->session;
}

void gesture_allow(Gesture *gesture, Delay delay)
{
    Progress *progress = &gesture->progress;
    progress->due_tick = MAX(progress->due_tick, session_tick(session_of(gesture)) + delay.ticks);
    progress->due_ns = MAX(progress->due_ns, player_now_ns(gesture->player) + delay.ns);
}

static void inject(Gesture *gesture, const WireInject *input)
{
    session_inject(session_of(gesture), gesture->client, input);
    trace_input(gesture->player->trace, gesture->client, input);
    gesture_allow(gesture, (Delay){DWELL_TICKS});
    gesture->progress.due_tick += (int)input->delay_ticks;
    gesture->progress.due_ns += 2 * input->delay_ns; /* each delay is rounded up to a tick */
}

void gesture_send(Gesture *gesture, Input input, Delay delay)
{
    inject(gesture, &(WireInject){input, (uint32_t)delay.ticks, .delay_ns = delay.ns});
}

bool gesture_is_pending(const Gesture *gesture)
{
    return session_input_is_pending(session_of(gesture), gesture->client);
}

void gesture_note_press(Gesture *gesture)
{
    gesture->progress.pressed_tick = session_tick(session_of(gesture));
    gesture->progress.pressed_ns = player_now_ns(gesture->player);
    gesture->progress.press_is_taken = false;
}

bool gesture_has_dwelt(Gesture *gesture, int64_t ns)
{
    Progress *progress = &gesture->progress;
    if (!progress->press_is_taken && gesture_is_pending(gesture)) {
        gesture_note_press(gesture);
        return false;
    }
    progress->press_is_taken = true;
    gesture_allow(gesture, NEXT_TICK);
    return session_tick(session_of(gesture)) >= progress->pressed_tick + DWELL_TICKS &&
           player_now_ns(gesture->player) >= progress->pressed_ns + MAX(ns, DWELL_NS);
}

static bool play_load_file(Gesture *gesture)
{
    g_autofree char *path = player_side_file(gesture->player, gesture->action, PLAY_SUFFIX);
    g_autoptr(GError) error = NULL;
    gesture->play = path ? play_load(path, &error) : NULL;
    if (error)
        player_refuse(gesture->player, gesture->action->location, "%s", error->message);
    return gesture->play != NULL;
}

static bool play_await_anchor(Gesture *gesture)
{
    const Player *player = gesture->player;
    const Play *play = gesture->play;
    int anchor = step_number(player->step) - play->anchor_steps;
    int64_t anchor_tick = anchor >= 1 ? g_array_index(player->action_ticks, int, anchor) : 0;
    gesture_allow(gesture, NEXT_TICK);
    int64_t start_tick = play->anchor_steps ? anchor_tick + play->start_ticks : 0;
    bool is_due = session_tick(player->session) >= start_tick;
    gesture->progress.start_tick = is_due ? 0 : (int)MIN(start_tick, G_MAXINT);
    gesture->progress.wake_ns = is_due ? 0 : player_now_ns(player) + LONGEST_RUN_NS;
    return is_due;
}

static bool play_perform(Gesture *gesture)
{
    const GArray *inputs = gesture->play->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        const TimedInput *timed = &g_array_index(inputs, TimedInput, i);
        inject(gesture,
               &(WireInject){timed->input, (uint32_t)(timed->tick - (i ? timed[-1].tick : 0)), true});
        gesture->progress.last_tick = session_tick(session_of(gesture)) + timed->tick;
    }
    return true;
}

static bool resize_perform(Gesture *gesture)
{
    Input input = {INPUT_RESIZE, .x = (float)term_int(gesture->action, "width", 0),
                   .y = (float)term_int(gesture->action, "height", 0)};
    gesture_send(gesture, input, AT_ONCE);
    return true;
}

static bool close_perform(Gesture *gesture)
{
    gesture_send(gesture, (Input){INPUT_CLOSE}, AT_ONCE);
    return true;
}

static bool lag_perform(Gesture *gesture)
{
    int64_t lag_ns = seconds_to_ns(term_number(gesture->action, "seconds", 0));
    session_send(session_of(gesture), gesture->client, WIRE_LAG, &lag_ns, sizeof lag_ns);
    return true;
}

static bool disconnect_load(Gesture *gesture)
{
    return gesture->client > 0 || player_refuse(gesture->player, gesture->action->location,
                                                "the first player keeps the run's time and cannot be "
                                                "disconnected; choose another with player(2)");
}

static bool disconnect_perform(Gesture *gesture)
{
    session_drop(session_of(gesture), gesture->client);
    gesture->player->is_dropped[gesture->client] = true;
    return true;
}

static const GestureKind *const kinds[CALL_COUNT] = {
    [CALL_CLICK] = &click_gesture,
    [CALL_DRAG] = &drag_gesture,
    [CALL_HOVER] = &hover_gesture,
    [CALL_TAP] = &tap_gesture,
    [CALL_SCROLL] = &scroll_gesture,
    [CALL_TYPE_TEXT] = &type_gesture,
    [CALL_SECRET] = &secret_gesture,
    [CALL_PRESS] = &press_gesture,
    [CALL_HOLD] = &hold_gesture,
    [CALL_GM] = &gm_gesture,
    [CALL_GM_FUNCTION] = &gm_gesture,
    [CALL_PLAY] = &(const GestureKind){play_load_file, play_await_anchor, play_perform},
    [CALL_RESIZE] = &(const GestureKind){.perform = resize_perform},
    [CALL_CLOSE_WINDOW] = &(const GestureKind){.perform = close_perform},
    [CALL_LAG] = &(const GestureKind){.perform = lag_perform},
    [CALL_DISCONNECT] = &(const GestureKind){disconnect_load, .perform = disconnect_perform},
};

Gesture *gesture_new(Player *player, Term *action)
{
    if (player->is_dropped[action->client]) {
        player_refuse(player, action->location, "player %d has been disconnected", action->client + 1);
        return NULL;
    }
    Gesture *gesture = g_new(Gesture, 1);
    *gesture = (Gesture){player, term_ref(action), kinds[action->call], action->client};
    const char *chord = term_string(action, "chord") ?: term_string(action, "with");
    gesture->keys = chord ? keys_parse(chord, NULL) : NULL;
    if (gesture->kind->load && !gesture->kind->load(gesture))
        g_clear_pointer(&gesture, gesture_free);
    return gesture;
}

void gesture_free(Gesture *gesture)
{
    term_unref(gesture->action);
    g_clear_pointer(&gesture->keys, g_array_unref);
    g_clear_pointer(&gesture->play, play_free);
    g_free(gesture->needles[0]);
    g_free(gesture->needles[1]);
    g_free(gesture->source);
    g_free(gesture);
}

bool gesture_prepare(Gesture *gesture)
{
    return !gesture_is_pending(gesture) && (!gesture->kind->prepare || gesture->kind->prepare(gesture));
}

bool gesture_perform(Gesture *gesture)
{
    bool is_done = gesture->kind->perform(gesture);
    if (is_done)
        gesture_allow(gesture, NEXT_TICK);
    return is_done;
}

int64_t gesture_wake_ns(const Gesture *gesture)
{
    return gesture->progress.wake_ns;
}

int gesture_wake_tick(const Gesture *gesture)
{
    int tick = gesture->progress.start_tick ?: gesture->progress.last_tick - ENDING_TICKS;
    return tick > session_tick(session_of(gesture)) ? tick : 0;
}

int64_t gesture_midway_ns(const Gesture *gesture)
{
    const Progress *progress = &gesture->progress;
    int64_t now_ns = player_now_ns(gesture->player);
    if (progress->last_tick - ENDING_TICKS > session_tick(session_of(gesture)))
        return now_ns + LONGEST_RUN_NS;
    return progress->last_ns - ENDING_NS > now_ns ? progress->last_ns - ENDING_NS : 0;
}

bool gesture_is_taken(Gesture *gesture)
{
    if (gesture_is_pending(gesture) || gesture->progress.awaits_answer)
        return false;
    trace_end_secret(gesture->player->trace, session_state(session_of(gesture)));
    return true;
}

bool gesture_is_on_schedule(const Gesture *gesture)
{
    return session_tick(session_of(gesture)) < gesture->progress.due_tick ||
           player_now_ns(gesture->player) < gesture->progress.due_ns;
}

void gesture_give_up(Gesture *gesture, int64_t waited_ns)
{
    bool is_pending = gesture_is_pending(gesture);
    g_autofree char *obstacle =
        !is_pending && gesture->kind->obstacle ? gesture->kind->obstacle(gesture) : NULL;
    if (player_check_lua(gesture->player))
        player_fail(gesture->player, CAUSE_TARGET, gesture->action->location,
                    "%s\n  It was awaited for %g s of game time.",
                    obstacle ?: "the game did not take the input", ns_to_seconds(waited_ns));
}

void gesture_reset(Gesture *gesture)
{
    if (gesture->progress.button_is_down)
        pointer_release(gesture);
    gesture->progress = (Progress){0};
}
