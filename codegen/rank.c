/* Which of a step's possible checks are written, and in which order. */
#include "codegen/score.h"

enum {
    USUAL_CHECKS = 5,

    VALUES_OF_MANY = 5,
    MAX_TEXTS = 4,
    MIN_TEXTS = 2,
    MAX_SERVER_VALUES = 1,
    MAX_SHARED_SERVER_VALUES = 4, /* between two players, or with nothing else to go by */
    MAX_RESTORED = 10,
    MAX_SIBLINGS_OF_MANY = 2,
};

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
        const char *words = path_after(check->path, PATH_PART);
        return shown && (words ? strstr(shown, words) != NULL : scored_topic(picked) == TOPIC_OWN);
    }
    if (path_after(check->path, PATH_LIKE)) {
        g_autofree char *family = path_family(picked->path);
        return g_str_equal(check->path, family);
    }
    if (scored_topic(check) == TOPIC_SERVER)
        return g_str_equal(path_leaf(check->path), path_leaf(picked->path));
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
        if (check_is_restored(picking->evidence, check))
            return picked < MAX_RESTORED;
        return picked < (check_is_of_absence(check) ? 1 : VALUES_OF_MANY) &&
               count_siblings(step, check) < MAX_SIBLINGS_OF_MANY;
    case TOPIC_TEXT:
        if (step->action->kind == ACTION_SCROLL && total > picked)
            return picked == 0 && scrolled_to_the_end(step);
        if (moves_view && total > picked && !check_replaces_its_like(picking->evidence, check))
            return false;
        return picked < MIN_TEXTS || (picked < MAX_TEXTS && (total < USUAL_CHECKS ||
                                                             check_is_used_later(picking->evidence, check)));
    case TOPIC_THEIR_VALUE:
        return picked < MAX_VALUES;
    case TOPIC_THEIR_TEXT:
        return picked == 0 && !moves_view;
    case TOPIC_SERVER:
        if (picking->picked[TOPIC_THEIR_VALUE] || total == picked)
            return picked < MAX_SHARED_SERVER_VALUES;
        return picked < MAX_SERVER_VALUES && total < USUAL_CHECKS;
    case TOPIC_WIDGET:
        return total == 0 ||
               (!picking->evidence->draft->shows_text && picked < MIN_TEXTS + 1 && total < USUAL_CHECKS);
    default:
        /* Only idling shows whether something would have gone by itself. */
        return total == 0 && (!check_is_of_absence(check) || evidence_has(picking->evidence, TAKE_SLOW));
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
    score_candidates(evidence, candidates);
    for (guint i = 0; i < candidates->len; i++)
        picking.offered[scored_topic(candidates->pdata[i])]++;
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
