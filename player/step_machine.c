/* A step's phases. The game runs ahead as far as nothing could need doing, while step_on_tick() follows it.
 * Every phase ends on a tick that the game's state decides, never on where such a run happened to stop. */
#include "player/drawing.h"
#include "player/flow.h"
#include "player/guards.h"
#include "player/step_internal.h"
#include "player/trace.h"

/* How long checks must go on holding when they held before the action too. */
#define UNPROVEN_HOLD_NS (2 * NS_PER_SECOND)

#define NOT_HOLDING (-1)

static double option(const Step *step, const char *name, double otherwise)
{
    return term_number(step->expect, name, term_number(step->action, name, otherwise));
}

static int64_t timeout_ns(const Step *step)
{
    double header = step->player->script->header.timeout_seconds;
    return seconds_to_ns(
        option(step, "timeout", header >= 0 ? header : step->player->config->timeout_seconds));
}

static int64_t patience_with_checks_ns(const Step *step)
{
    const ReplayOptions *options = step->player->options;
    double share =
        options->lenient && options->lenient_timeout_share > 0 ? options->lenient_timeout_share : 1;
    return (int64_t)((double)timeout_ns(step) * share);
}

static int64_t hold_ns(const Step *step)
{
    double header = step->player->script->header.settle_seconds;
    int64_t settle_ns =
        seconds_to_ns(option(step, "settle", header >= 0 ? header : step->player->config->settle_seconds));
    return MAX(settle_ns, step->was_true_before ? UNPROVEN_HOLD_NS : 0);
}

static int64_t now_ns(const Step *step)
{
    return player_now_ns(step->player);
}

/* Handlers and pixels need the session's verbs, which only work between ticks, as does the log. */
static bool goes_tick_by_tick(const Step *step)
{
    return flow_has_handlers(step->player->flow) || (step->checks && checks_need_pixels(step->checks)) ||
           term_find(step->expect, CALL_NO_DEFECT);
}

static void enter(Step *step, Phase phase)
{
    step->phase = phase;
    step->deadline_ns =
        now_ns(step) + (phase == PHASE_COMPARE ? patience_with_checks_ns(step) : timeout_ns(step));
    step->compared_since_ns = now_ns(step);
    step->holding_since_ns = NOT_HOLDING;
}

static void remember(Step *step, const State *before)
{
    if (step->checks)
        step->was_true_before =
            checks_remember(step->checks, before) && step->gesture && step_count_checks(step);
}

static void note_miss(Step *step, int64_t ends_ns)
{
    const char *moment =
        step->action && step->action->call == CALL_CLICK ? "before the click" : "before the action";
    checks_explain(step->checks, step->action ? moment : "at first", step->discrepancies);
    step->phase = PHASE_MISS;
    step->missed_ns = now_ns(step);
    step->miss_ends_ns = ends_ns;
}

static void compare(Step *step)
{
    int64_t now = now_ns(step), since = step->holding_since_ns;
    if (!step->checks || checks_hold(step->checks)) {
        step->holding_since_ns = since == NOT_HOLDING ? now : since;
        if (now >= step->holding_since_ns + hold_ns(step))
            step->phase = PHASE_HELD;
        return;
    }
    step->holding_since_ns = NOT_HOLDING;
    if (since != NOT_HOLDING)
        step->longest_hold_ns = MAX(step->longest_hold_ns, now - since);
    if (step->was_true_before)
        note_miss(step, step->compared_since_ns + hold_ns(step));
    else if (now >= step->deadline_ns)
        note_miss(step, since == NOT_HOLDING ? now : since + hold_ns(step));
}

static void note_taken(Step *step)
{
    trace_mark(step->player->trace, MARK_TAKEN, step->number, NULL);
    step->owes_taken_mark = true;
    enter(step, PHASE_COMPARE);
}

void step_on_tick(Step *step)
{
    if (step->phase == PHASE_TAKE && gesture_is_taken(step->gesture))
        note_taken(step);
    if (step->phase == PHASE_COMPARE && !goes_tick_by_tick(step))
        compare(step);
}

void step_on_gm(Step *step, const GmRun *run)
{
    if (step->gesture && step->phase != PHASE_OVER)
        gesture_on_gm(step->gesture, run);
}

static void attend(Step *step)
{
    drawing_update(step->player, step->number, step_picture_region(step));
    if (step->checks)
        checks_watch(step->checks, true);
}

/* The step goes on after a break, in which its pictures were not watched. */
static void resume(Step *step, Phase phase)
{
    attend(step);
    enter(step, phase);
    if (term_find(step->expect, CALL_LOOKS_LIKE) && !player_has_failed(step->player))
        player_run(step->player, 0);
}

