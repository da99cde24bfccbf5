#include "player/invariants.h"

#include "common/error.h"

#define SIDE "([^\\s<>=!~]+)"

typedef struct Rule {
    const char *text;
    char *pattern, *relation, *bound;
    bool bound_is_number;
    GHashTable *paths; /* the set of those that the pattern has matched */
    bool is_due;
} Rule;

struct Invariants {
    Rule *rules, *end;
};

static bool rule_read(Rule *rule, const char *text)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\s*" SIDE "\\s*([<>]=?|[=!~]=)\\s*" SIDE "\\s*$", text, 0, 0);
    if (g_strv_length(parts) < 4 || g_ascii_isdigit(*parts[1]) || strpbrk(parts[3], "*\"'"))
        return false;
    char *rest;
    g_ascii_strtod(parts[3], &rest);
    *rule = (Rule){text,
                   g_strdup(parts[1]),
                   g_strdup(parts[2]),
                   g_strdup(parts[3]),
                   !*rest,
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return true;
}

Invariants *invariants_new(const Config *config, GError **error)
{
    g_autoptr(Invariants) invariants = g_new(Invariants, 1);
    invariants->rules = invariants->end = g_new(Rule, g_strv_length(config->invariants) + 1);
    for (char **text = config->invariants; *text; text++, invariants->end++) {
        if (!rule_read(invariants->end, *text)) {
            g_set_error(
                error, RETAKE_ERROR, ERROR_USAGE,
                "%s: detect.invariants: \"%s\" must be a path, one of < <= == != >= >, and a number or "
                "another path",
                config->file, *text);
            return NULL;
        }
    }
    return g_steal_pointer(&invariants);
}

void invariants_free(Invariants *invariants)
{
    for (Rule *rule = invariants->rules; rule < invariants->end; rule++) {
        g_free(rule->pattern);
        g_free(rule->relation);
        g_free(rule->bound);
        g_hash_table_unref(rule->paths);
    }
    g_free(invariants->rules);
    g_free(invariants);
}

void invariants_on_change(Invariants *invariants, const Event *change)
{
    const char *path = change->change.path;
    if (!value_is_number(change->change.value))
        return;
    for (Rule *rule = invariants->rules; rule < invariants->end; rule++) {
        bool matches = path_matches(rule->pattern, path);
        if (matches)
            g_hash_table_add(rule->paths, g_strdup(path));
        rule->is_due |= matches || g_str_equal(path, rule->bound);
    }
}

static bool relates(double left, const char *relation, double right)
{
    if (*relation == '!' || *relation == '~')
        return left != right;
    if (left == right)
        return relation[1] == '=';
    return *relation == (left < right ? '<' : '>');
}

static void rule_judge(const Rule *rule, const State *state, DefectHandler *report, void *user)
{
    Value number = {VALUE_FLOAT, .real = g_ascii_strtod(rule->bound, NULL)};
    const Value *bound = rule->bound_is_number ? &number : state_get(state, rule->bound);
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(rule->paths), (GCompareFunc)strcmp);
    for (GList *path = paths; path && value_is_number(bound); path = path->next) {
        const Value *value = state_get(state, path->data);
        if (!value_is_number(value) || relates(value_number(value), rule->relation, value_number(bound)))
            continue;
        g_autofree char *words = g_strdup_printf("%s is %.15g, which breaks %s", (char *)path->data,
                                                 value_number(value), rule->text);
        g_autoptr(Defect) defect = defect_new(DEFECT_INVARIANT, rule->text, words);
        report(defect, user);
        return;
    }
}

void invariants_judge(Invariants *invariants, const State *state, DefectHandler *report, void *user)
{
    for (Rule *rule = invariants->rules; rule < invariants->end; rule++) {
        if (rule->is_due)
            rule_judge(rule, state, report, user);
        rule->is_due = false;
    }
}
