#include "codegen/stages.h"
#include "codegen/wishes.h"
#include "common/journal.h"
#include "common/script/gm_policy.h"
#include "common/script/target.h"
#include "common/session/session.h"

#define MIN_DWELL_NS (600 * NS_PER_MS)
#define IDLE_NS (3 * NS_PER_SECOND)
#define LAST_IDLE_NS (8 * NS_PER_SECOND)
/* A game that ends this soon after an action was told to. */
#define EXIT_DELAY_NS (5 * NS_PER_SECOND)

int draft_step_client(const DraftStep *step)
{
    return step->action ? step->action->process : 0;
}

const char *draft_step_prefix(const DraftStep *step)
{
    return process_prefix(draft_step_client(step));
}

bool draft_step_is_real_time(const DraftStep *step)
{
    return step->is_play ||
           (step->action && (step->action->kind == ACTION_HOLD || step->action->kind == ACTION_HOLD_CLICK));
}

/* Whether it points at something with a name, which it waits for. */
static bool has_named_target(const DraftStep *step)
{
    return step->points && !icon_is_used(step) &&
           !g_regex_match_simple("^\\w+\\(at\\(", step->forms->pdata[step->form], 0, 0);
}

/* Moves one State through the recording, since building each step's anew would take quadratic time. */
typedef struct Walk {
    Draft *draft;
    State *state;
    int tick, step;
    int functions;
} Walk;

static void describe_steps_until(Walk *walk, int tick)
{
    for (; walk->step < walk->draft->step_count; walk->step++) {
        DraftStep *step = &walk->draft->steps[walk->step];
        if (step->action->first_tick > tick)
            return;
        const char *tag = walk->draft->opening ? walk->draft->opening->tag : "";
        if (step->action->kind == ACTION_GM_FUNCTION)
            step->side_name = g_strdup_printf("%scommand_%d", tag, ++walk->functions);
        if (!step->is_play)
            forms_list(step, walk->draft->timeline, walk->state);
    }
}

static void walk_event(const Event *event, void *user)
{
    Walk *walk = user;
    take_add(event, walk->draft->takes->pdata[0]);
    if (event->kind == EVENT_CHANGE) {
        state_set(walk->state, event->change.path, event->change.value);
        walk->draft->shows_text |= path_after(event->change.path, PATH_TEXT) != NULL;
    }
    if (event_is_run_tick(event))
        describe_steps_until(walk, ++walk->tick);
}

static void frame_recording(const Draft *draft, Take *recording)
{
    for (int i = 0; i < draft->step_count; i++) {
        const Action *action = draft->steps[i].action;
        int acting = action ? action->first_tick : 0;
        int end = i + 1 < draft->step_count ? draft->steps[i + 1].action->first_tick
                                            : timeline_last_tick(draft->timeline);
        end = MAX(timeline_kept_until(draft->timeline, acting, end), acting);
        recording->windows[i] =
            (Window){acting, MIN(action ? action->last_tick + 1 : 1, end), end, end, true};
    }
    take_finish(recording);
}

static bool ends_by_last_action(const Timeline *timeline, const GPtrArray *actions)
{
    const TimedMark *end =
        timeline->marks->len ? &g_array_index(timeline->marks, TimedMark, timeline->marks->len - 1) : NULL;
    const Action *last = actions->len ? actions->pdata[actions->len - 1] : NULL;
    return end && last && end->kind == MARK_END && g_str_has_suffix(end->text, "exited with status 0") &&
           timeline_time_ns(timeline, end->tick) - timeline_time_ns(timeline, last->last_tick) <
               EXIT_DELAY_NS;
}

static bool is_setup(const Config *config, const Action *action)
{
    bool is_code = action->kind == ACTION_GM_FUNCTION;
    return (is_code || action->kind == ACTION_GM) &&
           gm_rule(config, action->text, is_code, NULL) == GM_SETUP_ONLY;
}

