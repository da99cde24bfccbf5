/* Passes through the whole script.
 *
 * Lua cannot be wound back. To start over from a checkpoint, the script is run again from its top with its
 * steps skipped, and its reads of the state repeated from memory, until it is there. */
#include "player/drawing.h"
#include "player/flow_internal.h"
#include "player/guards.h"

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

bool flow_try(Flow *flow, const char *source, int line, bool *missed)
{
    Player *player = flow->player;
    Fault fault = {0};
    g_autoptr(Routine) routine = routine_of_source(player->runtime, source, line, &fault);
    bool went_well = routine ? flow_follow(flow, routine) : flow_report(flow, fault);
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
    return routine ? flow_follow(flow, routine) : flow_report(flow, fault);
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
    if (player_has_failed(flow->player) && flow_retry(flow, RETRY_CHECKPOINT))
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
        flow_follow_steps_of(flow, flow->teardowns->pdata[i]);
        if (earlier.cause) {
            failure_clear(&player->failure);
            player->failure = earlier;
        }
    }
}