static bool was_interrupted(Step *step)
{
    if (!flow_interrupt(step->player->flow))
        return false;
    if (step->gesture && step->phase == PHASE_WAIT)
        gesture_reset(step->gesture);
    resume(step, step->phase);
    return true;
}

/* Runs on to UNTIL_NS, unless the gesture has waited for the game long enough. */
static void await_gesture(Step *step, int64_t until_ns)
{
    if (gesture_is_on_schedule(step->gesture))
        step->deadline_ns = now_ns(step) + timeout_ns(step);
    else if (now_ns(step) >= step->deadline_ns)
        gesture_give_up(step->gesture, timeout_ns(step));
    if (!player_has_failed(step->player))
        player_run_to_tick(step->player, until_ns, gesture_wake_tick(step->gesture));
}

static void begin(Step *step)
{
    Player *player = step->player;
    StepRecord record = {step_location(step).script_line ?: step_location(step).line,
                         secrets_hide(player->secrets, step->description), now_ns(step), now_ns(step)};
    int tick = session_tick(player->session);
    g_array_append_val(player->replay->steps, record);
    g_array_append_val(player->action_ticks, tick);
    step->number = (int)player->replay->steps->len;
    step->first_mismatch = player->replay->mismatches->len;
    step->interrupted = player->step;
    player->step = step;
    attend(step);
    player_mark(player, MARK_STEP, step->number, step->description);
    if (!step->gesture || term_find(step->expect, CALL_HOLDS))
        remember(step, session_state(player->session));
    enter(step, step->gesture ? PHASE_WAIT : PHASE_COMPARE);
}

/* A repeated action is still compared with the state before the first. */
static void wait_for_target(Step *step)
{
    Player *player = step->player;
    if (was_interrupted(step))
        return;
    if (!gesture_prepare(step->gesture)) {
        await_gesture(step, goes_tick_by_tick(step) ? 0 : gesture_wake_ns(step->gesture));
        return;
    }
    if (step->repeats == 0) {
        step->before = step->is_open ? state_copy(session_state(player->session)) : NULL;
        remember(step, session_state(player->session));
    }
    player_mark(player, MARK_ACTING, step->number, NULL);
    g_array_index(player->action_ticks, int, step->number) = session_tick(player->session);
    enter(step, PHASE_ACT);
}

/* No picture is looked at in the midst of a long gesture, so none is drawn. Returns how long that lasts. */
static int64_t rest_midway(Step *step)
{
    int64_t until_ns = gesture_midway_ns(step->gesture);
    bool was_resting = step->is_resting;
    step->is_resting = until_ns > 0;
    if (was_resting && !step->is_resting) {
        attend(step);
    } else if (step->is_resting && !was_resting) {
        drawing_pause(step->player);
        if (step->checks)
            checks_watch(step->checks, false);
    }
    return until_ns;
}

static void act(Step *step)
{
    bool is_done = gesture_perform(step->gesture);
    int64_t midway_ns = rest_midway(step);
    if (is_done)
        enter(step, PHASE_TAKE);
    else
        await_gesture(step, MIN(gesture_wake_ns(step->gesture), midway_ns ?: NEVER_NS));
}

static void take(Step *step)
{
    const ReplayOptions *options = step->player->options;
    int64_t until_ns = rest_midway(step);
    bool must_stop_when_taken = goes_tick_by_tick(step) || (options->on_mark && !options->only_end_matters);
    if (!until_ns && !must_stop_when_taken)
        until_ns = now_ns(step) + MIN(hold_ns(step), patience_with_checks_ns(step));
    await_gesture(step, until_ns);
}

static void keep_comparing(Step *step)
{
    if (was_interrupted(step))
        return;
    if (step->checks)
        checks_look(step->checks);
    compare(step);
    if (step->phase != PHASE_COMPARE)
        return;
    int64_t until_ns =
        (step->holding_since_ns == NOT_HOLDING ? now_ns(step) : step->holding_since_ns) + hold_ns(step);
    if (now_ns(step) < step->deadline_ns)
        until_ns = MIN(until_ns, step->deadline_ns);
    player_run(step->player, goes_tick_by_tick(step) ? 0 : until_ns);
}

static char *advice_for_miss(const Step *step)
{
    if (term_find(step->expect, CALL_NO_DEFECT) && step_count_checks(step) == 1)
        return g_strdup("If that is harmless:  add some of its words to detect.ignore in " CONFIG_FILE);
    if (step->was_true_before)
        return g_strdup_printf(
            "Every check held before the action too, so they had to go on holding for %g s.",
            ns_to_rough_seconds(hold_ns(step)));
    if (step->longest_hold_ns > 0)
        return g_strdup_printf("The checks held for %g s on the way, but not for the %g s that they must.",
                               ns_to_rough_seconds(step->longest_hold_ns),
                               ns_to_rough_seconds(hold_ns(step)));
    if (term_find(step->expect, CALL_HOLDS) && step_count_checks(step) == 1)
        return NULL;
    return g_strdup_printf("If the new value is intended:  retake update %s", step->player->script->name);
}

