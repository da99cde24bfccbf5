/* Guarding the values that change only where a step checks them, so that a side effect fails. */
#include "codegen/guard_lines.h"
#include "codegen/stages.h"

enum {
    MIN_STEPS_OF_A_LABEL = 2,
    MIN_STEPS_WORTH_AN_UNGUARD = 2,
};

static void family_free(Family *family)
{
    g_free(family->pattern);
    g_ptr_array_unref(family->paths);
    g_free(family);
}

static bool is_guardable(const char *path)
{
    static const char *const markers[] = {PATH_TEXT,   PATH_LIKE,   PATH_PART,   PATH_FIELD, PATH_CELL,
                                          PATH_WIDGET, PATH_ENTITY, PATH_EVENTS, PATH_SERVER};
    for (size_t i = 0; i < G_N_ELEMENTS(markers); i++)
        if (path_after(path, markers[i]))
            return false;
    return !path_is_player_id(path) && !strpbrk(path, "*{},");
}

static void collect_families(GHashTable *families, GHashTable *seen, const Take *take, const GRegex *indexes)
{
    GHashTableIter iterator;
    char *path;
    g_hash_table_iter_init(&iterator, take->timeline->histories);
    while (g_hash_table_iter_next(&iterator, (void **)&path, NULL)) {
        if (!is_guardable(path) || !g_hash_table_add(seen, path))
            continue;
        g_autofree char *pattern = g_regex_replace_literal(indexes, path, -1, 0, "[*]", 0, NULL);
        Family *family = g_hash_table_lookup(families, pattern);
        if (!family) {
            family = g_new(Family, 1);
            *family = (Family){g_steal_pointer(&pattern), g_ptr_array_new()};
            g_hash_table_insert(families, family->pattern, family);
        }
        g_ptr_array_add(family->paths, path);
    }
}

/* A label such as "Gold: 50" is one text with a number that stays on screen from step to step. */
static bool stays_as_label(const Take *take, const char *holed, const GArray *history)
{
    int steps = 0;
    for (guint i = 0; i < history->len; i++)
        if (g_array_index(history, Sample, i).value.integer > 1)
            return false;
    for (int i = 0; i < take->usable_steps; i++)
        steps += history_value(history, take->windows[i].end)->integer > 0;
    return steps >= MIN(MIN_STEPS_OF_A_LABEL, take->usable_steps) &&
           g_regex_match_simple("^\\pL+([\\pL ]*:| ) *[^\\pL*{}]*" HOLE "[^.*{}]*$", holed, 0, 0);
}

static void collect_labels(GHashTable *families, const Draft *draft, const Take *slow)
{
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iterator;
    char *path;
    for (guint i = 1; i < draft->takes->len; i++) {
        g_hash_table_iter_init(&iterator, ((Take *)draft->takes->pdata[i])->timeline->histories);
        while (g_hash_table_iter_next(&iterator, (void **)&path, NULL))
            if (g_str_has_prefix(path, PATH_TEXT))
                g_hash_table_add(texts, path);
    }
    const GArray *history;
    g_hash_table_iter_init(&iterator, slow->timeline->histories);
    while (g_hash_table_iter_next(&iterator, (void **)&path, (void **)&history)) {
        const char *holed = path + strlen(PATH_LIKE);
        if (!g_str_has_prefix(path, PATH_LIKE) || restless_kind(draft, path) ||
            !stays_as_label(slow, holed, history))
            continue;
        Family *family = g_new(Family, 1);
        *family = (Family){g_strdelimit(g_strconcat(PATH_TEXT, holed, NULL), HOLE, '*'), g_ptr_array_new()};
        g_hash_table_insert(families, family->pattern, family);
        GHashTableIter text_iterator;
        g_hash_table_iter_init(&text_iterator, texts);
        for (char *text; g_hash_table_iter_next(&text_iterator, (void **)&text, NULL);)
            if (path_matches(family->pattern, text))
                g_ptr_array_add(family->paths, text);
    }
}

static bool step_checks(const DraftStep *step, const char *path)
{
    g_autofree char *family = path_family(path);
    return check_list_find(step->checks, path) || check_list_find(step->checks, family);
}

/* STEP only moves forward, as the ticks do. */
static void mark_if_unchecked(const Draft *draft, const Take *take, int *step, int tick, const char *path,
                              bool *broken)
{
    while (*step < take->usable_steps && tick > take->windows[*step].end)
        ++*step;
    if (*step == take->usable_steps)
        return;
    broken[*step] |= !step_checks(&draft->steps[*step], path);
    /* A play waits for its tick: a take counts that time to the step before, but the player to the play. */
    int next = *step + 1;
    if (next < draft->step_count && draft->steps[next].is_play)
        broken[next] |= !step_checks(&draft->steps[next], path);
    /* What comes by itself after one step may as well come during the next. */
    for (int later = *step; tick > take->windows[*step].quiet && later < draft->step_count; later++)
        broken[later] = true;
}

