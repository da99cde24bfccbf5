/* Lua cannot be wound back. To start over from a checkpoint, the script is run again from its top with its
 * steps skipped, and its reads of the state repeated from memory, until it is there. */
#include "player/flow.h"

#include "player/ask.h"
#include "player/drawing.h"
#include "player/guards.h"
#include "player/handlers.h"
#include "player/step.h"
#include "player/trace.h"
#include "player/way_out.h"

enum { MAX_STEPS = 100000, MAX_CALLS_BETWEEN_STEPS = 20000, MAX_NOTES_SIZE = 1 << 20 };

/* The checkpoint to skip to, for going through the whole script without taking a step. */
enum { THE_END = G_MAXINT };

struct Flow {
    Player *player;
    Handlers *handlers;
    GPtrArray *teardowns; /* Term */
    Term *on_retry;
    GString *notes;
    Location last_step;
    int steps, idle_calls;
    int depth; /* of setups, handlers and the like */

    bool has_left_header, has_left_setup;
    bool owes_on_retry;
    bool has_ended; /* the script was followed to its end */

    int checkpoints; /* passed since the script's top */
    int reads_at_checkpoint;
    int skips_to; /* steps are skipped while fewer checkpoints than this are passed */
    bool is_restarting;
};

Flow *flow_new(Player *player)
{
    Flow *flow = g_new(Flow, 1);
    *flow = (Flow){player, handlers_new(player), g_ptr_array_new_with_free_func(term_unref),
                   .notes = g_string_new(NULL), .owes_on_retry = player->options->attempt > 0};
    return flow;
}

void flow_free(Flow *flow)
{
    handlers_free(flow->handlers);
    g_ptr_array_unref(flow->teardowns);
    term_unref(flow->on_retry);
    g_string_free(flow->notes, true);
    g_free(flow);
}

const char *flow_notes(const Flow *flow)
{
    return flow->notes->str;
}

bool flow_has_handlers(const Flow *flow)
{
    return handlers_exist(flow->handlers);
}

bool flow_is_restarting(const Flow *flow)
{
    return flow->is_restarting;
}

static bool is_rehearsal(const Flow *flow)
{
    return flow->player->session == NULL;
}

static bool is_skipping(const Flow *flow)
{
    return flow->checkpoints < flow->skips_to;
}

static bool follow(Flow *flow, Routine *routine);

static bool follow_steps_of(Flow *flow, const Term *call)
{
    g_autoptr(Routine) routine = routine_of_steps(flow->player->runtime, call);
    flow->depth++;
    bool reached_end = follow(flow, routine);
    flow->depth--;
    return reached_end;
}

bool flow_interrupt(Flow *flow)
{
    Handler *handler = handlers_take_due(flow->handlers);
    if (!handler)
        return player_has_failed(flow->player);
    g_autoptr(Term) call = term_ref(handler_call(handler));
    flow->is_restarting |= follow_steps_of(flow, call) && term_flag(call, "restart");
    handler_finish(handler);
    return true;
}

static bool clean_up_for_retry(Flow *flow)
{
    g_autoptr(Term) on_retry = flow->on_retry ? term_ref(flow->on_retry) : NULL;
    flow->owes_on_retry = false;
    guards_suspend(flow->player->guards, true);
    bool is_clean = !on_retry || follow_steps_of(flow, on_retry);
    guards_suspend(flow->player->guards, false);
    return is_clean;
}

/* Goes on from the failure if the header allows another try of SCOPE, and the game can take one. */
static bool retry(Flow *flow, RetryScope scope)
{
    Player *player = flow->player;
    const Header *header = &player->script->header;
    Cause cause = player->failure.cause;
    bool is_mendable =
        cause == CAUSE_MISMATCH || cause == CAUSE_TARGET || cause == CAUSE_GUARD || cause == CAUSE_GM_REFUSED;
    if (!is_mendable || header->retry_scope != scope || player->replay->retries >= header->max_retries ||
        player->options->lenient || flow->depth > 0 || session_outcome(player->session)->ending)
        return false;
    player->replay->retries++;
    player_pass_over(player);
    g_array_set_size(player->replay->mismatches, 0);
    return clean_up_for_retry(flow);
}

/* Takes *PENDING, if any, to its end. */
static bool finish_step(Flow *flow, Step **pending)
{
    g_autoptr(Step) step = g_steal_pointer(pending);
    if (step && is_rehearsal(flow)) {
        flow->player->replay->checks += step_count_checks(step);
        drawing_plan_step(flow->player->drawing, step_needs_picture(step));
        return true;
    }
    while (step && !step_run(step)) {
        g_autoptr(Step) failed = g_steal_pointer(&step);
        if (!retry(flow, RETRY_STEP) || !(step = step_repeat(failed)))
            return false;
    }
    return true;
}

