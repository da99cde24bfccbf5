/* A step's checks: from the widest evidence that leaves any, and with the times that they need. */
#include "codegen/stages.h"
#include "codegen/wishes.h"

#include <math.h>

#define BRIEF_SETTLE_SECONDS 0.1
#define TIMEOUT_FACTOR 3
#define TIMEOUT_ROUNDING_SECONDS 5

enum {
    SAME_SEED = TAKE_RECORDING | TAKE_PACED | TAKE_PLAIN,
    ALL_TAKES = SAME_SEED | TAKE_SLOW | TAKE_VARIED,
    MAX_WAITS = 2,
    MAX_UNCHANGED = 2,
};

typedef struct Attempt {
    unsigned kinds;
    bool picture;
    bool real_time; /* only where the world does not wait for the player */
} Attempt;

static const Attempt attempts[] = {
    {ALL_TAKES},
    {SAME_SEED | TAKE_VARIED, .real_time = true},
    {ALL_TAKES, .picture = true},
    {SAME_SEED | TAKE_VARIED, .picture = true},
    {SAME_SEED, .real_time = true},
    {TAKE_PLAIN | TAKE_VARIED, .picture = true},
    {SAME_SEED, .picture = true, .real_time = true},
    {TAKE_PLAIN, .picture = true, .real_time = true},
};

static bool is_candidate(const Evidence *evidence, const char *path)
{
    return !path_after(path, PATH_CELL) &&
           restless_at(evidence->draft, evidence->step, path) != RESTLESS_TICKS;
}

static void add_candidates(GPtrArray *candidates, GHashTable *seen, const Evidence *evidence,
                           const Take *take)
{
    const GPtrArray *changes = take->changes[evidence->step];
    for (guint i = 0; i < changes->len; i++) {
        char *path = changes->pdata[i];
        DraftCheck *check = g_hash_table_add(seen, path) && is_candidate(evidence, path)
                                ? rule_strongest(evidence, path)
                                : NULL;
        if (check)
            g_ptr_array_add(candidates, check);
    }
}

static void pick_from_changes(Evidence *evidence, DraftStep *step)
{
    g_autoptr(GPtrArray) candidates = check_list_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    add_candidates(candidates, seen, evidence, evidence->reference);
    /* It alone shows an answer that came only after the tester had gone on. */
    if (evidence_has(evidence, TAKE_SLOW) && step->action)
        add_candidates(candidates, seen, evidence, evidence_has(evidence, TAKE_SLOW));
    DraftCheck *typed = field_check(evidence);
    if (typed)
        g_ptr_array_add(candidates, typed);
    rank_and_pick(evidence, candidates, step);
}

void choose_timeout(DraftStep *step, const Evidence *evidence)
{
    double needed_seconds = TIMEOUT_FACTOR * (double)evidence_delay_ns(evidence) / NS_PER_SECOND;
    if (needed_seconds > step->timeout_seconds)
        step->timeout_seconds = ceil(needed_seconds / TIMEOUT_ROUNDING_SECONDS) * TIMEOUT_ROUNDING_SECONDS;
}

static bool try_attempt(Draft *draft, int index, const Attempt *attempt, double settle_seconds)
{
    DraftStep *step = &draft->steps[index];
    Evidence evidence;
    if (!evidence_gather(&evidence, draft, index, attempt->kinds, settle_seconds))
        return false;
    DraftCheck *picture = attempt->picture ? choose_picture(&evidence) : NULL;
    if (picture) {
        evidence_accept(&evidence, picture);
        g_ptr_array_add(step->checks, picture);
    }
    if (!attempt->picture)
        pick_from_changes(&evidence, step);
    step->proves = step->checks->len > 0;
    if (step->proves) {
        step->settle_seconds = settle_seconds;
        step->seed_bound = !(attempt->kinds & TAKE_VARIED);
        choose_timeout(step, &evidence);
    }
    evidence_clear(&evidence);
    return step->proves;
}

