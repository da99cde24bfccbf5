#include "recorder/merge/merge.h"

int64_t merge_elapsed_ms(const Merge *merge, int from_tick, int to_tick)
{
    return (timeline_time_ns(merge->timeline, to_tick) - timeline_time_ns(merge->timeline, from_tick)) /
           NS_PER_MS;
}

int64_t merge_duration_ms(const Merge *merge, const RawGesture *gesture)
{
    return merge_elapsed_ms(merge, gesture->first_tick, gesture->last_tick);
}

int merge_tick_after(const Merge *merge, int tick, int64_t ms)
{
    return timeline_tick_at(merge->timeline, timeline_time_ns(merge->timeline, tick) + ms * NS_PER_MS);
}

int merge_last_begun(const Merge *merge, int tick)
{
    int low = 0, high = merge_count(merge);
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (merge_gesture(merge, middle)->first_tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

int merge_answered_tick(const Merge *merge, int index)
{
    int answered = merge_tick_after(merge, merge_gesture(merge, index)->last_tick, ANSWER_MS);
    const RawGesture *next = merge_gesture(merge, index + 1);
    return next ? MIN(answered, next->first_tick) : answered;
}

GArray *merge_things_at(const Merge *merge, int tick, const Input *point)
{
    g_autoptr(State) state = timeline_state(merge->timeline, tick);
    return things_at(state, merge->prefix, point->device, point->x, point->y);
}

Action *merge_add_empty(Merge *merge, ActionKind kind, int tick, guint position)
{
    Action *action = g_new(Action, 1);
    *action = (Action){kind, merge->client, .first_tick = tick, .last_tick = tick, .count = 1};
    action->inputs = g_array_new(FALSE, FALSE, sizeof(TimedInput));
    PlacedAction placed = {action, position};
    g_array_append_val(merge->actions, placed);
    return action;
}

static int compare_indexes(const void *a, const void *b)
{
    return (int)(*(const guint *)a - *(const guint *)b);
}

void indexes_sort_uniquely(GArray *indexes)
{
    g_array_sort(indexes, compare_indexes);
    guint *all = (guint *)indexes->data, count = 0;
    for (guint i = 0; i < indexes->len; i++)
        if (count == 0 || all[i] != all[count - 1])
            all[count++] = all[i];
    g_array_set_size(indexes, count);
}

GArray *merge_members(const Merge *merge, Range range)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(guint));
    for (int i = range.first; i <= range.last; i++) {
        const RawGesture *gesture = merge_unused(merge, i);
        if (!gesture)
            continue;
        g_array_append_vals(members, gesture->members->data, gesture->members->len);
        for (int j = 0; j < gesture->modifier_count; j++) {
            guint ends[] = {gesture_member(gesture->modifiers[j], 0),
                            gesture_last_member(gesture->modifiers[j])};
            g_array_append_vals(members, ends, G_N_ELEMENTS(ends));
        }
    }
    indexes_sort_uniquely(members);
    return members;
}

void merge_use(Merge *merge, Range range)
{
    for (int i = range.first; i <= range.last; i++)
        merge_gesture(merge, i)->used = true;
}

Action *merge_add(Merge *merge, ActionKind kind, Range range)
{
    const RawGesture *first = merge_gesture(merge, range.first);
    Action *action = merge_add_empty(merge, kind, first->first_tick, gesture_member(first, 0));
    action->window = first->input.kind == INPUT_PAD_BUTTON ? 0 : first->input.device;
    action->x = first->input.x;
    action->y = first->input.y;
    for (int i = range.first; i <= range.last; i++)
        if (merge_unused(merge, i))
            action->last_tick = MAX(action->last_tick, merge_gesture(merge, i)->last_tick);
    g_autoptr(GArray) members = merge_members(merge, range);
    for (guint i = 0; i < members->len; i++) {
        TimedInput timed = *merge_input(merge, g_array_index(members, guint, i));
        /* A modifier may be held through several actions. */
        timed.tick = CLAMP(timed.tick, action->first_tick, action->last_tick);
        g_array_append_val(action->inputs, timed);
    }
    merge_use(merge, range);
    return action;
}