static bool start_step(Flow *flow, Term *call, Step **pending)
{
    if (!finish_step(flow, pending) || (flow->depth == 0 && flow->owes_on_retry && !clean_up_for_retry(flow)))
        return false;
    if (++flow->steps > MAX_STEPS)
        return player_refuse(flow->player, call->location,
                             "the script is stuck here: it takes more than %d steps", MAX_STEPS);
    flow->idle_calls = 0;
    flow->last_step = call->location;
    *pending = step_new(flow->player, call->call == CALL_EXPECT ? NULL : call);
    return *pending != NULL;
}

static bool expect(Flow *flow, Term *call, Step **pending)
{
    return (*pending || start_step(flow, call, pending)) && step_expect(*pending, call) &&
           finish_step(flow, pending);
}

/* An expect may still follow the action, so its step stays open. */
static bool prepare_to_read(Flow *flow, const Term *call, Step **pending)
{
    if (is_rehearsal(flow))
        return call->call == CALL_SNAPSHOT;
    if (*pending && !step_run_action(*pending))
        return false;
    if (call->call == CALL_SNAPSHOT)
        runtime_snapshot(flow->player->runtime, term_string(call, "name"));
    return true;
}

static void print(Flow *flow, const Term *call)
{
    if (is_rehearsal(flow) || flow->notes->len > MAX_NOTES_SIZE)
        return;
    g_auto(GStrv) values = term_strings(call, "values");
    g_autofree char *line = g_strjoinv(" ", values);
    g_string_append_printf(flow->notes, "%s:%d: %s\n", call->location.file, call->location.line, line);
    trace_mark(flow->player->trace, MARK_NOTE, (int)flow->player->replay->steps->len, line);
}

static void pass_checkpoint(Flow *flow)
{
    flow->checkpoints++;
    flow->reads_at_checkpoint = runtime_count_reads(flow->player->runtime);
}

static bool declare(Flow *flow, Term *call)
{
    switch (call->call) {
    case CALL_SETUP:
        if (!follow_steps_of(flow, call))
            return false;
        pass_checkpoint(flow);
        return true;
    case CALL_CHECKPOINT:
        pass_checkpoint(flow);
        return true;
    case CALL_TEARDOWN:
        g_ptr_array_add(flow->teardowns, term_ref(call));
        return true;
    case CALL_ON_RETRY:
        term_unref(flow->on_retry);
        flow->on_retry = term_ref(call);
        return true;
    case CALL_HANDLER:
        return handlers_add(flow->handlers, call) && !is_rehearsal(flow);
    case CALL_ASK:
    case CALL_WAY_OUT:
        if (is_skipping(flow))
            return true;
        flow->player->replay->checks++;
        flow->last_step = call->location;
        if (call->call == CALL_ASK)
            return ask_judge(flow->player, call);
        return is_rehearsal(flow) || way_out_find(flow->player, call);
    default:
        if (is_rehearsal(flow))
            flow->player->replay->checks += call->call == CALL_ALWAYS;
        else if (flow->skips_to != THE_END)
            guards_add(flow->player->guards, call);
        return !player_has_failed(flow->player);
    }
}

static bool is_in_place(Flow *flow, const Term *call)
{
    const char *name = api[call->call].name;
    bool is_step = term_is(call, KIND_ACTION) || call->call == CALL_EXPECT;
    bool is_preparation = call->call == CALL_SETUP || call->call == CALL_ON_RETRY;
    if (term_is(call, KIND_HEADER) && flow->has_left_header)
        return player_refuse(flow->player, call->location, "%s must come before the first step", name);
    if ((call->call == CALL_SETUP || call->call == CALL_CHECKPOINT) && flow->depth > 0)
        return player_refuse(flow->player, call->location,
                             "%s cannot be used in setup, teardown, handlers or on_retry", name);
    if (is_preparation && flow->has_left_setup)
        return player_refuse(flow->player, call->location, "%s must come before the first step outside setup",
                             name);
    if (++flow->idle_calls > MAX_CALLS_BETWEEN_STEPS && !(is_step && !is_skipping(flow)))
        return player_refuse(
            flow->player, call->location,
            "the script is stuck here: the game stands still between steps, so a loop cannot "
            "wait for it; use expect { holds(...) }");
    flow->has_left_header |= term_needs_game(call);
    flow->has_left_setup |= is_step && flow->depth == 0;
    return true;
}

/* The rehearsal ends at a condition, which may set the script's variables when it is called. */
static bool obey(Flow *flow, Term *call, Step **pending)
{
    if (!is_in_place(flow, call) || (is_rehearsal(flow) && term_find(call, CALL_HOLDS)))
        return false;
    if (term_is(call, KIND_HEADER))
        return true;
    if (term_is(call, KIND_FLOW) || (term_is(call, KIND_ASSERTION) && call->call != CALL_EXPECT))
        return finish_step(flow, pending) && declare(flow, call);
    if (is_skipping(flow)) {
        if (flow->skips_to != THE_END)
            flow->idle_calls = 0;
        return true;
    }
    if (term_is(call, KIND_ACTION))
        return start_step(flow, call, pending);
    if (call->call == CALL_EXPECT)
        return expect(flow, call, pending);
    if (call->call != CALL_PRINT)
        return prepare_to_read(flow, call, pending);
    print(flow, call);
    return true;
}

