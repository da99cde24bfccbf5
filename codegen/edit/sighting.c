#include "codegen/edit/sighting.h"

#include "common/script/target.h"
#include "common/script/view.h"

#include <math.h>

Sighting sighting_of(const Timeline *timeline, int step, int client, double settle_seconds)
{
    Sighting sighting = {timeline, step,
                         client,   (int64_t)(settle_seconds * NS_PER_SECOND),
                         "",       .end = timeline_last_tick(timeline)};
    for (guint i = 0; i < timeline->marks->len; i++) {
        const TimedMark *mark = &g_array_index(timeline->marks, TimedMark, i);
        if (mark->step != step)
            continue;
        if (mark->kind == MARK_STEP)
            sighting.action = g_intern_string(mark->text);
        if (mark->kind == MARK_STEP || mark->kind == MARK_ACTING)
            sighting.acting = sighting.taken = mark->tick;
        if (mark->kind == MARK_TAKEN)
            sighting.taken = mark->tick;
        if (mark->kind == MARK_MISSED)
            sighting.end = mark->tick;
    }
    return sighting;
}

static int64_t span_ns(const Sighting *sighting, int from, int to)
{
    return timeline_time_ns(sighting->timeline, MIN(to, sighting->end)) -
           timeline_time_ns(sighting->timeline, MAX(from, sighting->taken));
}

/* For how long in the step HISTORY kept its sample INDEX. */
static int64_t held_ns(const Sighting *sighting, const GArray *history, guint index)
{
    const Sample *sample = &g_array_index(history, Sample, index);
    return span_ns(sighting, sample->tick, index + 1 < history->len ? sample[1].tick : sighting->end);
}

const Value *sighting_value(const Sighting *sighting, const char *path)
{
    const GArray *history = g_hash_table_lookup(sighting->timeline->histories, path);
    const Value *before = history_value(history, sighting->acting), *first = NULL;
    for (guint i = history_count_until(history, sighting->acting);
         i < history_count_until(history, sighting->end); i++) {
        const Value *value = &g_array_index(history, Sample, i).value;
        int64_t held = held_ns(sighting, history, i);
        if (held < sighting->settle_ns || value->kind == VALUE_ABSENT || value_equal(value, before))
            continue;
        if (2 * held > span_ns(sighting, 0, sighting->end))
            return value;
        first = first ?: value;
    }
    return first ?: history_value(history, sighting->end);
}

GPtrArray *sighting_values(const Sighting *sighting, const char *path)
{
    const GArray *history = g_hash_table_lookup(sighting->timeline->histories, path);
    GPtrArray *values = g_ptr_array_new();
    for (guint i = MAX(history_count_until(history, sighting->taken), 1) - 1;
         i < history_count_until(history, sighting->end); i++)
        if (held_ns(sighting, history, i) >= sighting->settle_ns)
            g_ptr_array_add(values, &g_array_index(history, Sample, i).value);
    return values;
}

bool sighting_is_inert(const Sighting *sighting)
{
    GHashTableIter iterator;
    void *path, *history;
    g_hash_table_iter_init(&iterator, sighting->timeline->histories);
    while (g_hash_table_iter_next(&iterator, &path, &history)) {
        /* A picture's hash arrives when the step begins to watch it. */
        bool is_watched = g_str_has_prefix(path_without_client(path), PATH_PICTURE);
        if (is_watched ? !value_equal(history_value(history, sighting->acting),
                                      history_value(history, sighting->end - 1))
                       : history_count_until(history, sighting->acting) !=
                             history_count_until(history, sighting->end))
            return false;
    }
    return *sighting->action;
}

static bool is_shown(const GArray *history, int tick)
{
    return history_value(history, tick)->kind != VALUE_ABSENT;
}

static bool is_shown_long_enough(const Sighting *sighting, const GArray *history)
{
    int64_t shown_ns = 0;
    for (guint i = MAX(history_count_until(history, sighting->taken), 1) - 1;
         i < history_count_until(history, sighting->end); i++) {
        bool is_there = g_array_index(history, Sample, i).value.kind != VALUE_ABSENT;
        shown_ns = is_there ? shown_ns + held_ns(sighting, history, i) : 0;
        if (is_there && shown_ns >= sighting->settle_ns)
            return true;
    }
    return false;
}

/* text -> its history, for every text that the client ever drew. */
static GHashTable *drawn_texts(const Sighting *sighting)
{
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *prefix = g_strconcat(process_prefix(sighting->client), PATH_TEXT, NULL);
    GHashTableIter iterator;
    void *path, *history;
    g_hash_table_iter_init(&iterator, sighting->timeline->histories);
    while (g_hash_table_iter_next(&iterator, &path, &history))
        if (g_str_has_prefix(path, prefix))
            g_hash_table_insert(texts, (char *)path + strlen(prefix), history);
    return texts;
}

static void add_labels(const Sighting *sighting, GArray *seen)
{
    g_autoptr(State) before = timeline_state(sighting->timeline, sighting->acting);
    g_autoptr(State) after = timeline_state(sighting->timeline, sighting->end);
    g_autoptr(GArray) things = things_visible(after, process_prefix(sighting->client));
    for (guint i = 0; i < things->len; i++) {
        const char *label = g_array_index(things, Thing, i).label;
        g_autoptr(GArray) earlier =
            label ? things_named(before, process_prefix(sighting->client), label) : NULL;
        if (label)
            g_array_append_vals(seen, &(SeenText){g_strdup(label), earlier->len == 0}, 1);
    }
}

