/* Telling a replay that went another way from one that merely differs, and mending the step at fault. */
#include "codegen/stages.h"

/* With fewer changes than this, a random word among them could be all the difference. */
enum { ENOUGH_TO_JUDGE = 3 };

static bool changed_between(const Take *take, const char *path, int from, int to)
{
    const GArray *history = take_history(take, path);
    return history_count_until(history, to) > history_count_until(history, from);
}

static bool is_telling(const Draft *draft, const Take *take, int step, const char *path)
{
    const Window *window = &take->windows[step];
    const GArray *history = take_history(take, path);
    const Value *after = history_value(history, window->end);
    /* Text goes by itself, and a tooltip or a highlight under the tester's pointer comes late. */
    return !path_after(path, PATH_CELL) && !path_after(path, PATH_ENTITY) && !restless_kind(draft, path) &&
           !value_equal(history_value(history, window->acting), after) &&
           (after->kind != VALUE_ABSENT || !path_after(path, PATH_TEXT));
}

/* What was typed must arrive whole, and a list must end where it did. */
static bool own_result_differs(const Draft *draft, const Take *model, const Take *take, int step,
                               const char *path)
{
    const Action *action = draft->steps[step].action;
    ActionKind kind = action->kind;
    const char *text = path_after(path, PATH_TEXT);
    bool may_erase_otherwise = action->key_repeat && draft->steps[step].form == 0;
    if (text && may_erase_otherwise && (!action->text || strstr(text, action->text)))
        return take_history(take, path) == NULL;
    bool is_own = path_after(path, PATH_WIDGET) &&
                  ((kind == ACTION_TYPE && g_str_has_suffix(path, ".text")) ||
                   ((kind == ACTION_SCROLL || kind == ACTION_DRAG) && g_str_has_suffix(path, ".scroll")));
    int settled = take_tick_after(model, model->windows[step].end, GRACE_NS / 4);
    const Value *value = history_value(take_history(model, path), model->windows[step].end);
    if (!is_own || !value_equal(value, history_value(take_history(model, path), settled)))
        return false;
    g_autoptr(DraftCheck) check = rule_exact(path, value);
    return check && !check_holds(check, take, take->windows[step].acting, take->windows[step].end);
}

static int count_telling(const Draft *draft, const Take *take, int step)
{
    int count = 0;
    for (guint i = 0; i < take->changes[step]->len; i++)
        count += is_telling(draft, take, step, take->changes[step]->pdata[i]);
    return count;
}

/* Whether STEP failed to do in TAKE what it did in MODEL. */
static bool went_astray(const Draft *draft, const Take *model, const Take *take, int step)
{
    const Window *window = &take->windows[step];
    int expected = 0, seen = 0;
    for (guint i = 0; i < model->changes[step]->len; i++) {
        const char *path = model->changes[step]->pdata[i];
        if (!is_telling(draft, model, step, path))
            continue;
        if (own_result_differs(draft, model, take, step, path))
            return true;
        g_autofree char *family = path_family(path);
        const Value *outcome = history_value(take_history(model, path), model->windows[step].end);
        expected++;
        /* What a quick tester saw only during this step, a replay may have seen during the one before. */
        seen += changed_between(take, path, window->acting, window->end) ||
                changed_between(take, family, window->acting, window->end) ||
                value_equal(outcome, history_value(take_history(take, path), window->end));
    }
    if (expected >= ENOUGH_TO_JUDGE)
        return seen * 3 < expected;
    return expected > 0 && seen == 0 && count_telling(draft, take, step) == 0;
}

/* A value that the step changed at the tester's pace did not move: the game was not ready, as in a cooldown.
 */
static bool was_ignored(const DraftStep *step, const Take *take, const Window *window)
{
    for (guint i = 0; i < step->checks->len && step->proves && window->missed; i++) {
        const DraftCheck *check = step->checks->pdata[i];
        bool is_value =
            check->rule != RULE_SHOWS && check->rule != RULE_LOOKS_LIKE && check->rule != RULE_EXITS;
        if (is_value && !changed_between(take, check->path, window->acting, window->end))
            return true;
    }
    return false;
}

