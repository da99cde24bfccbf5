/* The strongest thing that can be said about one path in one step. */
#include "codegen/stages.h"

#include <math.h>

enum {
    MIN_SPREAD_RUNS = 12,
    /* With this many runs for each possible value, a fair one is missed 3 times in 10,000. */
    RUNS_A_VALUE = 8,
    MIN_SIGHTINGS = 3,
    /* How many standard deviations a change must be from none, for its direction to be sure. */
    SURE_DEVIATIONS = 4,
    MAX_CHOICES = 4,
    MAX_STRING_BYTES = 400,
    PLAIN_DECIMALS = 1000,
};

#define SCROLL_TOLERANCE 0.01
#define FLOAT_TOLERANCE 0.01

/* A password's dots would give its length away, and a secret itself is not in the recording to compare. */
static bool is_unspeakable(const char *text)
{
    static const char *const masks[] = {"*", "•", "●"};
    bool masked = false;
    for (size_t i = 0; i < G_N_ELEMENTS(masks); i++) {
        g_autofree char *run = g_strconcat(masks[i], masks[i], masks[i], NULL);
        masked |= strstr(text, run) && !strstr(strstr(text, run), " ");
    }
    return masked || strlen(text) > MAX_STRING_BYTES || strstr(text, "{secret:") || strstr(text, "{me}") ||
           strstr(text, "{player");
}

DraftCheck *rule_exact(const char *path, const Value *value)
{
    const char *text = path_after(path, PATH_TEXT);
    if (is_unspeakable(text ?: value->kind == VALUE_STRING ? value->string : ""))
        return NULL;
    if (text && value->kind != VALUE_ABSENT)
        return check_new(RULE_SHOWS, path, NULL);
    /* Even a small id depends on who joined first. */
    if (path_is_player_id(path) && value->kind != VALUE_ABSENT)
        return check_new(RULE_PRESENT, path, NULL);
    if (value->kind != VALUE_FLOAT)
        return check_new(RULE_EQUALS, path, value);
    if (!isfinite(value->real))
        return NULL;
    bool is_scroll = path_after(path, PATH_WIDGET) != NULL;
    if (!is_scroll && round(value->real * PLAIN_DECIMALS) / PLAIN_DECIMALS == value->real)
        return check_new(RULE_EQUALS, path, value);
    DraftCheck *check = check_new(RULE_NEAR, path, NULL);
    check->high = is_scroll ? SCROLL_TOLERANCE : FLOAT_TOLERANCE;
    check->low = round(value->real / check->high) * check->high;
    return check;
}

static const Value *outcome_in(const Take *take, int step, const char *path)
{
    return history_value(take_history(take, path), take->windows[step].end);
}

static int compare_values(const void *left, const void *right)
{
    const Value *a = *(const Value *const *)left, *b = *(const Value *const *)right;
    if (a->kind == VALUE_STRING)
        return strcmp(a->string, b->string);
    return (a->integer > b->integer) - (a->integer < b->integer);
}

/* PATH's outcomes under different seeds, sorted; NULL unless all are integers or all strings. */
static GPtrArray *seeded_outcomes(const Evidence *evidence, const char *path)
{
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new();
    ValueKind kind = outcome_in(evidence->reference, evidence->step, path)->kind;
    for (guint i = 0; i < evidence->takes->len; i++) {
        const Take *take = evidence->takes->pdata[i];
        const Value *outcome = outcome_in(take, evidence->step, path);
        if (take->kind != TAKE_VARIED)
            continue;
        if (outcome->kind != kind || (kind != VALUE_INT && kind != VALUE_STRING))
            return NULL;
        g_ptr_array_add(outcomes, (void *)outcome);
    }
    g_ptr_array_sort(outcomes, compare_values);
    return outcomes->len >= MIN_SPREAD_RUNS ? g_steal_pointer(&outcomes) : NULL;
}

