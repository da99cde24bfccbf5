#include "codegen/score.h"

#include "codegen/vocabulary.h"

enum {
    TOPIC_WEIGHT = 1000,
    FAR_DEPTH = 3,
    OBSCURE_DEPTH = 2,
    LOOK_BACK_STEPS = 30,
    FEW_TEXTS = 4,
};

static bool has_suffix_of(const char *path, const char *const *suffixes)
{
    for (; *suffixes; suffixes++)
        if (g_str_has_suffix(path, *suffixes))
            return true;
    return false;
}

static int depth_of(const char *path)
{
    int depth = 0;
    for (; *path; path++)
        depth += *path == '.';
    return depth;
}

bool check_is_of_absence(const DraftCheck *check)
{
    return check->rule == RULE_EQUALS && check->value.kind == VALUE_ABSENT;
}

static Topic topic_of(const DraftCheck *check)
{
    const char *path = check->path;
    if (path_is_typed(path))
        return TOPIC_TYPED;
    if (path_after(path, PATH_TEXT) || path_after(path, PATH_LIKE))
        return check->rule == RULE_SHOWS ? TOPIC_TEXT : TOPIC_LAST_RESORT;
    if (path_after(path, PATH_WIDGET))
        return check_is_of_absence(check) ? TOPIC_LAST_RESORT : TOPIC_WIDGET;
    if (path_after(path, PATH_ENTITY) || path_is_player_id(path))
        return TOPIC_LAST_RESORT;
    return g_str_has_prefix(path, PATH_SERVER) ? TOPIC_SERVER : TOPIC_VALUE;
}

static Topic topic_in(const DraftStep *step, const DraftCheck *check)
{
    Topic topic = topic_of(check);
    if (topic == TOPIC_SERVER || path_process(check->path) == draft_step_client(step))
        return topic;
    return topic == TOPIC_VALUE  ? TOPIC_THEIR_VALUE
           : topic == TOPIC_TEXT ? TOPIC_THEIR_TEXT
                                 : TOPIC_LAST_RESORT;
}

static bool is_own(const DraftStep *step, const DraftCheck *check, const Value *before)
{
    const char *field = path_after(check->path, PATH_WIDGET);
    if (!field || !step->action || before->kind == VALUE_ABSENT || topic_in(step, check) != TOPIC_WIDGET)
        return false;
    if (has_suffix_of(field, (const char *[]){".text", ".filled", NULL}))
        return true;
    bool is_aimed_at = step->widget && g_str_has_prefix(field, step->widget);
    return is_aimed_at && has_suffix_of(field, (const char *[]){".scroll", ".focused", ".enabled", NULL});
}

static bool was_checked_before(const Evidence *evidence, const char *path)
{
    for (int i = MAX(evidence->step - LOOK_BACK_STEPS, 0); i < evidence->step; i++)
        if (check_list_find(evidence->draft->steps[i].checks, path))
            return true;
    return false;
}

const char *path_leaf(const char *path)
{
    return strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
}

/* Whether a text that came with it speaks of it, as "Gold: 50" does of player.gold. */
static bool is_on_screen(const Evidence *evidence, const DraftCheck *check)
{
    enum { MAX_LOOKED_AT = 200 };
    const GPtrArray *changes = evidence->reference->changes[evidence->step];
    for (guint i = changes->len; i-- > 0 && changes->len - i < MAX_LOOKED_AT;) {
        const char *text = path_after(changes->pdata[i], PATH_TEXT);
        if (text && (g_str_match_string(path_leaf(check->path), text, FALSE) ||
                     (check->value.kind == VALUE_STRING && g_str_equal(text, check->value.string))))
            return true;
    }
    return false;
}

/* Whether PATH appeared at TICK by an earlier step's doing, and not with a whole scene. */
static bool came_alone(const Evidence *evidence, const char *path, int tick)
{
    const Take *reference = evidence->reference;
    int step = 0;
    while (reference->windows[step].end < tick)
        step++;
    return was_checked_before(evidence, path) &&
           reference->changes[step]->len < reference->changes[evidence->step]->len / 2;
}

