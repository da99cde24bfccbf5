/* Which of a step's possible checks a tester would name, and in which order. */
#include "codegen/stages.h"

/* In the order in which they are picked. */
typedef enum Topic {
    TOPIC_OWN,   /* the field that was typed in, the list that was scrolled */
    TOPIC_VALUE, /* the game's state */
    TOPIC_TEXT,
    TOPIC_TYPED,       /* a text with the typed words in it */
    TOPIC_THEIR_VALUE, /* on another player's client */
    TOPIC_THEIR_TEXT,
    TOPIC_SERVER,
    TOPIC_WIDGET,
    TOPIC_LAST_RESORT, /* what went away, entities, a text shown once more */
} Topic;

enum {
    USUAL_CHECKS = 5,
    MAX_VALUES = 8, /* all are checked up to here, so that all can be guarded */
    VALUES_OF_MANY = 5,
    MAX_TEXTS = 4,
    MIN_TEXTS = 2,
    MAX_SERVER_VALUES = 1,
    MAX_SHARED_SERVER_VALUES = 4, /* between two players the server is the judge */
    TOPIC_WEIGHT = 1000,
    FAR_DEPTH = 3,
    MAX_RESTORED = 10,
    MAX_SIBLINGS_OF_MANY = 2,
    LOOK_BACK_STEPS = 30,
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

static bool went_away(const DraftCheck *check)
{
    return check->rule == RULE_EQUALS && check->value.kind == VALUE_ABSENT;
}

static Topic topic_of(const DraftCheck *check)
{
    const char *path = check->path;
    if (path_after(path, PATH_PART))
        return TOPIC_TYPED;
    if (path_after(path, PATH_TEXT) || path_after(path, PATH_LIKE))
        return check->rule == RULE_SHOWS ? TOPIC_TEXT : TOPIC_LAST_RESORT;
    if (path_after(path, PATH_WIDGET))
        return went_away(check) ? TOPIC_LAST_RESORT : TOPIC_WIDGET;
    if (path_after(path, PATH_ENTITY) || g_str_equal(path_after(path, ""), PATH_ME))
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
    for (int i = MAX(evidence->step - LOOK_BACK_STEPS, 0); i < evidence->step; i++) {
        const GPtrArray *checks = evidence->draft->steps[i].checks;
        for (guint j = 0; j < checks->len; j++)
            if (g_str_equal(((DraftCheck *)checks->pdata[j])->path, path))
                return true;
    }
    return false;
}

static const char *leaf_of(const char *path)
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
        if (text && (g_str_match_string(leaf_of(check->path), text, FALSE) ||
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

/* A value that comes back as the test had left it, not as it began: what loading a save must get right. */
static bool is_restored(const Evidence *evidence, const DraftCheck *check)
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
    return 60 * was_checked_before(evidence, check->path) + 150 * is_restored(evidence, check) +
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

static bool replaces_its_like(const Evidence *evidence, const DraftCheck *check)
{
    g_autofree char *family = path_family(check->path);
    int acting = evidence->reference->windows[evidence->step].acting;
    const GArray *history = strstr(family, HOLE) ? take_history(evidence->reference, family) : NULL;
    int64_t before = history_value(history, acting)->integer;
    return before > 0 &&
           history_value(history, evidence->reference->windows[evidence->step].end)->integer <= before;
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
    return 150 * echoes + 80 * replaces_its_like(evidence, check) + for_number + 70 * has_word -
           25 * is_wrapped_line + MIN(place.h, 60) - MIN(place.y / 40, 25) - MIN((int)strlen(text) / 20, 20);
}

static void score(const Evidence *evidence, const DraftStep *step, DraftCheck *check, int least_depth)
{
    const Take *reference = evidence->reference;
    const Value *before =
        history_value(take_history(reference, check->path), reference->windows[evidence->step].acting);
    /* A loading screen may be too brief to be seen on another day. */
    bool is_unsure = check->is_shaky || (check->fleeting && !step->action);
    /* What a far pointer comes to point at is the engine's bookkeeping, such as a list of neighbours. */
    bool is_far = depth_of(check->path) >= FAR_DEPTH && topic_of(check) == TOPIC_VALUE &&
                  !path_after(check->path, PATH_EVENTS) &&
                  (before->kind == VALUE_ABSENT || went_away(check) || check_is_loose(check) ||
                   depth_of(check->path) > least_depth + 1);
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

static Topic scored_topic(const DraftCheck *check)
{
    return (Topic)((TOPIC_WEIGHT / 2 - check->score) / TOPIC_WEIGHT);
}

static int compare_scores(const void *left, const void *right)
{
    const DraftCheck *a = *(DraftCheck *const *)left, *b = *(DraftCheck *const *)right;
    return b->score - a->score ?: strcmp(a->path, b->path);
}

/* Whether CHECK only says again what PICKED says. */
static bool repeats(const DraftCheck *check, const DraftCheck *picked)
{
    const char *text = path_after(check->path, PATH_TEXT);
    if (text && scored_topic(picked) == TOPIC_OWN && picked->value.kind == VALUE_STRING)
        return g_str_equal(text, picked->value.string);
    if (scored_topic(check) == TOPIC_TYPED) {
        const char *shown = scored_topic(picked) == TOPIC_OWN && picked->value.kind == VALUE_STRING
                                ? picked->value.string
                                : path_after(picked->path, PATH_TEXT);
        return shown && strstr(shown, path_after(check->path, PATH_PART));
    }
    if (scored_topic(check) == TOPIC_SERVER)
        return g_str_equal(leaf_of(check->path), leaf_of(picked->path));
    return g_str_equal(check->path, picked->path);
}

typedef struct Picking {
    const Evidence *evidence;
    const DraftStep *step;
    int offered[TOPIC_LAST_RESORT + 1], picked[TOPIC_LAST_RESORT + 1];
} Picking;

/* How many of STEP's checks are of the same list as CHECK. */
static int count_siblings(const DraftStep *step, const DraftCheck *check)
{
    const char *index = strrchr(check->path, '[');
    int count = 0;
    for (guint i = 0; index && g_str_has_suffix(index, "]") && i < step->checks->len; i++)
        count += strncmp(((DraftCheck *)step->checks->pdata[i])->path, check->path,
                         (size_t)(index + 1 - check->path)) == 0;
    return count;
}

/* At a list's end its last row shows whatever the window's size. */
static bool scrolled_to_the_end(const DraftStep *step)
{
    const DraftCheck *first = step->checks->pdata[0];
    return first->rule == RULE_NEAR && first->low == 1;
}

static bool has_room(const Picking *picking, const DraftCheck *check)
{
    const DraftStep *step = picking->step;
    int total = (int)step->checks->len, picked = picking->picked[scored_topic(check)];
    /* The launch changes everything, and needs only something to wait for. */
    if (!step->action)
        return total == 0 && (scored_topic(check) != TOPIC_VALUE || !picking->offered[TOPIC_TEXT]);
    /* What else comes into view while scrolling or walking depends on the window's size. */
    bool moves_view = draft_step_is_real_time(step) || strstr(step->forms->pdata[step->form], "(tile(");
    switch (scored_topic(check)) {
    case TOPIC_OWN:
    case TOPIC_TYPED:
        return true;
    case TOPIC_VALUE:
        if (picking->offered[TOPIC_VALUE] <= MAX_VALUES)
            return true;
        if (is_restored(picking->evidence, check))
            return picked < MAX_RESTORED;
        return picked < (went_away(check) ? 1 : VALUES_OF_MANY) &&
               count_siblings(step, check) < MAX_SIBLINGS_OF_MANY;
    case TOPIC_TEXT:
        if (step->action->kind == ACTION_SCROLL && total > picked)
            return picked == 0 && scrolled_to_the_end(step);
        if (moves_view && total > picked && !replaces_its_like(picking->evidence, check))
            return false;
        return picked < MIN_TEXTS || (picked < MAX_TEXTS && total < USUAL_CHECKS);
    case TOPIC_THEIR_VALUE:
        return picked < MAX_VALUES;
    case TOPIC_THEIR_TEXT:
        return picked == 0 && !moves_view;
    case TOPIC_SERVER:
        if (picking->picked[TOPIC_THEIR_VALUE])
            return picked < MAX_SHARED_SERVER_VALUES;
        return picked < MAX_SERVER_VALUES && total < USUAL_CHECKS;
    case TOPIC_WIDGET:
        return total == 0 ||
               (!picking->evidence->draft->shows_text && picked < MIN_TEXTS + 1 && total < USUAL_CHECKS);
    default:
        /* Only idling shows whether something would have gone by itself. */
        return total == 0 && (!went_away(check) || evidence_has(picking->evidence, TAKE_SLOW));
    }
}

/* What is on the screen reads first, as a tester would say it. */
static int compare_for_reading(const void *left, const void *right)
{
    const DraftCheck *a = *(DraftCheck *const *)left, *b = *(DraftCheck *const *)right;
    int rank_a = scored_topic(a) == TOPIC_OWN ? 0 : scored_topic(a) == TOPIC_TEXT ? 1 : 2;
    int rank_b = scored_topic(b) == TOPIC_OWN ? 0 : scored_topic(b) == TOPIC_TEXT ? 1 : 2;
    return rank_a - rank_b ?: compare_scores(left, right);
}

void rank_and_pick(Evidence *evidence, GPtrArray *candidates, DraftStep *step)
{
    Picking picking = {evidence, step};
    int least_depth = G_MAXINT - 1;
    for (guint i = 0; i < candidates->len; i++)
        if (topic_of(candidates->pdata[i]) == TOPIC_VALUE)
            least_depth = MIN(least_depth, depth_of(((DraftCheck *)candidates->pdata[i])->path));
    for (guint i = 0; i < candidates->len; i++) {
        score(evidence, step, candidates->pdata[i], least_depth);
        picking.offered[scored_topic(candidates->pdata[i])]++;
    }
    g_ptr_array_sort(candidates, compare_scores);
    for (guint i = 0; i < candidates->len; i++) {
        DraftCheck *check = candidates->pdata[i];
        bool wanted = has_room(&picking, check);
        bool may_repeat = scored_topic(check) == TOPIC_SERVER && picking.picked[TOPIC_THEIR_VALUE];
        for (guint j = 0; wanted && !may_repeat && j < step->checks->len; j++)
            wanted = !repeats(check, step->checks->pdata[j]);
        if (!wanted || !evidence_allows(evidence, check))
            continue;
        evidence_accept(evidence, check);
        picking.picked[scored_topic(check)]++;
        g_ptr_array_add(step->checks, g_ptr_array_steal_index(candidates, i--));
    }
    g_ptr_array_sort(step->checks, compare_for_reading);
}