static DraftCheck *set_of(const char *path, const Value *const *sorted, guint count)
{
    g_autoptr(DraftCheck) check = check_new(RULE_ONE_OF, path, NULL);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && value_equal(sorted[first], sorted[end]))
            end++;
        check_add_choice(check, sorted[first]);
        if (end - first < MIN_SIGHTINGS || check->choices->len > MAX_CHOICES ||
            is_unspeakable(sorted[first]->string))
            return NULL;
    }
    bool is_saturated = check->choices->len > 1 && count >= 2 * RUNS_A_VALUE * check->choices->len;
    return is_saturated ? g_steal_pointer(&check) : NULL;
}

DraftCheck *rule_spread(const Evidence *evidence, const char *path)
{
    g_autoptr(GPtrArray) outcomes = path_after(path, PATH_TEXT) ? NULL : seeded_outcomes(evidence, path);
    if (!outcomes)
        return NULL;
    const Value *const *sorted = (const Value *const *)outcomes->pdata;
    const Value *least = sorted[0], *most = sorted[outcomes->len - 1];
    if (least->kind == VALUE_STRING)
        return set_of(path, sorted, outcomes->len);
    if (value_equal(least, most))
        return NULL;
    /* Where the ends are the rarest values, as with a sum of dice, a rarer one lies beyond them. */
    double width = (double)most->integer - (double)least->integer + 1, runs = outcomes->len;
    guint common = (guint)MAX(MIN_SIGHTINGS, runs / (2 * width));
    bool is_saturated = runs >= RUNS_A_VALUE * width && value_equal(least, sorted[common - 1]) &&
                        value_equal(most, sorted[outcomes->len - common]);
    if (!is_saturated)
        return NULL;
    DraftCheck *check = check_new(RULE_BETWEEN, path, NULL);
    check->low = (double)least->integer;
    check->high = (double)most->integer;
    return check;
}

static void add_text_rules(GPtrArray *rules, const char *path, const Value *before, const Value *after)
{
    g_autofree char *family = path_family(path);
    if (after->kind != VALUE_ABSENT && strstr(family, HOLE) && !is_unspeakable(family))
        g_ptr_array_add(rules, check_new(RULE_SHOWS, family, NULL));
    if (after->kind != VALUE_ABSENT && before->kind != VALUE_ABSENT && !is_unspeakable(path))
        g_ptr_array_add(rules, check_new(RULE_EQUALS, path, after));
}

static DraftCheck *direction_of(const Evidence *evidence, const char *path, bool rises)
{
    double sum = 0, squares = 0, least = INFINITY, runs = evidence->takes->len;
    int sightings_of_least = 0;
    for (guint i = 0; i < evidence->takes->len; i++) {
        const Take *take = evidence->takes->pdata[i];
        const Value *before = history_value(take_history(take, path), take->windows[evidence->step].acting);
        const Value *after = outcome_in(take, evidence->step, path);
        double change = value_is_number(before) && value_is_number(after)
                            ? fabs(value_number(after) - value_number(before))
                            : 0;
        sum += change;
        squares += change * change;
        sightings_of_least =
            (change < least ? 0 : sightings_of_least) + (change <= least && take->kind == TAKE_VARIED);
        least = MIN(least, change);
    }
    double mean = sum / runs;
    bool is_far_from_none = mean * mean >= SURE_DEVIATIONS * SURE_DEVIATIONS * (squares / runs - mean * mean);
    bool has_a_floor = least > 1 && sightings_of_least >= MAX(MIN_SIGHTINGS, runs / MIN_SPREAD_RUNS);
    DraftCheck *check = check_new(rises ? RULE_INCREASED : RULE_DECREASED, path, NULL);
    check->is_shaky = !is_far_from_none && !has_a_floor;
    return check;
}

static bool ever_moves_by_one(const Evidence *evidence, const char *path)
{
    const Take *slow = draft_take(evidence->draft, TAKE_SLOW);
    const GArray *history = slow ? take_history(slow, path) : NULL;
    for (guint i = 1; history && i < history->len; i++) {
        const Sample *sample = &g_array_index(history, Sample, i);
        if (value_is_number(&sample->value) &&
            fabs(value_number(&sample->value) - value_number(&sample[-1].value)) == 1)
            return true;
    }
    return false;
}