static void add_steps(Draft *draft)
{
    GPtrArray *actions = draft->actions;
    /* Closing the window is how a tester stops, and no part of the test. */
    bool closed = actions->len && ((Action *)actions->pdata[actions->len - 1])->kind == ACTION_CLOSE;
    draft->step_count = (int)actions->len + 1 - closed;
    draft->steps = g_new0(DraftStep, draft->step_count);
    for (int i = 0; i < draft->step_count; i++) {
        DraftStep *step = &draft->steps[i];
        *step = (DraftStep){
            .action = i ? actions->pdata[i - 1] : NULL,
            .forms = g_ptr_array_new_with_free_func(g_free),
            .checks = check_list_new(),
            .waits = check_list_new(),
            .guards = g_ptr_array_new_with_free_func(g_free),
            .unguards = g_ptr_array_new_with_free_func(g_free),
        };
        if (step->action && is_setup(draft->config, step->action))
            draft->setup_steps = i;
    }
    draft->steps[draft->step_count - 1].exits = !closed && ends_by_last_action(draft->timeline, actions);
    plays_arrange(draft);
}

Draft *draft_new(const Config *config, const char *journal, const Timeline *timeline, GPtrArray *actions,
                 const Opening *opening, GError **error)
{
    const char *seed = g_hash_table_lookup(timeline->facts, FACT_TEST_SEED);
    g_autoptr(Draft) draft = g_new(Draft, 1);
    *draft = (Draft){
        .config = config,
        .timeline = timeline,
        .actions = actions,
        .opening = opening,
        .takes = g_ptr_array_new_with_free_func((GDestroyNotify)take_free),
        .restless = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .restless_in_play = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .seed = seed ? g_ascii_strtoull(seed, NULL, 10) : DEFAULT_SEED,
        .draws_slowly = g_strcmp0(g_hash_table_lookup(timeline->facts, "draws"), "opengl") == 0,
        .has_sdk = g_hash_table_contains(timeline->facts, FACT_SDK),
    };
    add_steps(draft);
    g_ptr_array_add(draft->takes, take_new(TAKE_RECORDING, draft->seed, draft->step_count));

    g_autoptr(State) state = state_new();
    Walk walk = {draft, state, .step = 1};
    if (!journal_read(journal, walk_event, &walk, error))
        return NULL;
    describe_steps_until(&walk, G_MAXINT);
    frame_recording(draft, draft->takes->pdata[0]);
    for (int i = 0; i < draft->step_count; i++)
        draft->steps[i].wants_picture |= wishes_need_picture(draft, i);
    draft_learn(draft);
    return g_steal_pointer(&draft);
}

void draft_free(Draft *draft)
{
    for (DraftStep *step = draft->steps; step < draft->steps + draft->step_count; step++) {
        g_ptr_array_unref(step->forms);
        g_ptr_array_unref(step->checks);
        g_ptr_array_unref(step->waits);
        g_ptr_array_unref(step->guards);
        g_ptr_array_unref(step->unguards);
        g_free(step->widget);
        g_free(step->icon);
        g_free(step->side_name);

        g_free(step->doubt);
        g_clear_pointer(&step->control, take_free);
    }
    g_free(draft->steps);
    g_ptr_array_unref(draft->actions);
    g_ptr_array_unref(draft->takes);
    g_hash_table_unref(draft->restless);
    g_hash_table_unref(draft->restless_in_play);
    g_free(draft);
}

void draft_add_take(Draft *draft, Take *take)
{
    if (take->kind == TAKE_PLAIN)
        repeats_note_miss(draft, take);
    g_ptr_array_add(draft->takes, take);
}

const Take *draft_take(const Draft *draft, TakeKind kind)
{
    for (guint i = draft->takes->len; i-- > 0;)
        if (((Take *)draft->takes->pdata[i])->kind == kind)
            return draft->takes->pdata[i];
    return NULL;
}

static bool is_readable(const Draft *draft)
{
    for (int i = 1; i < draft->step_count; i++) {
        const GPtrArray *checks = draft->steps[i].checks;
        if (draft->steps[i].proves && !((DraftCheck *)checks->pdata[0])->picture && !draft->steps[i].exits)
            return true;
    }
    return false;
}

