/* Obeying one call after another. */
#include "player/flow_internal.h"

#include "player/ask.h"
#include "player/drawing.h"
#include "player/guards.h"
#include "player/step.h"
#include "player/trace.h"
#include "player/way_out.h"

enum { MAX_STEPS = 100000, MAX_CALLS_BETWEEN_STEPS = 20000, MAX_NOTES_SIZE = 1 << 20 };

bool flow_follow_steps_of(Flow *flow, const Term *call)
{
    g_autoptr(Routine) routine = routine_of_steps(flow->player->runtime, call);
    flow->depth++;
    bool reached_end = flow_follow(flow, routine);
    flow->depth--;
    return reached_end;
}

bool flow_interrupt(Flow *flow)
{
    Handler *handler = handlers_take_due(flow->handlers);
    if (!handler)
        return player_has_failed(flow->player);
    g_autoptr(Term) call = term_ref(handler_call(handler));
    flow->is_restarting |= flow_follow_steps_of(flow, call) && term_flag(call, "restart");
    handler_finish(handler);
    return true;
}

static bool clean_up_for_retry(Flow *flow)
{
    g_autoptr(Term) on_retry = flow->on_retry ? term_ref(flow->on_retry) : NULL;
    flow->owes_on_retry = false;
    guards_suspend(flow->player->guards, true);
    bool is_clean = !on_retry || flow_follow_steps_of(flow, on_retry);
    guards_suspend(flow->player->guards, false);
    return is_clean;
}

bool flow_retry(Flow *flow, RetryScope scope)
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
        drawing_plan_step(flow->player->drawing, step_picture_region(step));
        return true;
    }
    while (step && !step_run(step)) {
        g_autoptr(Step) failed = g_steal_pointer(&step);
        if (!flow_retry(flow, RETRY_STEP) || !(step = step_repeat(failed)))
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
        if (!flow_follow_steps_of(flow, call))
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

bool flow_report(Flow *flow, Fault fault)
{
    g_autofree char *message = fault.message;
    return !message || player_refuse(flow->player, fault.location, "%s", message);
}

bool flow_follow(Flow *flow, Routine *routine)
{
    g_autoptr(Step) pending = NULL;
    while (player_check_lua(flow->player)) {
        Fault fault = {0};
        g_autoptr(Term) call = routine_next(routine, &fault);
        if (!call)
            return flow_report(flow, fault) && finish_step(flow, &pending);
        if (!obey(flow, call, &pending))
            break;
    }
    return false;
}
