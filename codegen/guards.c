/* Guarding the values that change only where a step checks them, so that a side effect fails. */
#include "codegen/stages.h"

enum {
    MAX_GUARD_LINES = 4,
    MAX_NAMES_IN_A_GROUP = 14,
    MAX_GROUPS = 8,
    MIN_STEPS_WORTH_AN_UNGUARD = 2,
};

/* The paths that differ only in their indexes, such as bag[*].count. */
typedef struct Family {
    char *pattern;
    GPtrArray *paths;
    int from;  /* guarded after this step */
    int until; /* and before this one */
    int worth;
} Family;

static void family_free(Family *family)
{
    g_free(family->pattern);
    g_ptr_array_unref(family->paths);
    g_free(family);
}

static bool is_guardable(const char *path)
{
    static const char *const markers[] = {PATH_TEXT,   PATH_LIKE,   PATH_PART,   PATH_CELL,
                                          PATH_WIDGET, PATH_ENTITY, PATH_EVENTS, PATH_SERVER};
    for (size_t i = 0; i < G_N_ELEMENTS(markers); i++)
        if (path_after(path, markers[i]))
            return false;
    bool is_first_clients = path_after(path, "") == path;
    return is_first_clients && !g_str_equal(path, PATH_ME) && !strpbrk(path, "*{},");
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

static bool step_checks(const Step *step, const char *path)
{
    for (guint i = 0; i < step->checks->len; i++)
        if (g_str_equal(((Check *)step->checks->pdata[i])->path, path))
            return true;
    return false;
}

/* Marks in BROKEN each step in which a guard on PATH would have failed TAKE. */
static void mark_unchecked_changes(const Draft *draft, const Take *take, const char *path, bool *broken)
{
    const GArray *history = take_history(take, path);
    int step = 0;
    for (guint i = 0; history && i < history->len; i++) {
        int tick = g_array_index(history, Sample, i).tick;
        while (step < take->usable_steps && tick > take->windows[step].end)
            step++;
        if (step == take->usable_steps)
            return;
        bool by_itself = tick > take->windows[step].quiet;
        if (!step_checks(&draft->steps[step], path) || by_itself || draft->steps[step].exits)
            broken[step] = true;
        /* What comes by itself after one step may as well come during the next. */
        if (by_itself)
            for (int later = step; later < draft->step_count; later++)
                broken[later] = true;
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
    return worth;
}

/* Finds the longest run of steps over which FAMILY can be guarded. Returns whether that is worth a line. */
static bool place_guard(const Draft *draft, const Take *reference, Family *family, int earliest)
{
    g_autofree bool *broken = g_new0(bool, draft->step_count + 1);
    for (guint i = 1; i < draft->takes->len; i++)
        for (guint j = 0; j < family->paths->len && draft->takes->pdata[i] != reference; j++)
            mark_unchecked_changes(draft, draft->takes->pdata[i], family->paths->pdata[j], broken);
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

static size_t parent_length(const char *pattern)
{
    const char *dot = strrchr(pattern, '.');
    return dot ? (size_t)(dot + 1 - pattern) : 0;
}

static int compare_groups(const Family *a, const Family *b)
{
    size_t length = parent_length(a->pattern);
    return a->from - b->from ?: b->until - a->until ?: (int)length - (int)parent_length(b->pattern)
                                                    ?: strncmp(a->pattern, b->pattern, length);
}

static int compare_families(const void *left, const void *right)
{
    const Family *a = *(Family *const *)left, *b = *(Family *const *)right;
    return compare_groups(a, b) ?: b->worth - a->worth ?: strcmp(a->pattern, b->pattern);
}

/* Families with one parent that are guarded over the same steps, such as player.{gold,level}. */
typedef struct Group {
    Family **families;
    guint count;
    int worth;
} Group;

static int compare_by_worth(const void *left, const void *right)
{
    const Group *a = left, *b = right;
    return b->worth - a->worth ?: compare_groups(a->families[0], b->families[0]);
}

/* Every name is spelt out, since a wildcard would also take in whatever the game adds tomorrow. */
static char *group_pattern(const Group *group)
{
    const char *first = group->families[0]->pattern;
    size_t length = parent_length(first);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < MIN(group->count, MAX_NAMES_IN_A_GROUP); i++) {
        /* A choice holds plain words, and a name covers the elements under it. */
        const char *name = group->families[i]->pattern + length;
        g_ptr_array_add(names, g_strndup(name, strcspn(name, "[")));
    }
    g_ptr_array_sort(names, compare_strings);
    bool several = names->len > 1;
    g_ptr_array_add(names, NULL);
    g_autofree char *joined = g_strjoinv(",", (char **)names->pdata);
    return g_strdup_printf(several ? "%.*s{%s}" : "%.*s%s", (int)length, first, joined);
}

static GArray *groups_of(GPtrArray *families)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_ptr_array_sort(families, compare_families);
    Family **all = (Family **)families->pdata;
    for (guint first = 0, end = 0; first < families->len; first = end) {
        Group group = {all + first};
        for (; end < families->len && compare_groups(all[first], all[end]) == 0; end++)
            if (group.count++ < MAX_NAMES_IN_A_GROUP)
                group.worth += all[end]->worth * (all[end]->until - all[end]->from - 1);
        g_array_append_val(groups, group);
    }
    g_array_sort(groups, compare_by_worth);
    return groups;
}

static void write_groups(Draft *draft, const GArray *groups, int usable_steps)
{
    int lines = 0, written = 0;
    for (guint i = 0; i < groups->len && written < MAX_GROUPS; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        GPtrArray *guards = draft->steps[group->families[0]->from].guards;
        int until = group->families[0]->until;
        GPtrArray *unguards = until < usable_steps ? draft->steps[until].unguards : NULL;
        int new_lines = (guards->len == 0) + (unguards && unguards->len == 0);
        if (lines + new_lines > MAX_GUARD_LINES)
            continue;
        lines += new_lines;
        written++;
        g_ptr_array_add(guards, group_pattern(group));
        if (unguards)
            g_ptr_array_add(unguards, group_pattern(group));
        g_ptr_array_sort(guards, compare_strings);
    }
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

    /* Without a check of its own the launch has no end, and the game may still be loading. */
    int earliest = draft->steps[0].proves ? 0 : 1;
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    GHashTableIter iterator;
    Family *family;
    g_hash_table_iter_init(&iterator, families);
    while (g_hash_table_iter_next(&iterator, NULL, (void **)&family))
        if (place_guard(draft, reference, family, MAX(earliest, draft->setup_steps)))
            g_ptr_array_add(placed, family);
    g_autoptr(GArray) groups = groups_of(placed);
    write_groups(draft, groups, reference->usable_steps);
}
