#include "codegen/trace.h"

/* A smaller id could as well be an index or an amount. */
enum { MIN_DISTINCT_ID = 32 };

Trace *trace_new(TraceKind kind, uint64_t seed, int step_count)
{
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){kind, seed, timeline_new(), g_new0(Window, step_count), step_count, .failed_step = -1};
    return trace;
}

void trace_free(Trace *trace)
{
    for (int i = 0; i < trace->step_count; i++) {
        g_free(trace->windows[i].frame);
        if (trace->changes)
            g_ptr_array_unref(trace->changes[i]);
    }
    timeline_free(trace->timeline);
    g_free(trace->windows);
    g_free(trace->changes);
    g_free(trace->failure);
    g_free(trace);
}

const char *path_after(const char *path, const char *marker)
{
    if (g_str_has_prefix(path, "client") && g_ascii_isdigit(path[6]) && path[7] == '.')
        path += strlen("clientN.");
    return g_str_has_prefix(path, marker) ? path + strlen(marker) : NULL;
}

void trace_add(const Event *event, void *user)
{
    Trace *trace = user;
    if (event->kind == EVENT_TICK)
        timeline_add(event, trace->timeline);
    if (event->kind != EVENT_CHANGE || path_after(event->change.path, PATH_TILES) ||
        path_after(event->change.path, PATH_PICTURE))
        return;
    const Value *value = event->change.value;
    Event counted = *event;
    Value count = {VALUE_INT, .integer = value->count};
    if (value->kind == VALUE_PLACES)
        counted.change.value = &count;
    if (value->kind != VALUE_PLACES || path_after(event->change.path, PATH_TEXT))
        timeline_add(&counted, trace->timeline);
}

char *text_with_holes(const char *text)
{
    GString *holed = g_string_new(NULL);
    while (*text) {
        size_t digits = strspn(text, "0123456789");
        g_string_append_c(holed, digits ? HOLE[0] : *text);
        text += MAX(digits, 1);
    }
    return g_string_free(holed, FALSE);
}

char *path_family(const char *path)
{
    const char *text = path_after(path, PATH_TEXT);
    if (!text)
        return g_strdup(path);
    g_autofree char *holed = text_with_holes(text);
    return g_strdup_printf("%.*s" PATH_LIKE "%s", (int)(text - path - strlen(PATH_TEXT)), path, holed);
}

static GPtrArray *sorted_paths(const Trace *trace)
{
    guint count;
    gpointer *keys = g_hash_table_get_keys_as_array(trace->timeline->histories, &count);
    GPtrArray *paths = g_ptr_array_new_full(count, NULL);
    for (guint i = 0; i < count; i++)
        if (trace_history(trace, keys[i])->len > 0)
            g_ptr_array_add(paths, keys[i]);
    g_free(keys);
    g_ptr_array_sort(paths, compare_strings);
    return paths;
}

static void name_player(Trace *trace, int64_t id)
{
    g_autofree char *pattern = g_strdup_printf("(?<![0-9])%" G_GINT64_FORMAT "(?![0-9])", id);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GPtrArray) paths = sorted_paths(trace);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (path_after(path, PATH_TEXT) || !g_regex_match(regex, path, 0, NULL))
            continue;
        char *renamed = g_regex_replace_literal(regex, path, -1, 0, "{me}", 0, NULL);
        GArray *history = g_array_ref((GArray *)trace_history(trace, path));
        g_hash_table_remove(trace->timeline->histories, path);
        g_hash_table_replace(trace->timeline->histories, renamed, history);
    }
}

static int compare_samples(const void *a, const void *b)
{
    return ((const Sample *)a)->tick - ((const Sample *)b)->tick;
}

/* Turns steps up and down, in any order, into a history of their running total. */
static void accumulate(void *family, void *samples, void *trace)
{
    GArray *steps = samples;
    GArray *history = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_array_sort(steps, compare_samples);
    int64_t total = 0, written = 0;
    for (guint i = 0; i < steps->len; i++) {
        const Sample *step = &g_array_index(steps, Sample, i);
        total += step->value.integer;
        if (total != written && (i + 1 == steps->len || step[1].tick != step->tick)) {
            Sample sample = {step->tick, {total ? VALUE_INT : VALUE_ABSENT, .integer = written = total}};
            g_array_append_val(history, sample);
        }
    }
    g_hash_table_replace(((Trace *)trace)->timeline->histories, g_strdup(family), history);
}

static void add_families(Trace *trace, const GPtrArray *paths)
{
    g_autoptr(GHashTable) families =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *family = path_family(paths->pdata[i]);
        if (!strstr(family, HOLE))
            continue;
        GArray *steps = g_hash_table_lookup(families, family);
        if (!steps)
            g_hash_table_insert(families, g_strdup(family), steps = g_array_new(FALSE, FALSE, sizeof(Sample)));
        const GArray *history = trace_history(trace, paths->pdata[i]);
        for (guint j = 0; j < history->len; j++) {
            const Sample *sample = &g_array_index(history, Sample, j);
            Sample step = {sample->tick, {.integer = sample->value.integer - (j ? sample[-1].value.integer : 0)}};
            g_array_append_val(steps, step);
        }
    }
    g_hash_table_foreach(families, accumulate, trace);
}

/* The last step whose input came before TICK. */
static int step_at(const Trace *trace, int tick)
{
    int low = 0, high = trace->usable_steps;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(trace->windows[middle].acting < tick ? &low : &high) = middle;
    }
    return low;
}

static void list_changes(Trace *trace, const GPtrArray *paths)
{
    trace->changes = g_new(GPtrArray *, trace->step_count);
    for (int i = 0; i < trace->step_count; i++)
        trace->changes[i] = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++) {
        const GArray *history = trace_history(trace, paths->pdata[i]);
        int listed = -1;
        for (guint j = 0; j < history->len; j++) {
            int tick = g_array_index(history, Sample, j).tick;
            int step = step_at(trace, tick);
            if (step != listed && tick <= trace->windows[step].end)
                g_ptr_array_add(trace->changes[listed = step], paths->pdata[i]);
        }
    }
}

void trace_finish(Trace *trace)
{
    while (trace->usable_steps < trace->step_count && trace->windows[trace->usable_steps].whole)
        trace->usable_steps++;
    const GArray *ids = trace_history(trace, PATH_ME);
    for (guint i = 0; ids && i < ids->len; i++)
        if (g_array_index(ids, Sample, i).value.integer >= MIN_DISTINCT_ID)
            name_player(trace, g_array_index(ids, Sample, i).value.integer);
    g_autoptr(GPtrArray) paths = sorted_paths(trace);
    if (trace->kind != TRACE_VARIED)
        list_changes(trace, paths);
    add_families(trace, paths);
}

const GArray *trace_history(const Trace *trace, const char *path)
{
    return g_hash_table_lookup(trace->timeline->histories, path);
}

int64_t trace_span_ns(const Trace *trace, int from_tick, int to_tick)
{
    return timeline_time_ns(trace->timeline, to_tick) - timeline_time_ns(trace->timeline, from_tick);
}

int trace_tick_after(const Trace *trace, int tick, int64_t span_ns)
{
    return timeline_tick_at(trace->timeline, timeline_time_ns(trace->timeline, tick) + span_ns);
}
