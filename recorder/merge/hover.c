/* Rests of the pointer that brought up a tooltip or a menu. */
#include "recorder/merge/merge.h"

enum {
    MIN_REST_MS = 150,
    APPROACH_MS = 300, /* a menu may open while the pointer is still slowing down */
    MAX_DELAY_MS = 1500,
    READ_MS = 1000, /* a tooltip that stood this long was looked at */
    NEAR_PIXELS = 200,
};

typedef struct Rest {
    guint input; /* the motion that began it */
    int first_tick, last_tick;
    bool left;      /* it ended with the pointer leaving, not with an action */
    int quiet_tick; /* from here on, changes are no answer to the previous action */
    int gap_end_tick;
    const Action *next; /* or NULL */
} Rest;

/* Where what CHANGE shows or hides is, or NULL. */
static const Place *place_of(const Merge *merge, const Change *change)
{
    const Value *places = change_shows(change) ? change->after : change->before;
    if (!change_text(change)) {
        int length = (int)(strlen(change->path) - strlen(".visible"));
        g_autofree char *path = g_strdup_printf("%s%.*s.rect", merge->prefix, length, change->path);
        places = timeline_value(merge->timeline, path, change->tick - !change_shows(change));
    }
    return places->kind == VALUE_PLACES && places->count ? places->places : NULL;
}

/* A highlighted caption, a clock or a counter takes the place of its former self. */
static bool replaces_a_text(const Merge *merge, const Change *change, Place place)
{
    FOR_EACH_CHANGE (other, &merge->changes, change->tick - 1, change->tick)
        if (change_text(change) && change_text(other) && change_hides(other) && place_of(merge, other) &&
            place_contains(*place_of(merge, other), place.window, place_centre_x(place),
                           place_centre_y(place)))
            return true;
    return false;
}

static bool is_near(Place place, const Input *point)
{
    Place around = {place.x - NEAR_PIXELS, place.y - NEAR_PIXELS, place.w + 2 * NEAR_PIXELS,
                    place.h + 2 * NEAR_PIXELS, place.window};
    return place_contains(around, point->device, point->x, point->y);
}

static bool is_aimed_at(const Action *action, Place place)
{
    bool points = action && (action->kind == ACTION_CLICK || action->kind == ACTION_HOLD_CLICK ||
                             action->kind == ACTION_DRAG || action->kind == ACTION_SCROLL);
    return points && place_contains(place, action->window, action->x, action->y);
}

/* Whether the pointer is on something that was there before CHANGE and stays: not so when a screen loads. */
static bool rests_on_a_thing(const Merge *merge, const Rest *rest, const Change *change)
{
    const Input *point = &merge_input(merge, rest->input)->input;
    g_autoptr(GArray) before = merge_things_at(merge, change->tick - 1, point);
    g_autoptr(GArray) after = merge_things_at(merge, rest->last_tick, point);
    for (guint i = 0; i < before->len; i++)
        for (guint j = 0; j < after->len; j++) {
            const Thing *was = &g_array_index(before, Thing, i), *is = &g_array_index(after, Thing, j);
            if (was->id ? g_strcmp0(was->id, is->id) == 0 : g_strcmp0(was->label, is->label) == 0)
                return true;
        }
    return false;
}

static bool was_brought_up(const Merge *merge, const Rest *rest, const Change *change)
{
    const Place *place = change_shows(change) ? place_of(merge, change) : NULL;
    if (!place || !value_is_on(change_value_at(change, rest->last_tick)) ||
        replaces_a_text(merge, change, *place))
        return false;
    bool was_read = merge_elapsed_ms(merge, change->tick, rest->last_tick) >= READ_MS;
    int gone_tick = MIN(merge_tick_after(merge, rest->last_tick, ANSWER_MS), rest->gap_end_tick);
    if (was_read && rest->left && !value_is_on(change_value_at(change, gone_tick)))
        return true;
    bool is_needed = rest->left && is_aimed_at(rest->next, *place) &&
                     value_is_on(change_value_at(change, rest->gap_end_tick));
    return (is_needed || (was_read && !rest->left)) &&
           is_near(*place, &merge_input(merge, rest->input)->input) && rests_on_a_thing(merge, rest, change);
}

/* Returns the tick of what the rest brought up, or 0. */
static int find_answer(const Merge *merge, const Rest *rest)
{
    int from = MAX(rest->quiet_tick, merge_tick_after(merge, rest->first_tick, -APPROACH_MS));
    int until = MIN(rest->last_tick, merge_tick_after(merge, rest->first_tick, MAX_DELAY_MS));
    FOR_EACH_CHANGE (change, &merge->changes, from, until)
        if (was_brought_up(merge, rest, change))
            return change->tick;
    return 0;
}

static void consider(Merge *merge, Rest *rest)
{
    if (merge_elapsed_ms(merge, rest->first_tick, rest->last_tick) < MIN_REST_MS)
        return;
    int answer_tick = find_answer(merge, rest);
    if (!answer_tick)
        return;
    TimedInput motion = *merge_input(merge, rest->input);
    motion.tick = MIN(motion.tick, answer_tick - 1);
    Action *action = merge_add_empty(merge, ACTION_HOVER, motion.tick, rest->input);
    action->window = motion.input.device;
    action->x = motion.input.x;
    action->y = motion.input.y;
    g_array_append_val(action->inputs, motion);
    rest->quiet_tick = rest->last_tick;
}

/* Looks at the motion from the input at *INDEX until the gap that REST describes ends. */
static void scan_gap(Merge *merge, guint *index, int start_tick, Rest rest)
{
    bool resting = false;
    for (; *index < merge->gestures.inputs->len && merge_input(merge, *index)->tick <= rest.gap_end_tick;
         ++*index) {
        const TimedInput *motion = merge_input(merge, *index);
        if (motion->input.kind != INPUT_MOTION || motion->tick <= start_tick ||
            (resting &&
             pointer_distance(&merge_input(merge, rest.input)->input, &motion->input) <= SLIP_PIXELS))
            continue;
        rest.last_tick = motion->tick;
        rest.left = true;
        if (resting)
            consider(merge, &rest);
        else
            rest.quiet_tick = MAX(rest.quiet_tick, motion->tick);
        resting = true;
        rest.input = *index;
        rest.first_tick = motion->tick;
    }
    rest.last_tick = rest.gap_end_tick;
    rest.left = false;
    if (resting)
        consider(merge, &rest);
}

void merge_hovers(Merge *merge)
{
    guint count = merge->actions->len, index = 0;
    int start_tick = 0;
    for (guint i = 0; i <= count; i++) {
        const Action *next = i < count ? g_array_index(merge->actions, PlacedAction, i).action : NULL;
        Rest gap = {.quiet_tick = merge_tick_after(merge, start_tick, APPROACH_MS), .next = next};
        gap.gap_end_tick = next ? next->first_tick : timeline_last_tick(merge->timeline);
        scan_gap(merge, &index, start_tick, gap);
        if (next)
            start_tick = MAX(start_tick, next->last_tick);
    }
}
