#include "recorder/merge/changes.h"

static int compare_changes(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    return a->tick != b->tick ? a->tick - b->tick : strcmp(a->path, b->path);
}

static void add_history(Changes *changes, const char *path, const GArray *history)
{
    Change change = {.path = path, .history = history, .after = &value_absent};
    for (guint i = 0; i < history->len; i++) {
        const Sample *sample = &g_array_index(history, Sample, i);
        change.tick = sample->tick;
        change.before = change.after;
        change.after = &sample->value;
        g_array_append_val(changes->all, change);
    }
    changes->shows_text |= change_text(&change) || change_is_widget(&change, ".text");
    changes->shows_world |= change_is_world(&change);
}

Changes changes_new(const Timeline *timeline, const char *prefix)
{
    Changes changes = {.all = g_array_sized_new(FALSE, FALSE, sizeof(Change), 1)};
    GHashTableIter histories;
    void *path, *history;
    g_hash_table_iter_init(&histories, timeline->histories);
    while (g_hash_table_iter_next(&histories, &path, &history))
        if (g_str_has_prefix(path, prefix))
            add_history(&changes, (const char *)path + strlen(prefix), history);
    g_array_sort(changes.all, compare_changes);
    return changes;
}

void changes_clear(Changes *changes)
{
    g_array_unref(changes->all);
}

static const Change *first_after(const Changes *changes, int tick)
{
    const Change *all = (const Change *)changes->all->data;
    guint low = 0, high = changes->all->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (all[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return all + low;
}

ChangeSpan changes_between(const Changes *changes, int after_tick, int until_tick)
{
    return (ChangeSpan){first_after(changes, after_tick), first_after(changes, MAX(after_tick, until_tick))};
}

const Value *change_value_at(const Change *change, int tick)
{
    return history_value(change->history, tick);
}

const char *change_text(const Change *change)
{
    return g_str_has_prefix(change->path, PATH_TEXT) ? change->path + strlen(PATH_TEXT) : NULL;
}

bool change_is_widget(const Change *change, const char *field)
{
    return g_str_has_prefix(change->path, PATH_WIDGET) && g_str_has_suffix(change->path, field);
}

bool change_is_world(const Change *change)
{
    static const char *const others[] = {PATH_TEXT, PATH_WIDGET, PATH_WINDOW, PATH_CELL, PATH_PICTURE};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (g_str_has_prefix(change->path, others[i]))
            return false;
    return true;
}

bool value_is_on(const Value *value)
{
    return value->kind == VALUE_BOOL ? value->integer != 0 : value->kind != VALUE_ABSENT;
}

static bool is_about_view(const Change *change)
{
    return change_text(change) || change_is_widget(change, ".visible");
}

bool change_shows(const Change *change)
{
    return !value_is_on(change->before) && value_is_on(change->after) && is_about_view(change);
}

bool change_hides(const Change *change)
{
    return value_is_on(change->before) && !value_is_on(change->after) && is_about_view(change);
}