/* A value that also creeps by itself, as hit points do, is checked by the leap that the action gave it. */
static DraftCheck *leap_of(const Evidence *evidence, const char *path)
{
    enum { MIN_LEAP = 3 };
    const Window *window = &evidence->reference->windows[evidence->step];
    const GArray *history = take_history(evidence->reference, path);
    double leap = 0;
    for (guint i = MAX(history_count_until(history, window->acting), 1);
         i < history_count_until(history, window->end); i++) {
        const Sample *sample = &g_array_index(history, Sample, i);
        double change = value_number(&sample->value) - value_number(&sample[-1].value);
        if (sample->value.kind == VALUE_INT && sample[-1].value.kind == VALUE_INT &&
            fabs(change) > fabs(leap))
            leap = change;
    }
    if (fabs(leap) < MIN_LEAP || !ever_moves_by_one(evidence, path))
        return NULL;
    DraftCheck *check = check_new(RULE_CHANGED_BY, path, NULL);
    check->low = leap;
    check->high = 1;
    check->fleeting = true;
    return check;
}

static bool creeps_after(const Evidence *evidence, const char *path)
{
    const Take *slow = evidence_has(evidence, TAKE_SLOW);
    if (!slow)
        return false;
    const GArray *history = take_history(slow, path);
    return history_count_until(history, slow->windows[evidence->step].end) >
           history_count_until(history, slow->windows[MAX(evidence->step - 1, 0)].quiet) + 1;
}

/* Where a walk or a counter was still under way when the tester went on, the script waits for its end. */
static DraftCheck *resting_point(const Evidence *evidence, const char *path)
{
    const Take *slow = evidence_has(evidence, TAKE_SLOW);
    if (!slow)
        return NULL;
    const Value *value = history_value(take_history(slow, path), slow->windows[evidence->step].quiet);
    /* What goes away this late, such as a toast, goes by itself. */
    DraftCheck *check = value->kind == VALUE_ABSENT ? NULL : rule_exact(path, value);
    if (check)
        check->outlasts_tester = true;
    return check;
}

static void add_loose_rules(GPtrArray *rules, const Evidence *evidence, const char *path, const Value *before,
                            const Value *after)
{
    if (before->kind == VALUE_INT && after->kind == VALUE_INT) {
        DraftCheck *changed_by = check_new(RULE_CHANGED_BY, path, NULL);
        changed_by->low = (double)after->integer - (double)before->integer;
        g_ptr_array_add(rules, changed_by);
    }
    g_ptr_array_add(rules, rule_spread(evidence, path));
    if (creeps_after(evidence, path))
        g_ptr_array_add(rules, leap_of(evidence, path));
    if (after->kind == VALUE_STRING && strpbrk(after->string, "0123456789") &&
        !is_unspeakable(after->string)) {
        g_autofree char *holed = text_with_holes(after->string);
        g_ptr_array_add(rules, check_new(RULE_MATCHING, path, &(Value){VALUE_STRING, .string = holed}));
    }
    if (value_is_number(before) && value_is_number(after))
        g_ptr_array_add(rules, direction_of(evidence, path, value_number(after) > value_number(before)));
    /* From nothing or from zero, anything is a change. From one die to the next, the same may come twice. */
    bool was_blank = before->kind == VALUE_STRING ? !*before->string : before->integer == 0;
    if (was_blank && !path_after(path, PATH_EVENTS))
        g_ptr_array_add(rules,
                        check_new(before->kind == VALUE_ABSENT ? RULE_PRESENT : RULE_CHANGED, path, NULL));
}

