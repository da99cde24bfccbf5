/* What changed between two ticks, in the order in which a tester would care. */
#include "common/script/view.h"
#include "tools/studio/internal.h"

static const char *const topic_names[] = {"value", "text", "server", "widget", "world", "restless"};

/* A path that changes more often than this in a step, or just before it, moves by itself. */
enum { RESTLESS_CHANGES = 8, LOOK_BACK_TICKS = 60 };

typedef struct Change {
    const char *path;
    const Value *before, *after;
    int topic;
} Change;

static bool is_clock(const char *text)
{
    return strchr(text, ':') && !text[strspn(text, G_CSET_DIGITS ":.")];
}

int path_topic(const char *path, const Value *value)
{
    const char *own = path_without_client(path);
    if (g_str_has_prefix(own, PATH_TEXT))
        return is_clock(own + strlen(PATH_TEXT)) ? TOPIC_RESTLESS : TOPIC_TEXT;
    if (path_is_drawn(path) || value->kind == VALUE_PLACES || g_str_has_prefix(own, PATH_TILES))
        return -1;
    if (g_str_has_prefix(own, PATH_WIDGET))
        return TOPIC_WIDGET;
    if (g_str_has_prefix(own, PATH_ENTITY))
        return TOPIC_WORLD;
    return g_str_has_prefix(own, PATH_SERVER) ? TOPIC_SERVER : TOPIC_VALUE;
}

static int comings_and_goings(const Change *change)
{
    return (change->before->kind == VALUE_ABSENT) + 2 * (change->after->kind == VALUE_ABSENT);
}

static int compare_changes(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    return a->topic - b->topic ?: comings_and_goings(a) - comings_and_goings(b) ?: strcmp(a->path, b->path);
}

static void add_change(GArray *changes, const char *path, const GArray *history, int from_tick, int to_tick)
{
    Change change = {path, history_value(history, from_tick), history_value(history, to_tick)};
    bool only_moved = change.before->kind == VALUE_PLACES && change.after->kind == VALUE_PLACES;
    if (change.before == change.after || only_moved || value_equal(change.before, change.after))
        return;
    change.topic = path_topic(path, change.after->kind == VALUE_ABSENT ? change.before : change.after);
    guint count =
        history_count_until(history, to_tick) - history_count_until(history, from_tick - LOOK_BACK_TICKS);
    if (change.topic < 0)
        return;
    change.topic = count > RESTLESS_CHANGES && change.topic != TOPIC_WIDGET ? TOPIC_RESTLESS : change.topic;
    g_array_append_val(changes, change);
}

json_t *changes_describe(const Timeline *timeline, int from_tick, int to_tick, guint limit)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    GHashTableIter iterator;
    void *path, *history;
    for (g_hash_table_iter_init(&iterator, timeline->histories);
         g_hash_table_iter_next(&iterator, &path, &history);)
        add_change(changes, path, history, from_tick, to_tick);
    g_array_sort(changes, compare_changes);
    json_t *list = json_array();
    for (guint i = 0; i < MIN(changes->len, limit); i++) {
        const Change *change = &g_array_index(changes, Change, i);
        json_array_append_new(list, json_pack("{so so so ss}", "path", json_text(change->path), "before",
                                              json_take_text(value_format(change->before)), "after",
                                              json_take_text(value_format(change->after)), "topic",
                                              topic_names[change->topic]));
    }
    return list;
}

json_t *place_as_shares(const Timeline *timeline, int client, int tick, Place place)
{
    g_autofree char *path = g_strconcat(process_prefix(client), PATH_WINDOW "0", NULL);
    const Value *window = timeline_value(timeline, path, tick);
    if (window->kind != VALUE_PLACES || !window->count || window->places->w <= 0 || window->places->h <= 0 ||
        place.window != 0 || place.w <= 0)
        return json_null();
    double width = window->places->w, height = window->places->h;
    return json_pack("{sf sf sf sf}", "x", place.x / width, "y", place.y / height, "w", place.w / width, "h",
                     place.h / height);
}