static bool follows_real_time(const Draft *draft, int index)
{
    bool follows = draft_step_is_real_time(&draft->steps[index]) || plays_surround(draft, index) ||
                   draft->steps[index].timed || draft->steps[index].omission_passes;
    for (int i = 1; i < index && !follows; i++)
        follows = draft->steps[i].seed_bound;
    return follows;
}

static void prove_effect(Draft *draft, int index)
{
    const DraftStep *step = &draft->steps[index];
    bool real_time = follows_real_time(draft, index);
    bool may_use_picture = step->wants_picture && !draft_gave_up_picture(step);
    double settle_seconds = draft->config->settle_seconds;
    /* Amid play the world moves on, so a slow replay's idling there says nothing against a check. */
    for (size_t i = plays_surround(draft, index); i < G_N_ELEMENTS(attempts); i++) {
        const Attempt *attempt = &attempts[i];
        /* A landscape may be made by chance, and a snake be steered by taps. Leaving the action out will show
         * whether such a picture proves anything. */
        bool is_lenient =
            real_time || (attempt->picture && attempt->real_time && step->action && !draft->has_sdk);
        if ((attempt->real_time && !is_lenient) || (attempt->picture && !may_use_picture))
            continue;
        if (try_attempt(draft, index, attempt, settle_seconds) ||
            (is_lenient && try_attempt(draft, index, attempt, MIN(settle_seconds, BRIEF_SETTLE_SECONDS))))
            return;
    }
}

static void add_if_allowed(Evidence *evidence, GPtrArray *checks, DraftCheck *check)
{
    if (check && !check_list_find(checks, check->path) && evidence_allows(evidence, check)) {
        evidence_accept(evidence, check);
        g_ptr_array_add(checks, check);
    } else if (check) {
        check_free(check);
    }
}

static bool changes_in_any(const Evidence *evidence, const char *path)
{
    for (guint i = 0; i < evidence->takes->len; i++) {
        const Take *take = evidence->takes->pdata[i];
        const Window *window = &take->windows[evidence->step];
        const GArray *history = take_history(take, path);
        if (history_count_until(history, window->end) != history_count_until(history, window->acting))
            return true;
    }
    return false;
}

/* A click that did nothing must go on doing nothing: what the steps before it established still holds. */
static void check_unchanged(Evidence *evidence, DraftStep *step)
{
    int end = evidence->reference->windows[evidence->step].end;
    for (int i = evidence->step - 1; i >= 0 && step->checks->len < MAX_UNCHANGED; i--) {
        const GPtrArray *earlier = evidence->draft->steps[i].checks;
        for (guint j = 0; j < earlier->len && step->checks->len < MAX_UNCHANGED; j++) {
            const DraftCheck *check = earlier->pdata[j];
            const Value *value = history_value(take_history(evidence->reference, check->path), end);
            if (value->kind != VALUE_ABSENT && !check->fleeting && !path_after(check->path, PATH_LIKE) &&
                !path_is_typed(check->path) && !changes_in_any(evidence, check->path))
                add_if_allowed(evidence, step->checks, rule_exact(check->path, value));
        }
    }
}

/* Nothing that the step did held in every run. A die may still be checked to show 1 to 6. */
static void check_without_proof(Draft *draft, int index)
{
    DraftStep *step = &draft->steps[index];
    Evidence evidence;
    if (!step->action || !evidence_gather(&evidence, draft, index, ALL_TAKES, step->settle_seconds))
        return;
    const GPtrArray *changes = evidence.reference->changes[index];
    for (guint i = 0; i < changes->len; i++) {
        const char *path = changes->pdata[i];
        if (path_after(path, PATH_CELL) || restless_kind(draft, path))
            continue;
        step->varies |= draft_take(draft, TAKE_VARIED) != NULL;
        if (step->checks->len < MAX_UNCHANGED && !step->timed && !path_after(path, PATH_WIDGET))
            add_if_allowed(&evidence, step->checks, rule_spread(&evidence, path));
    }
    if (step->checks->len == 0 && !step->timed && !draft_step_is_real_time(step))
        check_unchanged(&evidence, step);
    evidence_clear(&evidence);
}

typedef struct LastChange {
    int tick;
    const char *path;
} LastChange;

