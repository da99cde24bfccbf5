#include "codegen/guard_lines.h"

#include "common/sorting.h"

enum { MAX_GUARD_LINES = 4, MAX_NAMES_IN_A_GROUP = 14, MAX_GROUPS = 9 };

static size_t parent_length(const char *pattern)
{
    if (g_str_has_prefix(pattern, PATH_TEXT))
        return strlen(PATH_TEXT);
    const char *dot = strrchr(pattern, '.');
    return dot ? (size_t)(dot + 1 - pattern) : 0;
}

/* What follows a label's first word, such as ": *". */
static const char *suffix_of(const Family *family)
{
    const char *name = family->pattern + parent_length(family->pattern);
    return is_label(family) ? name + strcspn(name, " :,*") : "";
}

static int compare_groups(const Family *a, const Family *b)
{
    size_t length = parent_length(a->pattern);
    return a->from - b->from ?: b->until - a->until ?: (int)length - (int)parent_length(b->pattern)
                                                    ?: strncmp(a->pattern, b->pattern, length) ?: strcmp(suffix_of(a), suffix_of(b));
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
        g_ptr_array_add(names, g_strndup(name, strcspn(name, is_label(group->families[i]) ? " :,*" : "[")));
    }
    g_ptr_array_sort(names, compare_strings);
    bool several = names->len > 1;
    g_ptr_array_add(names, NULL);
    g_autofree char *joined = g_strjoinv(",", (char **)names->pdata);
    return g_strdup_printf(several ? "%.*s{%s}%s" : "%.*s%s%s", (int)length, first, joined,
                           suffix_of(group->families[0]));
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

void guard_lines_write(Draft *draft, GPtrArray *families, int usable_steps)
{
    g_autoptr(GArray) groups = groups_of(families);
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
