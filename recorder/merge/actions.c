/* The order of the passes. */
#include "recorder/merge/merge.h"
#include "recorder/recorder.h"

/* Only the last of a row of resizes counts, and only if it changed something. */
static void merge_resize(Merge *merge, int index)
{
    Range range = {index, index};
    while (merge_unused(merge, range.last + 1) &&
           merge_gesture(merge, range.last + 1)->input.kind == INPUT_RESIZE)
        range.last++;
    const Input *size = &merge_gesture(merge, range.last)->input;
    g_autofree char *path = g_strdup_printf("%s" PATH_WINDOW "%d", merge->prefix, size->device);
    const Value *window = timeline_value(merge->timeline, path, merge_gesture(merge, index)->first_tick);
    if (window->kind == VALUE_PLACES && window->count && window->places->w == (int)size->x &&
        window->places->h == (int)size->y) {
        merge_use(merge, range);
        return;
    }
    Action *action = merge_add(merge, ACTION_RESIZE, range);
    action->x = size->x;
    action->y = size->y;
}

static void merge_remaining(Merge *merge, int index)
{
    switch (merge_gesture(merge, index)->input.kind) {
    case INPUT_KEY:
    case INPUT_PAD_BUTTON:
        merge_key(merge, index);
        break;
    case INPUT_BUTTON:
    case INPUT_FINGER:
        merge_button(merge, index);
        break;
    case INPUT_WHEEL:
        merge_scroll(merge, index);
        break;
    case INPUT_RESIZE:
        merge_resize(merge, index);
        break;
    case INPUT_CLOSE:
        merge_add(merge, ACTION_CLOSE, (Range){index, index});
        break;
    default:
        break;
    }
}

static int compare_placed(const void *left, const void *right)
{
    const PlacedAction *a = left, *b = right;
    return a->action->first_tick - b->action->first_tick ?: a->action->process - b->action->process ?: (int)(a->position - b->position);
}

static void run_passes(Merge *merge)
{
    typed_mark_seen(merge);
    merge_gm(merge);
    merge_sent_commands(merge);
    merge_console(merge);
    merge_cheats(merge);
    typed_mark_unseen(merge);
    merge_typing(merge);
    steering_find(merge);
    g_autoptr(GPtrArray) stretches = stretches_find(merge);
    for (int i = 0; i < merge_count(merge); i++)
        if (merge_unused(merge, i))
            merge_remaining(merge, i);
    for (guint i = 0; i < stretches->len; i++) {
        g_array_sort(merge->actions, compare_placed);
        merge_play(merge, stretches->pdata[i]);
    }
    g_array_sort(merge->actions, compare_placed);
    merge_hovers(merge);
    g_array_sort(merge->actions, compare_placed);
}

/* A quick typist lets go of one key after pressing the next. */
static void end_overlaps(GArray *actions)
{
    for (guint i = 1; i < actions->len; i++) {
        Action *before = g_array_index(actions, PlacedAction, i - 1).action;
        before->last_tick =
            MIN(before->last_tick, g_array_index(actions, PlacedAction, i).action->first_tick);
        for (guint j = 0; j < before->inputs->len; j++) {
            TimedInput *timed = &g_array_index(before->inputs, TimedInput, j);
            timed->tick = MIN(timed->tick, before->last_tick);
        }
    }
}

static void merge_client(const Config *config, const Timeline *recording, int client, GArray *all)
{
    const char *prefix = process_prefix(client);
    g_autoptr(GArray) actions = g_array_new(FALSE, FALSE, sizeof(PlacedAction));
    Merge merge = {
        config, recording, client, prefix, changes_new(recording, prefix), gestures_new(recording, client),
        actions};
    run_passes(&merge);
    end_overlaps(actions);
    g_array_append_vals(all, actions->data, actions->len);
    changes_clear(&merge.changes);
    gestures_clear(&merge.gestures);
}

GPtrArray *actions_merge(const Config *config, const Timeline *recording)
{
    int clients = 1;
    for (guint i = 0; i < recording->inputs->len; i++)
        clients = CLAMP(g_array_index(recording->inputs, TimedInput, i).process + 1, clients, MAX_CLIENTS);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(PlacedAction));
    for (int client = 0; client < clients; client++)
        merge_client(config, recording, client, all);
    g_array_sort(all, compare_placed);
    GPtrArray *actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    for (guint i = 0; i < all->len; i++)
        g_ptr_array_add(actions, g_array_index(all, PlacedAction, i).action);
    merge_drop_undone(recording, actions);
    return actions;
}