static int first_astray(const Draft *draft, const Take *model, const Take *take)
{
    int step = 1;
    for (; step < MIN(model->usable_steps, take->usable_steps); step++) {
        const DraftStep *written = &draft->steps[step];
        bool passed = take->kind == TAKE_PLAIN && written->proves && !take->windows[step].missed;
        bool ignored = take->kind == TAKE_PLAIN && !written->is_play &&
                       written[-1].patience < PATIENCE_RECORDED_TIME && !written[-1].timed &&
                       was_ignored(written, take, &take->windows[step]);
        if (!written->doubt && !written->exits && !passed &&
            (ignored || went_astray(draft, model, take, step)))
            return step;
    }
    return take->lost_target && step == take->usable_steps ? step : 0;
}

static bool try_next_form(DraftStep *step)
{
    if (step->doubt || step->form + 1 >= step->forms->len)
        return false;
    g_debug("%s did not do", (char *)step->forms->pdata[step->form]);
    step->form++;
    return true;
}

/* A game's tick of greatest change, such as a level's start, is the same moment in every run. */
static int busiest_tick(const Draft *draft, const Take *take, int step)
{
    const Window *window = &take->windows[step];
    int span = window->end - window->acting, busiest = 0;
    g_autofree int *counts = g_new0(int, span + 1);
    for (guint i = 0; i < take->changes[step]->len; i++) {
        const char *path = take->changes[step]->pdata[i];
        const GArray *history = take_history(take, path);
        int first = g_array_index(history, Sample, history_count_until(history, window->acting)).tick -
                    window->acting;
        if (is_telling(draft, take, step, path) && ++counts[first] > counts[busiest])
            busiest = first;
    }
    return busiest ? window->acting + busiest : 0;
}

/* A replayed click is not held for as long as the tester's was, which shifts the scene that it starts. */
static bool correct_play_starts(Draft *draft, const Take *recording, const Take *paced)
{
    bool corrected = false;
    for (int i = 1; i < paced->usable_steps; i++) {
        DraftStep *step = &draft->steps[i];
        if (!step->is_play || step->start_corrected || step->anchor == 0)
            continue;
        int recorded = busiest_tick(draft, recording, step->anchor),
            replayed = busiest_tick(draft, paced, step->anchor);
        int late = (recorded - recording->windows[step->anchor].acting) -
                   (replayed - paced->windows[step->anchor].acting);
        step->start_corrected = true;
        if (recorded && replayed && late != 0 && late < step->start_ticks) {
            step->start_ticks -= late;
            corrected = true;
        }
    }
    return corrected;
}

static bool repair_actions(Draft *draft, const Take *recording, const Take *paced)
{
    if (correct_play_starts(draft, recording, paced))
        return true;
    for (int index; (index = first_astray(draft, recording, paced));) {
        DraftStep *step = &draft->steps[index];
        if (try_next_form(step))
            return true;
        if (step->doubt)
            break;
        step->doubt = g_strdup("it does not do on replay what it did when it was recorded");
        if (step->form > 0 && !(paced->lost_target && index == paced->usable_steps)) {
            step->form = 0;
            return true;
        }
    }
    return false;
}

static void forget_from(Draft *draft, int step, unsigned kinds)
{
    for (guint i = 0; i < draft->takes->len; i++) {
        Take *take = draft->takes->pdata[i];
        if ((take->kind & kinds) && take->usable_steps >= step) {
            take->usable_steps = MIN(take->usable_steps, step);
            take->lost_target = false;
            take->failed_step = take->failed_step < step ? take->failed_step : -1;
        }
    }
}

