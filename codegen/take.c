#include "codegen/take.h"

#include "codegen/roles.h"
#include "common/script/view.h"
#include "common/sorting.h"

Take *take_new(TakeKind kind, uint64_t seed, int step_count)
{
    Take *take = g_new(Take, 1);
    *take = (Take){
        kind, seed, .timeline = timeline_new(), g_new0(Window, step_count), step_count, .failed_step = -1};
    return take;
}

void take_free(Take *take)
{
    for (int i = 0; i < take->step_count; i++) {
        g_free(take->windows[i].frame);
        g_free(take->windows[i].frame_before);
        if (take->changes)
            g_ptr_array_unref(take->changes[i]);
    }
    timeline_free(take->timeline);
    g_free(take->windows);
    g_free(take->changes);
    g_free(take->failure);
    g_free(take);
}

const char *path_after(const char *path, const char *marker)
{
    path = path_without_client(path);
    return g_str_has_prefix(path, marker) ? path + strlen(marker) : NULL;
}

bool path_is_typed(const char *path)
{
    return path_after(path, PATH_PART) || path_after(path, PATH_FIELD);
}

bool path_is_player_id(const char *path)
{
    return g_str_equal(path_without_client(path), PATH_ME);
}

void take_add(const Event *event, void *user)
{
    Take *take = user;
    if (event->kind == EVENT_TICK)
        timeline_add(event, take->timeline);
    if (event->kind != EVENT_CHANGE || path_after(event->change.path, PATH_TILES) ||
        path_after(event->change.path, PATH_PICTURE))
        return;
    const Value *value = event->change.value;
    Event counted = *event;
    Value count = {VALUE_INT, .integer = value->count};
    if (value->kind == VALUE_PLACES)
        counted.change.value = &count;
    if (value->kind != VALUE_PLACES || path_after(event->change.path, PATH_TEXT))
        timeline_add(&counted, take->timeline);
}

char *path_family(const char *path)
{
    const char *text = path_after(path, PATH_TEXT);
    if (!text)
        return g_strdup(path);
    g_autofree char *holed = text_with_holes(text);
    return g_strdup_printf("%.*s" PATH_LIKE "%s", (int)(text - path - strlen(PATH_TEXT)), path, holed);
}

static GPtrArray *sorted_paths(const Take *take)
{
    guint count;
    gpointer *keys = g_hash_table_get_keys_as_array(take->timeline->histories, &count);
    GPtrArray *paths = g_ptr_array_new_full(count, NULL);
    for (guint i = 0; i < count; i++)
        if (take_history(take, keys[i])->len > 0)
            g_ptr_array_add(paths, keys[i]);
    g_free(keys);
    g_ptr_array_sort(paths, compare_strings);
    return paths;
}

static int compare_samples(const void *a, const void *b)
{
    return ((const Sample *)a)->tick - ((const Sample *)b)->tick;
}

/* Turns steps up and down, in any order, into a history of their running total. */
static void accumulate(void *family, void *samples, void *take)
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
    /* A key that is there stays, since the take's changes point to it. */
    g_hash_table_insert(((Take *)take)->timeline->histories, g_strdup(family), history);
}

static void add_steps(GArray *steps, const GArray *history)
{
    for (guint i = 0; i < history->len; i++) {
        const Sample *sample = &g_array_index(history, Sample, i);
        Sample step = {sample->tick, {.integer = sample->value.integer - (i ? sample[-1].value.integer : 0)}};
        g_array_append_val(steps, step);
    }
}

static bool is_field(const char *text, const char *field)
{
    g_auto(GStrv) parts = g_strsplit(field, CARET, 3);
    if (strlen(text) < strlen(parts[0]) + strlen(parts[2]) || !g_str_has_prefix(text, parts[0]))
        return false;
    text += strlen(parts[0]);
    return g_str_has_suffix(text, parts[2]) && strspn(text, parts[1]) >= strlen(text) - strlen(parts[2]);
}

void take_count_typed(Take *take, const char *typed_path)
{
    const char *words = path_after(typed_path, PATH_PART), *field = path_after(typed_path, PATH_FIELD);
    g_autofree char *texts = g_strconcat(process_prefix(path_process(typed_path)), PATH_TEXT, NULL);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Sample));
    GHashTableIter iterator;
    const char *path;
    const GArray *history;
    g_hash_table_iter_init(&iterator, take->timeline->histories);
    while (g_hash_table_iter_next(&iterator, (void **)&path, (void **)&history)) {
        const char *text = g_str_has_prefix(path, texts) ? path + strlen(texts) : NULL;
        if (text && (words ? strstr(text, words) != NULL : is_field(text, field)))
            add_steps(steps, history);
    }
    accumulate((char *)typed_path, steps, take);
}

static void add_families(Take *take, const GPtrArray *paths)
{
    g_autoptr(GHashTable) families =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *family = path_family(paths->pdata[i]);
        if (!path_after(paths->pdata[i], PATH_TEXT) || !strstr(family, HOLE))
            continue;
        GArray *steps = g_hash_table_lookup(families, family);
        if (!steps)
            g_hash_table_insert(families, g_strdup(family),
                                steps = g_array_new(FALSE, FALSE, sizeof(Sample)));
        add_steps(steps, take_history(take, paths->pdata[i]));
    }
    g_hash_table_foreach(families, accumulate, take);
}

int take_step_at(const Take *take, int tick)
{
    int low = 0, high = take->usable_steps;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(take->windows[middle].acting < tick ? &low : &high) = middle;
    }
    return low;
}

static void list_changes(Take *take, const GPtrArray *paths)
{
    take->changes = g_new(GPtrArray *, take->step_count);
    for (int i = 0; i < take->step_count; i++)
        take->changes[i] = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++) {
        const GArray *history = take_history(take, paths->pdata[i]);
        int listed = -1;
        for (guint j = 0; j < history->len; j++) {
            int tick = g_array_index(history, Sample, j).tick;
            int step = take_step_at(take, tick);
            if (step != listed && tick <= take->windows[step].end)
                g_ptr_array_add(take->changes[listed = step], paths->pdata[i]);
        }
    }
}

void take_finish(Take *take)
{
    while (take->usable_steps < take->step_count && take->windows[take->usable_steps].whole)
        take->usable_steps++;
    roles_name(take);
    g_autoptr(GPtrArray) paths = sorted_paths(take);
    if (take->kind != TAKE_VARIED)
        list_changes(take, paths);
    add_families(take, paths);
}

const GArray *take_history(const Take *take, const char *path)
{
    return g_hash_table_lookup(take->timeline->histories, path);
}

int64_t take_span_ns(const Take *take, int from_tick, int to_tick)
{
    return timeline_time_ns(take->timeline, to_tick) - timeline_time_ns(take->timeline, from_tick);
}

int take_tick_after(const Take *take, int tick, int64_t span_ns)
{
    return timeline_tick_at(take->timeline, timeline_time_ns(take->timeline, tick) + span_ns);
}