/* The first value after BEFORE that stayed for the step's settle time. */
static const Value *fleeting_value(const Evidence *evidence, const GArray *history, const Value *before)
{
    const Take *take = evidence->reference;
    const Window *window = &take->windows[evidence->step];
    for (guint i = history_count_until(history, window->acting);
         i + 1 < history_count_until(history, window->end); i++) {
        const Sample *sample = &g_array_index(history, Sample, i);
        if (sample->value.kind != VALUE_ABSENT && !value_equal(&sample->value, before) &&
            take_span_ns(take, MAX(sample->tick, window->taken), sample[1].tick) >
                evidence->settle_ns * 3 / 2)
            return &sample->value;
    }
    return NULL;
}

static void free_rule(void *check)
{
    if (check)
        check_free(check);
}

/* From the strongest to the weakest; some may be NULL. */
static void list_rules(GPtrArray *rules, const Evidence *evidence, const char *path)
{
    const Window *window = &evidence->reference->windows[evidence->step];
    const GArray *history = take_history(evidence->reference, path);
    const Value *before = history_value(history, window->acting),
                *after = history_value(history, window->end);
    bool is_text = path_after(path, PATH_TEXT) != NULL;
    if (restless_at(evidence->draft, evidence->step, path) == RESTLESS_CREEPS) {
        g_ptr_array_add(rules, is_text ? NULL : leap_of(evidence, path));
        return;
    }
    bool came_back = value_equal(before, after);
    if (came_back)
        after = fleeting_value(evidence, history, before);
    if (after)
        g_ptr_array_add(rules, rule_exact(path, after));
    g_ptr_array_add(rules, resting_point(evidence, path));
    if (after && is_text)
        add_text_rules(rules, path, before, after);
    else if (!came_back)
        add_loose_rules(rules, evidence, path, before, after);
}

/* Whether a text of FAMILY that came in STEP went again at TICK. */
static bool follows_another(const Take *take, int step, int tick, const char *family)
{
    for (guint i = 0; i < take->changes[step]->len; i++) {
        const char *path = take->changes[step]->pdata[i];
        const GArray *history = take_history(take, path);
        g_autofree char *own_family = path_family(path);
        if (g_str_equal(own_family, family) && history_value(history, tick - 1)->kind != VALUE_ABSENT &&
            history_value(history, tick)->kind == VALUE_ABSENT &&
            history_value(history, take->windows[step].acting)->kind == VALUE_ABSENT)
            return true;
    }
    return false;
}

/* Whether the text PATH took the place of its like well after the action, as a clock's next second does. */
static bool is_next_in_a_count(const Evidence *evidence, const char *path)
{
    const Take *take = evidence->reference;
    const Window *window = &take->windows[evidence->step];
    const GArray *history = take_history(take, path);
    guint earlier = history_count_until(history, window->acting);
    g_autofree char *family = path_family(path);
    if (!strstr(family, HOLE) || !path_after(path, PATH_TEXT) || !history || earlier == history->len)
        return false;
    int tick = g_array_index(history, Sample, earlier).tick;
    return take_span_ns(take, window->taken, tick) > evidence->settle_ns &&
           follows_another(take, evidence->step, tick, family);
}

/* A toast, a message or a flag may go again by itself; an amount that does was only on its way. */
static bool may_fleet(const Evidence *evidence, const DraftCheck *check)
{
    ValueKind kind = check->value.kind;
    return !check->outlasts_tester && !is_next_in_a_count(evidence, check->path) &&
           (check->rule == RULE_SHOWS || kind == VALUE_BOOL || kind == VALUE_STRING);
}

DraftCheck *rule_strongest(const Evidence *evidence, const char *path)
{
    g_autoptr(GPtrArray) rules = g_ptr_array_new_with_free_func(free_rule);
    list_rules(rules, evidence, path);
    for (guint i = 0; i < rules->len; i++) {
        DraftCheck *check = rules->pdata[i];
        if (!check || !evidence_is_proof(evidence, check))
            continue;
        if (evidence_allows(evidence, check))
            return g_ptr_array_steal_index(rules, i);
        check->fleeting = may_fleet(evidence, check);
        if (check->fleeting && evidence_allows(evidence, check))
            return g_ptr_array_steal_index(rules, i);
    }
    return NULL;
}