bool check_is_restored(const Evidence *evidence, const DraftCheck *check)
{
    const GArray *history = take_history(evidence->reference, check->path);
    guint count = history_count_until(history, evidence->reference->windows[evidence->step].acting);
    if (count < 2 || g_array_index(history, Sample, count - 1).value.kind != VALUE_ABSENT)
        return false;
    const Sample *left = &g_array_index(history, Sample, count - 2);
    bool is_as_at_first = count == 2 && !came_alone(evidence, check->path, left->tick);
    return value_equal(&left->value, &check->value) && !is_as_at_first;
}

static int score_value(const Evidence *evidence, const DraftCheck *check, const Value *before)
{
    const Value *value = &check->value;
    bool is_blank =
        check->rule == RULE_EQUALS && (value->kind == VALUE_STRING ? !*value->string : !value->integer);
    bool is_float = check->rule == RULE_NEAR || value->kind == VALUE_FLOAT;
    /* What changes in step after step is bookkeeping; what changes seldom is news. */
    const GArray *history = take_history(evidence->reference, check->path);
    int changes = history ? (int)g_bit_storage(history->len) : 0;
    return 60 * was_checked_before(evidence, check->path) + 150 * check_is_restored(evidence, check) +
           45 * is_on_screen(evidence, check) + 40 * (before->kind != VALUE_ABSENT) -
           30 * (is_blank && before->kind == VALUE_ABSENT) - 25 * is_float - 25 * depth_of(check->path) -
           6 * changes - 40 * (path_after(check->path, PATH_EVENTS) && strchr(check->path, '['));
}

static int score_widget(const DraftCheck *check)
{
    const Value *value = &check->value;
    return 60 * has_suffix_of(check->path, (const char *[]){".label", ".text", NULL}) +
           40 * (g_str_has_suffix(check->path, ".visible") && value->integer) +
           30 * g_str_has_suffix(check->path, ".focused") - 8 * depth_of(check->path);
}

bool check_replaces_its_like(const Evidence *evidence, const DraftCheck *check)
{
    g_autofree char *family = path_family(check->path);
    int acting = evidence->reference->windows[evidence->step].acting;
    const GArray *history = strstr(family, HOLE) ? take_history(evidence->reference, family) : NULL;
    int64_t before = history_value(history, acting)->integer;
    return before > 0 &&
           history_value(history, evidence->reference->windows[evidence->step].end)->integer <= before;
}

static int count_texts_gone(const Take *take, int step)
{
    int count = 0;
    for (guint i = 0; i < take->changes[step]->len; i++) {
        const char *path = take->changes[step]->pdata[i];
        const GArray *history = take_history(take, path);
        count +=
            path_after(path, PATH_TEXT) && history_value(history, take->windows[step].end)->integer <
                                               history_value(history, take->windows[step].acting)->integer;
    }
    return count;
}

bool check_is_used_later(const Evidence *evidence, const DraftCheck *check)
{
    const Take *take = evidence->reference;
    const GArray *history = take_history(take, check->path);
    const char *text = path_after(check->path, PATH_TEXT);
    guint next = history_count_until(history, take->windows[evidence->step].end);
    if (!text || !strpbrk(text, "0123456789") || check->fleeting || !history || next == history->len)
        return false;
    const Sample *change = &g_array_index(history, Sample, next);
    return change->value.kind == VALUE_ABSENT &&
           count_texts_gone(take, take_step_at(take, change->tick)) <= FEW_TEXTS;
}

static int score_text(const Evidence *evidence, const DraftStep *step, const DraftCheck *check)
{
    const char *text = path_after(check->path, PATH_TEXT) ?: path_after(check->path, PATH_LIKE);
    const Take *recording = evidence->draft->takes->pdata[0];
    const Value *places =
        timeline_value(evidence->draft->timeline, check->path, recording->windows[evidence->step].end);
    Place place = places->kind == VALUE_PLACES ? *places->places : (Place){0};
    bool has_word = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        has_word |= g_unichar_isalpha(g_utf8_get_char(at));
    const GPtrArray *actions = evidence->draft->actions;
    bool echoes = false;
    for (int i = MAX(evidence->step - LOOK_BACK_STEPS, 0); i < evidence->step; i++) {
        const Action *action = actions->pdata[i];
        bool is_own = i + 1 == evidence->step;
        echoes |= action->kind == ACTION_TYPE &&
                  (is_own ? !!strstr(text, action->text) : g_str_equal(text, action->text));
    }
    if (step->action && step->action->kind == ACTION_SCROLL && step->widget)
        return has_word ? MIN(place.y / 4, 300) - 10 * (strpbrk(text, "0123456789") != NULL) : 0;
    /* A number is what goes wrong, but on a title screen it is a version. */
    int for_number = !g_regex_match_simple("[0-9](?![0-9]|st|nd|rd|th)", text, 0, 0) ? 0
                     : step->action                                                  ? 50
                                                                                     : -50;
    bool is_wrapped_line = g_unichar_islower(g_utf8_get_char(text));
    /* Large text near the top is a title, and is the last to be cut off in a smaller window. */
    return 150 * echoes + 80 * check_replaces_its_like(evidence, check) + for_number + 70 * has_word -
           25 * is_wrapped_line + MIN(place.h, 60) - MIN(place.y / 40, 25) - MIN((int)strlen(text) / 20, 20);
}

