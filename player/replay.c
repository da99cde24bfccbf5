/* A replay from end to end: the rehearsal, the session, the verdict. */
#include "common/error.h"
#include "player/detectors.h"
#include "player/drawing.h"
#include "player/flow.h"
#include "player/guards.h"
#include "player/step.h"
#include "player/trace.h"

#define LOG_SPAN_NS (60 * NS_PER_SECOND)

static void on_change(Player *player, const Event *event)
{
    if (event->change.value->kind == VALUE_ABSENT || event->change.before->kind == VALUE_ABSENT) {
        bool is_text = g_str_has_prefix(path_without_client(event->change.path), PATH_TEXT);
        player->has_drawn_text |= is_text;
        player->shape += !is_text;
    }
    detectors_on_change(player->detectors, event);
    guards_on_change(player->guards, event);
}

static void on_event(const Event *event, void *user)
{
    Player *player = user;
    trace_event(player->trace, event);
    if (event->kind == EVENT_CHANGE)
        on_change(player, event);
    if (event->kind == EVENT_LOG)
        detectors_on_log(player->detectors, event->log);
    if (!player->step || player_has_failed(player))
        return;
    if (event->kind == EVENT_GM)
        step_on_gm(player->step, &event->gm);
    if (event_is_run_tick(event)) {
        detectors_judge(player->detectors, step_location(player->step));
        step_on_tick(player->step);
        guards_judge(player->guards);
    }
}

static void step_record_clear(void *element)
{
    g_free(((StepRecord *)element)->action);
}

static Replay *replay_new(uint64_t seed)
{
    Replay *replay = g_new(Replay, 1);
    *replay = (Replay){
        .mismatches = mismatches_new(), .steps = g_array_new(false, false, sizeof(StepRecord)), .seed = seed};
    g_array_set_clear_func(replay->steps, step_record_clear);
    return replay;
}

void replay_free(Replay *replay)
{
    if (!replay)
        return;
    g_array_unref(replay->mismatches);
    g_array_unref(replay->steps);
    g_clear_pointer(&replay->state, state_free);
    g_free(replay->reason);
    g_free(replay->log);
    g_free(replay->backtrace);
    g_free(replay);
}

static void add_secret(void *name, void *value, void *secrets)
{
    secrets_add(secrets, name, value);
}

static void player_open(Player *player)
{
    const Secrets *given = player->options->secrets;
    player->secrets = secrets_new(given ? NULL : player->config->secrets);
    if (given)
        g_hash_table_foreach(secrets_values(given), add_secret, player->secrets);
    player->guards = guards_new(player);
    player->detectors = detectors_new(player);
    player->trace = trace_new(player->options, player->secrets);
    player->drawing = drawing_new();
    player->action_ticks = g_array_set_size(g_array_new(false, true, sizeof(int)), 1);
    player->shape = 1;
}

static void close_script(Player *player)
{
    g_clear_pointer(&player->flow, flow_free);
    g_clear_pointer(&player->runtime, runtime_free);
}

static void open_script(Player *player)
{
    close_script(player);
    player->runtime = runtime_new(player->config, player->script, player->options->case_index);
    player->flow = flow_new(player);
    player->replay->checks = 0;
}

static void player_close(Player *player)
{
    session_free(player->session);
    close_script(player);
    guards_free(player->guards);
    detectors_free(player->detectors);
    trace_free(player->trace);
    drawing_free(player->drawing);
    secrets_free(player->secrets);
    g_array_unref(player->action_ticks);
    failure_clear(&player->failure);
    failure_clear(&player->passed_over);
}

static SessionOptions session_options(Player *player, Conditions conditions)
{
    const Header *header = &player->script->header;
    const ReplayOptions *options = player->options;
    uint32_t off = options->shortcuts_off | (options->draw ? SHORTCUT_SKIP_DRAWS | SHORTCUT_SKIP_BLITS : 0);
    return (SessionOptions){
        .config = player->config,
        .conditions = conditions,
        .visible = options->watch,
        .capture_input = options->capture_input,
        .shortcuts = player->config->shortcuts & ~off,
        .players = header->players,
        .args = header->args,
        .env = header->env,
        .home = header->home,
        .build = options->build,
        .hang_seconds = MAX(header->hang_seconds, 0),
        .secrets = player->secrets,
        .on_event = on_event,
        .user = player,
    };
}