/* Pictures are the last resort: they cannot promise colours or sizes. */
static bool needs_picture(const Draft *draft, int index)
{
    const DraftStep *step = &draft->steps[index];
    const DraftStep *next = index + 1 < draft->step_count ? step + 1 : NULL;
    /* What a recording shows after real-time play seldom holds, and asking only then would cost a round.
     * Where there is text to go by, or OpenGL with no GPU, pictures that may not be needed cost more. */

    bool is_doubtful = draft_step_is_real_time(step) && draft->takes->len == 1 && !draft->has_sdk &&
                       !draft->draws_slowly && !draft->shows_text;
    if (is_doubtful || step->proves ||
        (step->varies && !draft_step_is_real_time(step) && !step->omission_passes))
        return is_doubtful;
    if (!step->action)
        return !draft->opening && (!next || (!has_named_target(next) && !next->is_play));
    return !is_readable(draft) || step->omission_passes;
}

bool draft_checks_anything(const Draft *draft)
{
    for (const DraftStep *step = draft->steps + 1; step < draft->steps + draft->step_count; step++)
        if (step->checks->len > 0 && (step->proves || step->varies || has_named_target(step)))
            return true;
    return false;
}

void draft_drop_checks(Draft *draft)
{
    for (DraftStep *step = draft->steps; step < draft->steps + draft->step_count; step++) {
        g_ptr_array_set_size(step->checks, 0);
        g_ptr_array_set_size(step->waits, 0);
    }
}

bool draft_wants_omission(const Draft *draft, int index)
{
    const DraftStep *step = &draft->steps[index];
    /* With nothing found to check since, it would pass again. */
    bool is_in_vain = step->omission_passes && !step->proves;
    if (draft->has_sdk || step->omission_tried || is_in_vain || step->doubt || step->exits)
        return false;
    /* A button seldom presses itself, whereas a splash screen ends and a world moves on. */
    return !step->proves || !has_named_target(step) || step->wants_picture;
}

bool draft_wants_pictures(const Draft *draft)
{
    for (int i = 0; i < draft->step_count; i++)
        if (draft->steps[i].wants_picture)
            return true;
    return false;
}

static bool ask_for_pictures(Draft *draft)
{
    bool asked = false;
    for (int i = draft->step_count - 1; i >= 0; i--) {
        if (!draft->steps[i].wants_picture && needs_picture(draft, i))
            asked = draft->steps[i].wants_picture = true;
    }
    return asked;
}

static guint hash_checks(const GPtrArray *checks, guint hash)
{
    for (guint i = 0; i < checks->len; i++) {
        const DraftCheck *check = checks->pdata[i];
        g_autofree char *lua = check_format(check, 0);
        hash = hash * 31 + g_str_hash(lua) + (check->picture ? (guint)picture_hash(check->picture) : 0);
    }
    return hash;
}

/* That the test failed without an action says nothing of checks that were chosen since. A step with no proof
 * of its own depends on all those after it. */
static void forget_stale_omissions(Draft *draft)
{
    guint later = 0;
    for (DraftStep *step = draft->steps + draft->step_count - 1; step > draft->steps; step--) {
        guint own = hash_checks(step->checks, 0);
        later = later * 31 + own;
        guint hash = step->proves ? own : later;
        if (hash != step->checks_hash)
            step->omission_tried = step->is_blind = false;
        step->checks_hash = hash;
    }
}

bool draft_learn(Draft *draft)
{
    restless_find(draft);
    bool restart = repair_draft(draft);
    if (!restart)
        icons_choose(draft);
    for (int i = 0; i < draft->step_count; i++)
        choose_checks(draft, i);
    forget_stale_omissions(draft);
    if (!draft->opening || !draft->opening->has_sequel)
        choose_guards(draft);
    restart = restart || (!draft->is_closing && ask_for_pictures(draft));
    if (restart)
        g_ptr_array_set_size(draft->takes, 1);
    return !restart;
}

int64_t draft_dwell_ns(const Draft *draft, int step)
{
    const Take *recording = draft->takes->pdata[0];
    const Window *window = &recording->windows[step];
    if (draft->steps[step].timed)
        return take_span_ns(recording, window->acting, window->end) * 9 / 10;
    /* A quick tester's next action would otherwise be credited with this one's effects. */
    return MAX(take_span_ns(recording, window->taken, window->end), MIN_DWELL_NS);
}

int64_t draft_idle_ns(const Draft *draft, int step)
{
    return draft->steps[step].timed ? 0 : step == draft->step_count - 1 ? LAST_IDLE_NS : IDLE_NS;
}