/* The game's values among a step's candidates. */
typedef struct Values {
    int count, least_depth;
    bool any_is_plain;
} Values;

static bool has_plain_name(const char *path)
{
    return g_regex_match_simple(GAME_WORDS "|" PROPERTY_WORDS, path_leaf(path), G_REGEX_CASELESS, 0);
}

/* What a far pointer comes to point at is the engine's bookkeeping, such as a list of neighbours. So is a
 * nested field with a name that no player would use, where a variable that is read whole offers plenty of
 * others. */
static bool is_bookkeeping(const Evidence *evidence, const DraftCheck *check, const Value *before,
                           Values values)
{
    int depth = depth_of(check->path);
    if (topic_of(check) != TOPIC_VALUE || path_after(check->path, PATH_EVENTS))
        return false;
    if (depth >= FAR_DEPTH && (before->kind == VALUE_ABSENT || check_is_of_absence(check) ||
                               check_is_loose(check) || depth > values.least_depth + 1))
        return true;
    return !evidence->draft->has_sdk && values.count > MAX_VALUES && depth >= OBSCURE_DEPTH &&
           (depth > values.least_depth || (depth >= FAR_DEPTH && values.any_is_plain)) &&
           !has_plain_name(check->path);
}

static void score(const Evidence *evidence, const DraftStep *step, DraftCheck *check, Values values)
{
    const Take *reference = evidence->reference;
    const Value *before =
        history_value(take_history(reference, check->path), reference->windows[evidence->step].acting);
    /* A loading screen may be too brief to be seen on another day, and a loose check may hold long before the
     * end. */
    bool is_unsure = check->is_shaky || (!step->action && (check->fleeting || check_is_loose(check)));
    bool is_far = is_bookkeeping(evidence, check, before, values);
    Topic topic = is_unsure || is_far           ? TOPIC_LAST_RESORT
                  : is_own(step, check, before) ? TOPIC_OWN
                                                : topic_in(step, check);
    int points = path_after(check->path, PATH_TEXT) || path_after(check->path, PATH_LIKE)
                     ? score_text(evidence, step, check)
                 : path_after(check->path, PATH_WIDGET) ? score_widget(check)
                                                        : score_value(evidence, check, before);
    points -= 45 * check_is_loose(check) + 35 * check->fleeting;
    check->score = -TOPIC_WEIGHT * (int)topic + CLAMP(points, -TOPIC_WEIGHT / 2 + 1, TOPIC_WEIGHT / 2 - 1);
}

Topic scored_topic(const DraftCheck *check)
{
    return (Topic)((TOPIC_WEIGHT / 2 - check->score) / TOPIC_WEIGHT);
}

void score_candidates(const Evidence *evidence, GPtrArray *candidates)
{
    Values values = {.least_depth = G_MAXINT - 1};
    for (guint i = 0; i < candidates->len; i++) {
        const DraftCheck *check = candidates->pdata[i];
        if (topic_of(check) != TOPIC_VALUE)
            continue;
        values.count++;
        values.least_depth = MIN(values.least_depth, depth_of(check->path));
        values.any_is_plain = values.any_is_plain || has_plain_name(check->path);
    }
    for (guint i = 0; i < candidates->len; i++)
        score(evidence, &evidence->draft->steps[evidence->step], candidates->pdata[i], values);
}