/* Marks in BROKEN each step in which a guard on FAMILY would have failed TAKE. */
static void mark_unchecked_changes(const Draft *draft, const Take *take, const Family *family, bool *broken)
{
    for (guint i = 0; i < family->paths->len; i++) {
        const GArray *history = take_history(take, family->paths->pdata[i]);
        int step = 0;
        for (guint j = 0; history && j < history->len; j++)
            mark_if_unchecked(draft, take, &step, g_array_index(history, Sample, j).tick,
                              family->paths->pdata[i], broken);
    }
}

typedef struct Showing {
    int tick;
    const char *path;
} Showing;

static int compare_showings(const void *a, const void *b)
{
    return ((const Showing *)a)->tick - ((const Showing *)b)->tick;
}

/* The same for a label, which changes when it is shown with other words than the last time. */
static void mark_unchecked_wordings(const Draft *draft, const Take *take, const Family *family, bool *broken)
{
    g_autoptr(GArray) showings = g_array_new(FALSE, FALSE, sizeof(Showing));
    for (guint i = 0; i < family->paths->len; i++) {
        const GArray *history = take_history(take, family->paths->pdata[i]);
        for (guint j = 0; history && j < history->len; j++)
            if (g_array_index(history, Sample, j).value.kind != VALUE_ABSENT)
                g_array_append_vals(
                    showings, &(Showing){g_array_index(history, Sample, j).tick, family->paths->pdata[i]}, 1);
    }
    g_array_sort(showings, compare_showings);
    int step = 0;
    for (guint i = 1; i < showings->len; i++) {
        const Showing *showing = &g_array_index(showings, Showing, i);
        if (showing->path != showing[-1].path)
            mark_if_unchecked(draft, take, &step, showing->tick, showing->path, broken);
    }
}

static int first_step_with(const Take *take, const Family *family)
{
    int first = take->usable_steps;
    for (guint i = 0; i < family->paths->len; i++) {
        const GArray *history = take_history(take, family->paths->pdata[i]);
        while (first > 0 && history_count_until(history, take->windows[first - 1].end) > 0)
            first--;
    }
    return first;
}

static int worth_of(const Draft *draft, const Take *reference, const Family *family)
{
    int worth = 0;
    for (guint i = 0; i < family->paths->len; i++) {
        const char *path = family->paths->pdata[i];
        const Value *value =
            history_value(take_history(reference, path), reference->windows[family->from].end);
        if (restless_kind(draft, path))
            return 0;
        worth = MAX(worth, value->kind == VALUE_ABSENT || value->integer == 0 ? 1 : 2);
        for (int step = 0; step < draft->step_count; step++)
            worth = step_checks(&draft->steps[step], path) ? 4 : worth;
    }
    /* Where the game publishes its values, a label mostly repeats one. */
    return is_label(family) && draft->has_sdk ? 1 : worth;
}

/* Finds the longest run of steps over which FAMILY can be guarded. Returns whether that is worth a line. */
static bool place_guard(const Draft *draft, const Take *reference, Family *family, int earliest)
{
    g_autofree bool *broken = g_new0(bool, draft->step_count + 1);
    for (guint i = 1; i < draft->takes->len; i++)
        if (draft->takes->pdata[i] != reference)
            (is_label(family) ? mark_unchecked_wordings
                              : mark_unchecked_changes)(draft, draft->takes->pdata[i], family, broken);
    broken[reference->usable_steps] = true;
    int from = MAX(first_step_with(reference, family), earliest);
    for (int step = from + 1; step <= reference->usable_steps; step++) {
        if (broken[step] && step - from > family->until - family->from) {
            family->from = from;
            family->until = step;
        }
        from = broken[step] ? step : from;
    }
    int steps = family->until - family->from - 1;
    family->worth = steps > 0 ? worth_of(draft, reference, family) : 0;
    return family->worth > 0 &&
           (family->until == reference->usable_steps || steps >= MIN_STEPS_WORTH_AN_UNGUARD);
}

void choose_guards(Draft *draft)
{
    for (int i = 0; i < draft->step_count; i++) {
        g_ptr_array_set_size(draft->steps[i].guards, 0);
        g_ptr_array_set_size(draft->steps[i].unguards, 0);
    }
    const Take *reference = draft_take(draft, TAKE_PACED);
    if (!reference || reference->usable_steps == 0)
        return;
    g_autoptr(GHashTable) families =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)family_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GRegex) indexes = g_regex_new("\\[[0-9]+\\]", 0, 0, NULL);
    for (guint i = 1; i < draft->takes->len; i++)
        collect_families(families, seen, draft->takes->pdata[i], indexes);

    if (draft_take(draft, TAKE_SLOW))
        collect_labels(families, draft, draft_take(draft, TAKE_SLOW));

    /* Without a check of its own the launch has no end, and the game may still be loading. */
    int earliest = draft->steps[0].proves ? 0 : 1;
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    GHashTableIter iterator;
    Family *family;
    g_hash_table_iter_init(&iterator, families);
    while (g_hash_table_iter_next(&iterator, NULL, (void **)&family))
        if (place_guard(draft, reference, family, MAX(earliest, draft->setup_steps)))
            g_ptr_array_add(placed, family);
    guard_lines_write(draft, placed, reference->usable_steps);
}
