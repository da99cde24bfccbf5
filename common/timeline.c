#include "common/timeline.h"

#include "common/journal.h"

static GArray *array_new(guint item_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void sample_clear(void *sample)
{
    value_clear(&((Sample *)sample)->value);
}

static void gm_clear(void *timed)
{
    g_free((char *)((TimedGm *)timed)->gm.command);
    g_free((char *)((TimedGm *)timed)->gm.reply);
}

static void mark_clear(void *mark)
{
    g_free(((TimedMark *)mark)->text);
}

Timeline *timeline_new(void)
{
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){
        .times_ns = g_array_set_size(array_new(sizeof(int64_t), NULL), 1),
        .histories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        .inputs = array_new(sizeof(TimedInput), NULL),
        .gms = array_new(sizeof(TimedGm), gm_clear),
        .marks = array_new(sizeof(TimedMark), mark_clear),
        .facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    g_array_unref(timeline->times_ns);
    g_hash_table_unref(timeline->histories);
    g_array_unref(timeline->inputs);
    g_array_unref(timeline->gms);
    g_array_unref(timeline->marks);
    g_hash_table_unref(timeline->facts);
    g_free(timeline);
}

/* Keeps one sample a tick, and only those that differ from the one before. */
static void add_change(Timeline *timeline, const char *path, const Value *value)
{
    GArray *history = g_hash_table_lookup(timeline->histories, path);
    if (!history) {
        history = array_new(sizeof(Sample), sample_clear);
        g_hash_table_insert(timeline->histories, g_strdup(path), history);
    }
    int tick = timeline_last_tick(timeline) + 1;
    if (history->len > 0 && g_array_index(history, Sample, history->len - 1).tick == tick)
        g_array_set_size(history, history->len - 1);
    const Value *before =
        history->len ? &g_array_index(history, Sample, history->len - 1).value : &value_absent;
    if (!value_equal(before, value))
        g_array_append_vals(history, &(Sample){tick, value_copy(value)}, 1);
}

/* Takes out the notes and checks that the tester withdrew with EVENT. */
static void withdraw_marks(Timeline *timeline, const Event *event)
{
    for (guint i = timeline->marks->len; i-- > 0;) {
        const TimedMark *mark = &g_array_index(timeline->marks, TimedMark, i);
        bool is_meant = event->mark.kind == MARK_UNDO
                            ? mark->tick > event->mark.step
                            : mark->tick == event->mark.step && !g_strcmp0(mark->text, event->mark.text);
        if (is_meant && (mark->kind == MARK_NOTE || mark->kind == MARK_CHECK))
            g_array_remove_index(timeline->marks, i);
    }
}

void timeline_add(const Event *event, void *user)
{
    Timeline *timeline = user;
    int tick = timeline_last_tick(timeline);
    switch (event->kind) {
    case EVENT_CHANGE:
        add_change(timeline, event->change.path, event->change.value);
        break;
    case EVENT_TICK:
        if (event_is_run_tick(event))
            g_array_append_val(timeline->times_ns, event->tick.now_ns);
        break;
    case EVENT_INPUT:
        g_array_append_vals(timeline->inputs, &(TimedInput){tick, event->process, event->input}, 1);
        break;
    case EVENT_GM: {
        TimedGm timed = {tick, event->process, event->gm};
        timed.gm.command = g_strdup(event->gm.command);
        timed.gm.reply = g_strdup(event->gm.reply);
        g_array_append_val(timeline->gms, timed);
        break;
    }
    case EVENT_FACT:
        g_hash_table_replace(timeline->facts, g_strdup(event->fact.key), g_strdup(event->fact.value));
        break;
    case EVENT_MARK:
        if (event->mark.kind == MARK_UNDO || event->mark.kind == MARK_RETRACT)
            withdraw_marks(timeline, event);
        g_array_append_vals(
            timeline->marks,
            &(TimedMark){tick, event->mark.kind, event->mark.step, g_strdup(event->mark.text)}, 1);
        break;
    default:
        break;
    }
}

Timeline *timeline_load(const char *journal_path, GError **error)
{
    g_autoptr(Timeline) timeline = timeline_new();
    return journal_read(journal_path, timeline_add, timeline, error) ? g_steal_pointer(&timeline) : NULL;
}

int timeline_last_tick(const Timeline *timeline)
{
    return (int)timeline->times_ns->len - 1;
}

int64_t timeline_time_ns(const Timeline *timeline, int tick)
{
    return g_array_index(timeline->times_ns, int64_t, CLAMP(tick, 0, timeline_last_tick(timeline)));
}

int timeline_tick_at(const Timeline *timeline, int64_t time_ns)
{
    int low = 0, high = timeline_last_tick(timeline);
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (timeline_time_ns(timeline, middle) < time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int timeline_kept_until(const Timeline *timeline, int from_tick, int to_tick)
{
    for (guint i = 0; i < timeline->marks->len; i++) {
        const TimedMark *mark = &g_array_index(timeline->marks, TimedMark, i);
        if (mark->kind == MARK_UNDO && mark->step > from_tick)
            to_tick = MIN(to_tick, mark->step);
    }
    return to_tick;
}

guint history_count_until(const GArray *history, int tick)
{
    guint low = 0, high = history ? history->len : 0;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(history, Sample, middle).tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Value *history_value(const GArray *history, int tick)
{
    guint count = history_count_until(history, tick);
    return count ? &g_array_index(history, Sample, count - 1).value : &value_absent;
}

const Value *timeline_value(const Timeline *timeline, const char *path, int tick)
{
    return history_value(g_hash_table_lookup(timeline->histories, path), tick);
}

State *timeline_state(const Timeline *timeline, int tick)
{
    State *state = state_new();
    GHashTableIter iterator;
    const char *path;
    const GArray *history;
    g_hash_table_iter_init(&iterator, timeline->histories);
    while (g_hash_table_iter_next(&iterator, (void **)&path, (void **)&history)) {
        const Value *value = history_value(history, tick);
        if (value->kind != VALUE_ABSENT)
            state_set(state, path, value);
    }
    return state;
}
