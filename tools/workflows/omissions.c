#include "tools/workflows/omissions.h"

#include <math.h>

/* An action that does nothing, and keeps the numbers and marks of the steps as they are. */
#define NO_ACTION "lag(0)"
/* What comes by itself this much later than twice the action's own delay can be told apart by a timeout. */
#define CLEARLY_LATER_SECONDS 1.5

typedef struct Omission {
    const Prover *prover;
    const Rendering *rendering;
    int step;
    bool has_lesson;
    int replays;
} Omission;

static double seconds_with_action(const Omission *omission)
{
    const Take *plain = draft_take(omission->prover->draft, TAKE_PLAIN);
    const Window *window = &plain->windows[omission->step];
    return (double)take_span_ns(plain, window->acting, window->end) / NS_PER_SECOND;
}

/* How long the step takes in a test that passes without its action, or NAN if the test fails. */
static double seconds_without_action(const Omission *omission)
{
    const Prover *prover = omission->prover;
    g_autoptr(Script) script = prover_script(prover, omission->rendering, omission->step, NO_ACTION, true);
    ReplayOptions options = {.secrets = prover->secrets};
    g_autoptr(Replay) replay = script ? replay_run(prover->draft->config, script, &options, NULL) : NULL;
    int line = g_array_index(omission->rendering->lines, int, omission->step);
    for (guint i = 0; replay && replay->status == STATUS_PASSED && i < replay->steps->len; i++) {
        const StepRecord *record = &g_array_index(replay->steps, StepRecord, i);
        if (record->line == line)
            return (double)(record->end_ns - record->begin_ns) / NS_PER_SECOND;
    }
    return NAN;
}

static Take *take_control(const Omission *omission, double seconds)
{
    const Prover *prover = omission->prover;
    g_autoptr(Script) script = prover_script(prover, omission->rendering, omission->step, NO_ACTION, false);
    Observation observation = {
        .draft = prover->draft,
        .rendering = omission->rendering,
        .script = script,
        .secrets = prover->secrets,
        .kind = TAKE_CONTROL,
        .conditions = conditions_for_seed(prover->draft->seed),
        .omitted_step = omission->step,
        .control_ns = (int64_t)(seconds * NS_PER_SECOND),
    };
    if (script)
        observe(&observation);
    g_clear_error(&observation.error);
    return observation.take;
}

/* Returns whether there was anything left to try. */
static bool find_remedy(Omission *omission, DraftStep *step, double blind_seconds)
{
    if (!step->proves)
        return !step->omission_passes;
    double late_seconds = 2 * seconds_with_action(omission) + CLEARLY_LATER_SECONDS;
    if (blind_seconds >= late_seconds && !step->timeout_limit_seconds) {
        step->timeout_limit_seconds = floor((blind_seconds - step->settle_seconds) * 3 / 4);
        return true;
    }
    omission->replays += !step->control;
    return !step->control && (step->control = take_control(omission, late_seconds + step->settle_seconds));
}

static void try_in_pool(void *data, void *user)
{
    Omission *omission = data;
    DraftStep *step = &omission->prover->draft->steps[omission->step];
    double blind_seconds = seconds_without_action(omission);
    omission->has_lesson = !isnan(blind_seconds) && find_remedy(omission, step, blind_seconds);
    g_debug("without step %d: %s", omission->step, isnan(blind_seconds) ? "fails" : "passes");
    step->omission_passes |= !isnan(blind_seconds);
    step->omission_tried = !omission->has_lesson;
    step->is_blind = step->omission_tried && !isnan(blind_seconds);
}

bool omissions_try(Prover *prover, const Rendering *rendering)
{
    const Draft *draft = prover->draft;
    const Take *plain = draft_take(draft, TAKE_PLAIN);
    if (!plain || plain->failure)
        return false;
    g_autofree Omission *omissions = g_new0(Omission, draft->step_count);
    GThreadPool *pool = g_thread_pool_new(try_in_pool, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (int i = 1, spare = prover_spare_replays(prover); i < draft->step_count && spare > 0; i++) {
        if (!draft_wants_omission(draft, i))
            continue;
        omissions[i] = (Omission){prover, rendering, i, .replays = 1};
        spare--;
        g_thread_pool_push(pool, &omissions[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    bool any_lesson = false;
    for (int i = 1; i < draft->step_count; i++) {
        any_lesson |= omissions[i].has_lesson;
        prover->replays += omissions[i].replays;
    }
    return any_lesson;
}