/* Rung by rung: wait for what the tester waited for, keep their time, keep all their times so far. */
static bool repair_pace(Draft *draft, int index)
{
    DraftStep *before = &draft->steps[index - 1];
    if (before->patience < PATIENCE_RECORDED_TIME && !before->timed) {
        before->patience++;
        /* They went on before there was anything to wait for. */
        forget_from(draft, index - 1, TAKE_PLAIN | TAKE_VARIED);
        choose_checks(draft, index - 1);
        if (before->patience == PATIENCE_WAITS && before->waits->len == 0)
            before->patience++;
        return true;
    }
    bool changed = false;
    for (DraftStep *step = draft->steps; step < before; step++) {
        if (step->patience < PATIENCE_RECORDED_TIME && !step->timed) {
            step->patience = PATIENCE_RECORDED_TIME;
            changed = true;
        }
    }
    return changed;
}

static bool is_weakly_checked(const DraftStep *step)
{
    return !step->proves || step->seed_bound || ((DraftCheck *)step->checks->pdata[0])->picture;
}

/* A key that is pressed during a countdown may change too little for went_astray() to tell. What gives it
 * away is that the step's checks from the tester's pace were missed, and no good ones are left. */
static int first_rushed(Draft *draft, const Take *plain)
{
    for (int i = 1; i < plain->usable_steps; i++) {
        const DraftStep *step = &draft->steps[i], *before = step - 1;
        if (before->timed || before->patience == PATIENCE_RECORDED_TIME ||
            !(plain->windows[i].missed || draft_step_is_real_time(step)))
            continue;
        choose_checks(draft, i);
        if (is_weakly_checked(step) && (plain->windows[i].missed || before->patience == PATIENCE_NONE))
            return i;
    }
    return 0;
}

/* A play that began late, after some step waited in vain, was another play. */
static void drop_late_plays(const Draft *draft, const Take *paced, Take *take)
{
    for (int i = 1; i < MIN(take->usable_steps, paced->usable_steps); i++) {
        int anchor = draft->steps[i].anchor;
        bool waited_in_vain = false;
        for (int j = anchor; draft->steps[i].is_play && j < i; j++)
            waited_in_vain |= take->windows[j].missed;
        if (waited_in_vain)
            take->usable_steps = i;
    }
}

/* An entity's id or a label that another seed changes, or a picture that another pace does: the next form may
 * hold under all. */
static void repair_lost_targets(Draft *draft)
{
    for (guint i = 0; i < draft->takes->len; i++) {
        const Take *take = draft->takes->pdata[i];
        if (!take->lost_target || take->failed_step < take->usable_steps)
            continue;
        DraftStep *step = &draft->steps[take->usable_steps];
        if ((take->kind == TAKE_VARIED || (take->kind == TAKE_PLAIN && icon_is_used(step))) &&
            try_next_form(step))
            forget_from(draft, take->usable_steps, TAKE_PLAIN | TAKE_VARIED);
    }
}

bool repair_draft(Draft *draft)
{
    const Take *paced = draft_take(draft, TAKE_PACED), *slow = draft_take(draft, TAKE_SLOW);
    const Take *plain = draft_take(draft, TAKE_PLAIN);
    if (!paced)
        return false;
    if (repair_actions(draft, draft->takes->pdata[0], paced))
        return true;
    for (guint i = 1; i < draft->takes->len; i++)
        drop_late_plays(draft, paced, draft->takes->pdata[i]);
    int astray = slow ? first_astray(draft, paced, slow) : 0;
    if (astray)
        forget_from(draft, astray, TAKE_SLOW);

    repair_lost_targets(draft);

    /* Where a world that does not wait gave another outcome at another pace, the ticks matter. */
    if (plain && !draft->has_sdk && plain->failed_step > 0 && plain->windows[plain->failed_step].missed &&
        plays_pin(draft, plain->failed_step))
        return true;
    astray = plain ? first_astray(draft, paced, plain) : 0;
    int rushed = plain && !draft->has_sdk ? first_rushed(draft, plain) : 0;
    int early = rushed && (!astray || rushed < astray) ? rushed : astray;
    if (early && repair_pace(draft, early)) {
        forget_from(draft, early - 1, TAKE_PLAIN | TAKE_VARIED);
        return false;
    }
    return astray && try_next_form(&draft->steps[astray]);
}