static int compare_latest_first(const void *left, const void *right)
{
    const LastChange *a = left, *b = right;
    return b->tick - a->tick ?: strcmp(a->path, b->path);
}

/* What the tester waited for is whatever came to rest last before they went on. */
static void choose_waits(Draft *draft, int index)
{
    DraftStep *step = &draft->steps[index];
    Evidence evidence;
    if (!evidence_gather(&evidence, draft, index, ALL_TAKES, step->settle_seconds))
        return;
    const Take *reference = evidence.reference;
    const Window *window = &reference->windows[index];
    g_autoptr(GArray) latest = g_array_new(FALSE, FALSE, sizeof(LastChange));
    for (guint i = 0; i < reference->changes[index]->len; i++) {
        const char *path = reference->changes[index]->pdata[i];
        const GArray *history = take_history(reference, path);
        int tick = g_array_index(history, Sample, history_count_until(history, window->end) - 1).tick;
        if (take_span_ns(reference, window->taken, tick) > evidence.settle_ns / 2 &&
            !path_after(path, PATH_CELL) && !path_after(path, PATH_ENTITY) &&
            !g_str_has_prefix(path, PATH_SERVER))
            g_array_append_vals(latest, &(LastChange){tick, path}, 1);
    }
    g_array_sort(latest, compare_latest_first);
    for (guint i = 0; i < latest->len && step->waits->len < MAX_WAITS; i++) {
        const char *path = g_array_index(latest, LastChange, i).path;
        const Value *value = history_value(take_history(reference, path), window->end);
        const DraftCheck *own = check_list_find(step->checks, path);
        bool is_awaited = own && check_holds(own, reference, window->acting, window->end);
        /* That a clock no longer shows some second is true almost always, and waits for nothing. */
        if ((value->kind != VALUE_ABSENT || !restless_kind(draft, path)) && !is_awaited)
            add_if_allowed(&evidence, step->waits, rule_exact(path, value));
    }
    choose_timeout(step, &evidence);
    evidence_clear(&evidence);
}

/* Nothing shows when the game is ready for the next step, so this one's checks hold for as long as the
 * tester waited. */
static void keep_recorded_time(Draft *draft, int index)
{
    DraftStep *step = &draft->steps[index];
    Evidence evidence;
    if (!evidence_gather(&evidence, draft, index, TAKE_PACED, step->settle_seconds))
        return;
    const Window *window = &evidence.reference->windows[index];
    for (guint i = step->checks->len; i-- > 0;) {
        if (check_holds(step->checks->pdata[i], evidence.reference, window->acting, window->end))
            evidence_accept(&evidence, step->checks->pdata[i]);
        else
            g_ptr_array_remove_index(step->checks, i);
    }
    int64_t rest_ns = draft_dwell_ns(draft, index) - evidence_delay_ns(&evidence);
    step->settle_seconds = MAX(step->settle_seconds, floor(10.0 * (double)rest_ns / NS_PER_SECOND) / 10);
    step->proves &= step->checks->len > 0;
    step->seed_bound &= step->proves;
    evidence_clear(&evidence);
}

void choose_checks(Draft *draft, int index)
{
    DraftStep *step = &draft->steps[index];
    g_ptr_array_set_size(step->checks, 0);
    g_ptr_array_set_size(step->waits, 0);
    step->proves = step->varies = step->seed_bound = false;
    step->settle_seconds = step->timed ? 0 : draft->config->settle_seconds;
    step->timeout_seconds = draft->config->timeout_seconds;
    if (step->exits) {
        g_ptr_array_add(step->checks, check_new(RULE_EXITS, "", NULL));
        step->proves = true;
        return;
    }
    if (step->action || !draft->opening)
        prove_effect(draft, index);
    wishes_grant(draft, index);
    if (step->timeout_limit_seconds)
        step->timeout_seconds = MIN(step->timeout_seconds, step->timeout_limit_seconds);
    if (!step->proves)
        check_without_proof(draft, index);
    if (step->patience == PATIENCE_WAITS)
        choose_waits(draft, index);
    if (step->patience == PATIENCE_RECORDED_TIME)
        keep_recorded_time(draft, index);
}