static bool report(Flow *flow, Fault fault)
{
    g_autofree char *message = fault.message;
    return !message || player_refuse(flow->player, fault.location, "%s", message);
}

/* Returns whether ROUTINE reached its end. */
static bool follow(Flow *flow, Routine *routine)
{
    g_autoptr(Step) pending = NULL;
    while (player_check_lua(flow->player)) {
        Fault fault = {0};
        g_autoptr(Term) call = routine_next(routine, &fault);
        if (!call)
            return report(flow, fault) && finish_step(flow, &pending);
        if (!obey(flow, call, &pending))
            break;
    }
    return false;
}

bool flow_try(Flow *flow, const char *source, int line, bool *missed)
{
    Player *player = flow->player;
    Fault fault = {0};
    g_autoptr(Routine) routine = routine_of_source(player->runtime, source, line, &fault);
    bool went_well = routine ? follow(flow, routine) : report(flow, fault);
    *missed = player->failure.cause == CAUSE_TARGET;
    if (*missed)
        failure_clear(&player->failure);
    return (went_well || *missed) && !session_outcome(player->session)->ending;
}

static void improvise(Flow *flow)
{
    const ReplayOptions *options = flow->player->options;
    guards_forget_all(flow->player->guards);
    bool missed = false;
    for (const char *source; (source = options->improvise(flow->player->session, missed, options->user));) {
        if (!flow_try(flow, source, flow->last_step.line + 1, &missed))
            break;
    }
}

static void forget_declarations(Flow *flow)
{
    handlers_forget_all(flow->handlers);
    guards_forget_all(flow->player->guards);
}

static bool follow_script(Flow *flow, int skips_to)
{
    Player *player = flow->player;
    forget_declarations(flow);
    g_ptr_array_set_size(flow->teardowns, 0);
    flow->has_left_header = flow->has_left_setup = flow->is_restarting = false;
    flow->checkpoints = flow->idle_calls = 0;
    flow->skips_to = skips_to;
    runtime_rewind(player->runtime,
                   skips_to == THE_END ? runtime_count_reads(player->runtime) : flow->reads_at_checkpoint);
    Fault fault = {0};
    g_autoptr(Routine) routine = routine_of_script(player->runtime, player->replay->seed, &fault);
    return routine ? follow(flow, routine) : report(flow, fault);
}

static void check_ending(Flow *flow)
{
    Player *player = flow->player;
    if (is_skipping(flow))
        player_refuse(player, flow->last_step,
                      "started over, the script did not come to its checkpoint again");
    if (player->replay->checks == 0 && !player->options->lenient && !player->options->improvise)
        player_refuse(player, flow->last_step,
                      "the test checks nothing; add an expect { ... } with what should happen");
    if (!is_rehearsal(flow) && !player->options->lenient)
        guards_check_spelling(player->guards);
    if (!is_rehearsal(flow) && !player->exit_was_expected)
        player_check_game(player, flow->last_step);
}

static bool starts_over(Flow *flow)
{
    if (player_has_failed(flow->player) && retry(flow, RETRY_CHECKPOINT))
        return true;
    return flow->is_restarting && !player_has_failed(flow->player);
}

void flow_run(Flow *flow)
{
    while (!follow_script(flow, flow->checkpoints)) {
        if (!starts_over(flow))
            return;
    }
    if (is_rehearsal(flow) && flow->teardowns->len == 0)
        drawing_plan_is_whole(flow->player->drawing);
    if (!is_rehearsal(flow) && flow->player->options->improvise)
        improvise(flow);
    check_ending(flow);
    flow->has_ended = true;
}

/* The failure may have come before the script got to its teardown. */
static void find_teardowns(Flow *flow)
{
    g_autoptr(GPtrArray) known = g_steal_pointer(&flow->teardowns);
    flow->teardowns = g_ptr_array_new_with_free_func(term_unref);
    follow_script(flow, THE_END);
    failure_clear(&flow->player->failure);
    if (flow->teardowns->len < known->len) {
        g_ptr_array_unref(flow->teardowns);
        flow->teardowns = g_steal_pointer(&known);
    }
}

void flow_tear_down(Flow *flow)
{
    Player *player = flow->player;
    if (session_outcome(player->session)->ending || sandbox_is_wrecked(runtime_sandbox(player->runtime)))
        return;
    sandbox_forgive(runtime_sandbox(player->runtime));
    if (!flow->has_ended && runtime_mentions(player->runtime, api[CALL_TEARDOWN].name))
        find_teardowns(flow);
    forget_declarations(flow);
    flow->skips_to = flow->idle_calls = flow->steps = 0;
    flow->is_restarting = false;
    for (guint i = flow->teardowns->len; i-- > 0 && !sandbox_is_wrecked(runtime_sandbox(player->runtime));) {
        Failure earlier = player->failure;
        player->failure = (Failure){0};
        sandbox_forgive(runtime_sandbox(player->runtime));
        follow_steps_of(flow, flow->teardowns->pdata[i]);
        if (earlier.cause) {
            failure_clear(&player->failure);
            player->failure = earlier;
        }
    }
}