static void seen_text_clear(void *seen)
{
    g_free(((SeenText *)seen)->text);
}

static int compare_seen_texts(const void *a, const void *b)
{
    return strcmp(((const SeenText *)a)->text, ((const SeenText *)b)->text);
}

GArray *sighting_texts(const Sighting *sighting)
{
    GArray *seen = g_array_new(false, false, sizeof(SeenText));
    g_array_set_clear_func(seen, seen_text_clear);
    g_autoptr(GHashTable) texts = drawn_texts(sighting);
    GHashTableIter iterator;
    void *text, *history;
    for (g_hash_table_iter_init(&iterator, texts); g_hash_table_iter_next(&iterator, &text, &history);)
        if (is_shown_long_enough(sighting, history))
            g_array_append_vals(seen, &(SeenText){g_strdup(text), !is_shown(history, sighting->acting)}, 1);
    if (g_hash_table_size(texts) == 0)
        add_labels(sighting, seen);
    g_array_sort(seen, compare_seen_texts);
    return seen;
}

/* The number that is followed, at a tick; NaN if there is none then. */
typedef double Gauge(const void *subject, int tick);

static void add_move(GArray *moves, int step, const char *action, double value)
{
    double before = moves->len ? g_array_index(moves, Move, moves->len - 1).after : 0;
    if (!isnan(value) && (moves->len == 0 || value != before))
        g_array_append_vals(moves, &(Move){step, value - before, value, moves->len == 0, action}, 1);
}

static GArray *follow(const Sighting *sighting, Gauge *gauge, const void *subject, double last)
{
    GArray *moves = g_array_new(false, false, sizeof(Move));
    const GArray *marks = sighting->timeline->marks;
    const char *action = "";
    int step = 0;
    for (guint i = 0; i < marks->len && step < sighting->step; i++) {
        const TimedMark *mark = &g_array_index(marks, TimedMark, i);
        if (mark->kind != MARK_STEP)
            continue;
        add_move(moves, step, action, gauge(subject, mark->tick));
        step = mark->step;
        action = *mark->text ? g_intern_string(mark->text) : action;
    }
    add_move(moves, step, action, last);
    return moves;
}

static double gauge_path(const void *history, int tick)
{
    const Value *value = history_value(history, tick);
    return value_is_number(value) ? value_number(value) : NAN;
}

GArray *sighting_path_moves(const Sighting *sighting, const char *path, double last)
{
    return follow(sighting, gauge_path, g_hash_table_lookup(sighting->timeline->histories, path), last);
}

/* NaN if TEXT is not like PATTERN. */
static double figure_in(const char *text, const GRegex *pattern, int figure)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *digits =
        g_regex_match(pattern, text, 0, &match) ? g_match_info_fetch(match, figure + 1) : NULL;
    return digits ? g_ascii_strtod(digits, NULL) : NAN;
}

/* A drawn text with its figure, or a widget's label with NaN. */
typedef struct Variant {
    const GArray *history;
    double figure;
} Variant;

typedef struct Variants {
    GArray *all;
    const GRegex *pattern;
    int figure;
} Variants;

static double gauge_text(const void *subject, int tick)
{
    const Variants *variants = subject;
    double found = NAN;
    int shown = 0;
    for (guint i = 0; i < variants->all->len; i++) {
        const Variant *variant = &g_array_index(variants->all, Variant, i);
        const Value *value = history_value(variant->history, tick);
        double figure = value->kind == VALUE_STRING
                            ? figure_in(value->string, variants->pattern, variants->figure)
                            : variant->figure;
        if (value->kind != VALUE_ABSENT && !isnan(figure) && ++shown)
            found = figure;
    }
    return shown == 1 ? found : NAN;
}

static void add_label_variants(const Sighting *sighting, GArray *variants)
{
    g_autofree char *prefix = g_strconcat(process_prefix(sighting->client), PATH_WIDGET, NULL);
    GHashTableIter iterator;
    void *path, *history;
    g_hash_table_iter_init(&iterator, sighting->timeline->histories);
    while (g_hash_table_iter_next(&iterator, &path, &history))
        if (g_str_has_prefix(path, prefix) && g_str_has_suffix(path, ".label"))
            g_array_append_vals(variants, &(Variant){history, NAN}, 1);
}

GArray *sighting_text_moves(const Sighting *sighting, const GRegex *pattern, int figure, double last)
{
    g_autoptr(GHashTable) texts = drawn_texts(sighting);
    g_autoptr(GArray) variants = g_array_new(false, false, sizeof(Variant));
    GHashTableIter iterator;
    void *text, *history;
    for (g_hash_table_iter_init(&iterator, texts); g_hash_table_iter_next(&iterator, &text, &history);) {
        Variant variant = {history, figure_in(text, pattern, figure)};
        if (!isnan(variant.figure))
            g_array_append_val(variants, variant);
    }
    if (g_hash_table_size(texts) == 0)
        add_label_variants(sighting, variants);
    return follow(sighting, gauge_text, &(Variants){variants, pattern, figure}, last);
}