static const Failure *verdict(const Player *player)
{
    return player_has_failed(player) ? &player->failure : &player->passed_over;
}

static void keep_evidence(Player *player)
{
    Replay *replay = player->replay;
    g_autofree char *log = session_log(player->session, player_now_ns(player) - LOG_SPAN_NS);
    g_autofree char *whole = g_strconcat(log, flow_notes(player->flow), NULL);
    replay->log = secrets_hide_parts(player->secrets, whole);
    /* A game that could not be driven broke off within a tick, perhaps for having millions of values. */
    replay->state = session_outcome(player->session)->ending == ENDING_BROKEN
                        ? state_new()
                        : state_without_secrets(session_state(player->session), player->secrets);
    replay->backtrace = g_strdup(session_outcome(player->session)->backtrace);
    replay->frames_on_demand = g_strcmp0(session_fact(player->session, "draws"), "opengl") != 0 &&
                               !session_fact(player->session, "draws.needed");
}

static void announce_end(Player *player)
{
    const ReplayOptions *options = player->options;
    if (verdict(player)->cause)
        keep_evidence(player);
    if (options->on_mark)
        options->on_mark(player->session, MARK_END, verdict(player)->step, options->user);
}

/* A failure is looked at before the teardown changes the scene, and outranks what goes wrong there. */
static void perform(Player *player)
{
    open_script(player);
    detectors_start(player->detectors);
    runtime_show(player->runtime, session_state(player->session));
    flow_run(player->flow);
    Failure failure = player->failure;
    if (failure.cause)
        announce_end(player);
    player->failure = (Failure){0};
    flow_tear_down(player->flow);
    if (failure.cause) {
        failure_clear(&player->failure);
        player->failure = failure;
    } else {
        announce_end(player);
    }
    trace_mark(player->trace, MARK_END, verdict(player)->step, verdict(player)->reason ?: "passed");
    player->replay->quit_cleanly = outcome_is_clean_quit(session_outcome(player->session));
    player->replay->missed_draws = session_fact(player->session, FACT_DRAWS_MISSED);
    player->replay->game_seconds = ns_to_seconds(player_now_ns(player));
}

static void record_verdict(const Player *player)
{
    Replay *replay = player->replay;
    const Failure *failure = verdict(player);
    replay->cause = failure->cause;
    replay->step = failure->step;
    replay->line = failure->line;
    replay->reason = g_strdup(failure->reason);
    if (failure->cause == CAUSE_SCRIPT)
        replay->status = STATUS_ERROR;
    else if (failure->cause)
        replay->status = player_has_failed(player) || player->options->lenient ? STATUS_FAILED : STATUS_FLAKY;
}

static double seconds_since(int64_t start_us)
{
    return (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
}

static Replay *run_once(const Config *config, const Script *script, const ReplayOptions *options,
                        GError **error)
{
    int64_t start_us = g_get_monotonic_time();
    Conditions conditions =
        options->conditions ? *options->conditions : conditions_for_seed(script->header.seed);
    g_autoptr(Replay) replay = replay_new(conditions.seed);
    Player player = {config, script, options, replay};
    player_open(&player);
    open_script(&player);
    flow_run(player.flow);

    SessionOptions settings = session_options(&player, conditions);
    if (!player_has_failed(&player) && !options->only_rehearses)
        player.session = session_start(&settings, error);
    replay->load_seconds = seconds_since(start_us);
    if (player.session)
        perform(&player);
    bool has_verdict = player.session || options->only_rehearses || player_has_failed(&player);
    record_verdict(&player);
    player_close(&player);
    replay->wall_seconds = seconds_since(start_us);
    return has_verdict ? g_steal_pointer(&replay) : NULL;
}

Replay *replay_run(const Config *config, const Script *script, const ReplayOptions *options, GError **error)
{
    Replay *replay = run_once(config, script, options, error);
    if (!replay || !replay->missed_draws || options->on_event || options->improvise || options->on_pause)
        return replay;
    replay_free(replay);
    ReplayOptions drawn = *options;
    drawn.draw = true;
    return run_once(config, script, &drawn, error);
}
