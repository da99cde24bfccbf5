/* Clicks, taps and drags. */
#include "recorder/merge/merge.h"

#include <math.h>

enum {
    LONG_CLICK_MS = 600,   /* a slow release ends before this... */
    LONG_BUTTON_MS = 2000, /* ...or, on a button that does nothing meanwhile, before this */
    FINGER_SLIP_PIXELS = 16,
    WOBBLE_PIXELS = 30, /* a hand strays this far from any straight line */
};
#define MAX_BEND 0.3f   /* of a drag's length */
#define MAX_DETOUR 1.8f /* times a drag's length */

float pointer_distance(const Input *a, const Input *b)
{
    return hypotf(a->x - b->x, a->y - b->y);
}

static const Input *path_point(const Merge *merge, const RawGesture *gesture, guint number)
{
    return &merge_input(merge, gesture_member(gesture, number))->input;
}

static const Input *release_of(const Merge *merge, const RawGesture *gesture)
{
    return path_point(merge, gesture, gesture->members->len - 1);
}

static bool stays_put(const Merge *merge, const RawGesture *gesture)
{
    float slip = gesture->input.kind == INPUT_FINGER ? FINGER_SLIP_PIXELS : SLIP_PIXELS;
    return pointer_distance(&gesture->input, release_of(merge, gesture)) <= slip;
}

static bool is_far_from_straight(const Merge *merge, const RawGesture *gesture)
{
    const Input *start = &gesture->input, *end = release_of(merge, gesture);
    float length = pointer_distance(start, end), travelled = 0, bend = 0;
    for (guint i = 1; i < gesture->members->len; i++) {
        const Input *point = path_point(merge, gesture, i);
        travelled += pointer_distance(path_point(merge, gesture, i - 1), point);
        float area =
            (end->x - start->x) * (point->y - start->y) - (end->y - start->y) * (point->x - start->x);
        bend = fmaxf(bend, fabsf(area) / fmaxf(length, 1));
    }
    return bend > fmaxf(WOBBLE_PIXELS, MAX_BEND * length) || travelled > MAX_DETOUR * length + WOBBLE_PIXELS;
}

/* The topmost widget's id, or NULL. The caller frees it. */
static char *widget_at(const Merge *merge, int tick, const Input *point)
{
    g_autoptr(GArray) things = merge_things_at(merge, tick, point);
    const Thing *top = things->len ? &g_array_index(things, Thing, 0) : NULL;
    return top && top->kind == THING_WIDGET ? g_strdup(top->id) : NULL;
}

static bool joins_two_widgets(const Merge *merge, const RawGesture *gesture)
{
    g_autofree char *from = widget_at(merge, gesture->first_tick, &gesture->input);
    g_autofree char *to = widget_at(merge, gesture->first_tick, release_of(merge, gesture));
    return from && to && !g_str_equal(from, to);
}

bool pointer_is_freehand(const Merge *merge, const RawGesture *gesture)
{
    if (gesture->input.kind == INPUT_FINGER)
        return !stays_put(merge, gesture) || merge_duration_ms(merge, gesture) >= LONG_CLICK_MS;
    return gesture->input.kind == INPUT_BUTTON && is_far_from_straight(merge, gesture) &&
           !joins_two_widgets(merge, gesture);
}

/* Whether something changed while the button was down that did not in the same time before it. */
static bool holding_had_effect(const Merge *merge, const RawGesture *gesture)
{
    int earlier = merge_tick_after(merge, gesture->first_tick, -merge_duration_ms(merge, gesture));
    FOR_EACH_CHANGE (change, &merge->changes, merge_tick_after(merge, gesture->first_tick, HOLD_MS),
                     gesture->last_tick)
        if (history_count_until(change->history, MAX(earlier, 1)) ==
            history_count_until(change->history, gesture->first_tick))
            return true;
    return false;
}

static bool is_held(const Merge *merge, const RawGesture *gesture)
{
    int64_t duration_ms = merge_duration_ms(merge, gesture);
    if (duration_ms < LONG_CLICK_MS || duration_ms >= LONG_BUTTON_MS)
        return duration_ms >= LONG_BUTTON_MS;
    g_autoptr(GArray) things = merge_things_at(merge, gesture->first_tick, &gesture->input);
    return things->len == 0 || holding_had_effect(merge, gesture);
}

static ActionKind kind_of(const Merge *merge, const RawGesture *gesture)
{
    if (gesture->input.kind == INPUT_FINGER)
        return ACTION_TAP;
    if (!stays_put(merge, gesture))
        return ACTION_DRAG;
    return is_held(merge, gesture) ? ACTION_HOLD_CLICK : ACTION_CLICK;
}

/* SDL counts the clicks, but over a radius that can span two buttons. */
static bool is_next_click(const Merge *merge, int index)
{
    const RawGesture *previous = merge_gesture(merge, index - 1), *gesture = merge_unused(merge, index);
    return gesture && input_same_control(&previous->input, &gesture->input) && gesture->input.count > 1 &&
           pointer_distance(&previous->input, &gesture->input) <= SLIP_PIXELS &&
           kind_of(merge, gesture) == ACTION_CLICK;
}

void merge_button(Merge *merge, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    ActionKind kind = kind_of(merge, gesture);
    Range range = {index, index};
    while (kind == ACTION_CLICK && is_next_click(merge, range.last + 1))
        range.last++;
    Action *action = merge_add(merge, kind, range);
    action->button = kind == ACTION_TAP ? 0 : gesture->input.code;
    action->count = range.last - range.first + 1;
    action->keys = gesture_chord(gesture);
    if (kind == ACTION_DRAG) {
        action->to_x = release_of(merge, gesture)->x;
        action->to_y = release_of(merge, gesture)->y;
    }
}
