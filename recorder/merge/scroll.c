/* Turns of the wheel. */
#include "recorder/merge/merge.h"

#include <math.h>

enum { SAME_PLACE_PIXELS = 24 };
#define TINY 1e-4

typedef struct Scroll {
    Range range;
    double amount, sideways;
    const GArray *positions; /* the history of the list under the pointer, or NULL */
    Place list;
} Scroll;

/* Finds the smallest widget under the pointer that has a position. */
static void find_list(const Merge *merge, const RawGesture *wheel, Scroll *scroll)
{
    g_autoptr(GArray) things = merge_things_at(merge, wheel->first_tick, &wheel->input);
    for (guint i = 0; i < things->len && !scroll->positions; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        if (thing->kind != THING_WIDGET)
            continue;
        g_autofree char *path = g_strconcat(merge->prefix, PATH_WIDGET, thing->id, ".scroll", NULL);
        scroll->positions = g_hash_table_lookup(merge->timeline->histories, path);
        scroll->list = thing->place;
    }
}

/* From 0 at the top to 1 at the bottom, or NaN. */
static double position_at(const Scroll *scroll, int tick)
{
    const Value *value = history_value(scroll->positions, tick);
    return value_is_number(value) ? value_number(value) : NAN;
}

static bool is_whole(double number)
{
    return fabs(number - round(number)) < TINY;
}

/* Turning back cancels out only if the list went all the way that it was told to. */
static bool can_turn_back(const Scroll *scroll, const RawGesture *previous, const RawGesture *wheel)
{
    if (!scroll->positions || wheel->first_tick == previous->first_tick || !is_whole(scroll->amount))
        return false;
    double position = position_at(scroll, wheel->first_tick);
    bool has_stopped = wheel->first_tick - 1 > previous->first_tick &&
                       position == position_at(scroll, wheel->first_tick - 1);
    return has_stopped && position > TINY && position < 1 - TINY;
}

static bool is_over_same_place(const Scroll *scroll, const Input *first, const Input *wheel)
{
    if (scroll->positions)
        return place_contains(scroll->list, wheel->device, wheel->x, wheel->y);
    return first->device == wheel->device && pointer_distance(first, wheel) <= SAME_PLACE_PIXELS;
}

static bool continues(const Merge *merge, const Scroll *scroll, double direction)
{
    const RawGesture *first = merge_gesture(merge, scroll->range.first);
    const RawGesture *wheel = merge_unused(merge, scroll->range.last + 1);
    if (!wheel || wheel->input.kind != INPUT_WHEEL ||
        !is_over_same_place(scroll, &first->input, &wheel->input))
        return false;
    g_autofree char *first_keys = gesture_chord(first), *keys = gesture_chord(wheel);
    if (g_strcmp0(first_keys, keys) != 0 || scroll->sideways * wheel->input.dx < 0)
        return false;
    return direction * wheel->input.dy >= 0 ||
           can_turn_back(scroll, merge_gesture(merge, scroll->range.last), wheel);
}

/* A replayed wheel is never flagged as flipped, so a game that obeyed the flag needs the other sign. */
static bool obeyed_flipping(const Merge *merge, const Scroll *scroll)
{
    const RawGesture *first = merge_gesture(merge, scroll->range.first);
    if (!first->input.code || !scroll->positions)
        return false;
    double moved = position_at(scroll, merge_answered_tick(merge, scroll->range.last)) -
                   position_at(scroll, first->first_tick);
    return moved * scroll->amount > 0;
}

void merge_scroll(Merge *merge, int index)
{
    const RawGesture *first = merge_gesture(merge, index);
    Scroll scroll = {{index, index}, first->input.dy, first->input.dx};
    find_list(merge, first, &scroll);
    for (double direction = first->input.dy; continues(merge, &scroll, direction);) {
        const Input *wheel = &merge_gesture(merge, ++scroll.range.last)->input;
        scroll.amount += wheel->dy;
        scroll.sideways += wheel->dx;
        direction = wheel->dy != 0 ? wheel->dy : direction;
    }
    if (fabs(scroll.amount) < TINY && fabs(scroll.sideways) < TINY) {
        merge_use(merge, scroll.range);
        return;
    }
    double sign = obeyed_flipping(merge, &scroll) ? -1 : 1;
    Action *action = merge_add(merge, ACTION_SCROLL, scroll.range);
    action->amount = round(sign * scroll.amount / TINY) / round(1 / TINY);
    action->sideways = round(sign * scroll.sideways / TINY) / round(1 / TINY);
    action->keys = gesture_chord(first);
}