static void report_miss(Step *step)
{
    g_autofree char *advice = advice_for_miss(step);
    g_autofree char *circumstance = g_strdup_printf(
        " after %g s of game time", ns_to_rough_seconds(step->missed_ns - step->compared_since_ns));
    checks_illustrate(step->checks, step->discrepancies);
    player_miss(step->player, CAUSE_MISMATCH, step->discrepancies, circumstance, advice);
}

static void miss(Step *step)
{
    bool repeats = step->gesture && !step->was_true_before && step->repeats < option(step, "retry", 0);
    if (!repeats)
        report_miss(step);
    if (!player_has_failed(step->player) && now_ns(step) < step->miss_ends_ns)
        player_run(step->player, step->miss_ends_ns);
    step->phase = PHASE_HELD;
    if (!repeats)
        return;
    step->repeats++;
    g_array_set_size(step->discrepancies, 0);
    gesture_reset(step->gesture);
    enter(step, PHASE_WAIT);
}

/* The game is gone, which is right only after the action of a step that expects it. */
static void conclude(Step *step)
{
    Player *player = step->player;
    const Outcome *outcome = session_outcome(player->session);
    bool may_exit = term_find(step->expect, CALL_EXITS) || term_find(step->expect, CALL_NO_DEFECT);
    bool is_expected = may_exit && step->phase != PHASE_WAIT && outcome->ending == ENDING_EXITED &&
                       outcome->status == 0 && outcome->process == step->expect->client;
    if (!is_expected) {
        player_check_game(player, step_location(step));
        return;
    }
    player->exit_was_expected = true;
    if (step->phase == PHASE_ACT || step->phase == PHASE_TAKE)
        note_taken(step);
    g_array_set_size(step->discrepancies, 0);
    note_miss(step, 0);
    report_miss(step);
    step->phase = PHASE_HELD;
}

static bool may_go_on(Step *step)
{
    Player *player = step->player;
    if (step->owes_taken_mark && player->options->on_mark)
        player->options->on_mark(player->session, MARK_TAKEN, step->number, player->options->user);
    step->owes_taken_mark = false;
    return player_check_lua(player) && !player_has_failed(player) && !flow_is_restarting(player->flow);
}

static bool advance(Step *step)
{
    static void (*const transitions[])(Step *) = {
        [PHASE_NEW] = begin, [PHASE_WAIT] = wait_for_target,   [PHASE_ACT] = act,
        [PHASE_TAKE] = take, [PHASE_COMPARE] = keep_comparing, [PHASE_MISS] = miss,
    };
    while (may_go_on(step) && step->phase != PHASE_HELD) {
        if (step->phase != PHASE_NEW && session_outcome(step->player->session)->ending)
            conclude(step);
        else
            transitions[step->phase](step);
    }
    return may_go_on(step);
}

/* on_mark may run the game further. If it exits meanwhile, the next step may be expecting that. */
static bool finish(Step *step, bool went_well)
{
    Player *player = step->player;
    step->phase = PHASE_OVER;
    if (step->number == 0)
        return false;
    StepRecord *record = &g_array_index(player->replay->steps, StepRecord, step->number - 1);
    record->end_ns = now_ns(step);
    guards_end_step(player->guards, went_well && player->replay->mismatches->len == step->first_mismatch);
    went_well &= !player_has_failed(player);
    record->passed = went_well && player->replay->mismatches->len == step->first_mismatch;
    if (step->gesture)
        gesture_reset(step->gesture);
    if (step->checks)
        checks_watch(step->checks, false);
    if (went_well)
        player_mark(player, record->passed ? MARK_SETTLED : MARK_MISSED, step->number, NULL);
    if (session_outcome(player->session)->ending != ENDING_EXITED)
        player_check_game(player, step_location(step));
    player->step = step->interrupted;
    return went_well && may_go_on(step);
}

bool step_run_action(Step *step)
{
    step->is_open = true;
    return advance(step) || finish(step, false);
}

bool step_run(Step *step)
{
    if (step->is_open && step->checks) {
        remember(step, step->before);
        resume(step, PHASE_COMPARE);
    }
    step->is_open = false;
    if (step->phase != PHASE_NEW)
        guards_judge(step->player->guards);
    step->player->replay->checks += step_count_checks(step);
    return finish(step, advance(step));
}
