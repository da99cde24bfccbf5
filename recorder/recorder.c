#include "recorder/recorder.h"

#include "common/error.h"
#include "common/journal.h"
#include "common/script/gm_policy.h"
#include "common/script/view.h"
#include "recorder/console_keys.h"
#include "recorder/facts.h"
#include "recorder/gm_watch.h"
#include "recorder/redactor.h"

#include <SDL_scancode.h>
#include <glib/gstdio.h>
#include <inttypes.h>

/* What decides which events are written, as of the last one, which may be behind the game. */
typedef struct Gate {
    int tick;
    bool paused;
    bool keys_down[MAX_CLIENTS][SDL_NUM_SCANCODES];
} Gate;

/* Events go from the session through the redactor to the journal. */
struct Recorder {
    RecordOptions options;
    SessionOptions session_options;
    Session *session;
    Secrets *own_secrets; /* if the options have none */
    Redactor *redactor;
    GmWatch gm_watch;
    JournalWriter *journal;
    GError *failure;
    bool stopped;
    int64_t origin_ns; /* the session's time at which the journal begins */

    Gate gate;
    Gate *firm_gate; /* as it was before the redactor's preview; NULL while there is none */
};

static void write_event(Recorder *recorder, const Event *event)
{
    journal_write(event, recorder->journal);
    if (recorder->firm_gate)
        return;
    if (recorder->options.on_event)
        recorder->options.on_event(event, recorder->options.user);
    g_autofree char *warning = gm_watch_see(&recorder->gm_watch, event);
    if (warning && recorder->options.on_warning)
        recorder->options.on_warning(warning, recorder->options.user);
}

static void write_fact(Recorder *recorder, const char *key, const char *value)
{
    if (value)
        write_event(recorder, &(Event){EVENT_FACT, .fact = {key, value}});
}

static bool is_hotkey(const Event *event, const char *name)
{
    return event->kind == EVENT_FACT && g_str_equal(event->fact.key, FACT_HOTKEY) &&
           g_str_has_prefix(event->fact.value, name);
}

static void note_hotkey(Recorder *recorder, const Event *event)
{
    g_autofree char *key = g_strdup_printf(FACT_HOTKEY_TICK "%d", recorder->gate.tick);
    write_fact(recorder, key, event->fact.value);
    if (is_hotkey(event, "pause") && !recorder->options.on_pause_key)
        recorder->gate.paused = !recorder->gate.paused;
}

/* A key's repeats and release are written only if its press was: not for a secret, nor from a pause. */
static bool admit_key(Recorder *recorder, const Event *event)
{
    const Input *key = &event->input;
    if (event->process >= MAX_CLIENTS || key->code < 0 || key->code >= SDL_NUM_SCANCODES)
        return false;
    bool *is_down = &recorder->gate.keys_down[event->process][key->code];
    bool was_down = *is_down;
    *is_down = key->down && (was_down || (!key->count && !recorder->gate.paused));
    return key->down ? *is_down && !recorder->gate.paused : was_down;
}

static bool admit(Recorder *recorder, const Event *event)
{
    if (event->kind != EVENT_INPUT)
        return event->kind != EVENT_GM || !recorder->gate.paused;
    if (event->input.kind == INPUT_KEY)
        return admit_key(recorder, event);
    bool is_button = event->input.kind == INPUT_BUTTON || event->input.kind == INPUT_PAD_BUTTON;
    return !recorder->gate.paused || (is_button && !event->input.down);
}

static void on_redacted_event(const Event *event, void *user)
{
    Recorder *recorder = user;
    recorder->gate.tick += event_is_run_tick(event);
    if (admit(recorder, event))
        write_event(recorder, event);
    if (is_hotkey(event, ""))
        note_hotkey(recorder, event);
}

static void show_preview(const Event *event, void *user)
{
    Recorder *recorder = user;
    if (!recorder->firm_gate) {
        recorder->firm_gate = g_memdup2(&recorder->gate, sizeof recorder->gate);
        journal_begin_tentative(recorder->journal);
    }
    on_redacted_event(event, recorder);
}

static void take_back_preview(void *user)
{
    Recorder *recorder = user;
    if (!recorder->firm_gate)
        return;
    recorder->gate = *recorder->firm_gate;
    g_clear_pointer(&recorder->firm_gate, g_free);
    journal_take_back(recorder->journal);
}

static void on_session_event(const Event *event, void *user)
{
    Recorder *recorder = user;
    recorder->stopped |= is_hotkey(event, "stop");
    if (is_hotkey(event, "pause") && recorder->options.on_pause_key)
        recorder->options.on_pause_key(recorder->options.user);
    Event shifted = *event;
    if (event->kind == EVENT_TICK)
        shifted.tick.now_ns = MAX(event->tick.now_ns - recorder->origin_ns, 0);
    redactor_add(&shifted, recorder->redactor);
}

static void recorder_free(Recorder *recorder)
{
    redactor_free(recorder->redactor);
    gm_watch_clear(&recorder->gm_watch);
    secrets_free(recorder->own_secrets);
    g_clear_error(&recorder->failure);
    g_free(recorder->firm_gate);
    g_free(recorder);
}

static Session *start_session(Recorder *recorder, GError **error)
{
    const RecordOptions *options = &recorder->options;
    g_autofree char *seed = g_strdup_printf("%" PRIu64, options->seed);
    write_fact(recorder, FACT_TEST_NAME, options->title);
    write_fact(recorder, FACT_TEST_HOME, options->home);
    write_fact(recorder, FACT_TEST_SEED, seed);
    g_autofree char *players = g_strdup_printf("%d", options->players);
    write_fact(recorder, FACT_TEST_PLAYERS, options->players > 1 ? players : NULL);
    if (options->session) {
        write_fact(recorder, FACT_TEST_CONTINUES, "yes");
        recorder->origin_ns = session_now_ns(options->session);
        session_redirect(options->session, on_session_event, recorder);
        return options->session;
    }
    recorder->session_options = (SessionOptions){
        .config = options->config,
        .conditions = conditions_for_seed(options->seed),
        .visible = true,
        .capture_input = true,
        .players = options->players,
        .home = options->home,
        .secrets = options->secrets,
        .on_event = on_session_event,
        .user = recorder,
    };
    return session_start(&recorder->session_options, error);
}

Recorder *recorder_start(const RecordOptions *options, GError **error)
{
    JournalWriter *journal = journal_create(options->journal_path, error);
    if (!journal)
        return NULL;
    Recorder *recorder = g_new0(Recorder, 1);
    recorder->options = *options;
    recorder->journal = journal;
    recorder->gm_watch = gm_watch_new(options->config);
    recorder->gm_watch.is_past_setup = options->is_past_setup;
    if (!options->secrets)
        recorder->options.secrets = recorder->own_secrets = secrets_new(options->config->secrets);
    recorder->redactor = redactor_new(recorder->options.secrets, on_redacted_event, recorder);
    redactor_set_preview(recorder->redactor, (Preview){show_preview, take_back_preview});
    recorder->session = start_session(recorder, error);
    if (recorder->session)
        return recorder;
    journal_close(journal, NULL);
    g_unlink(options->journal_path);
    recorder_free(recorder);
    return NULL;
}

bool recorder_tick(Recorder *recorder)
{
    if (recorder->stopped || recorder->failure)
        return false;
    bool is_running = session_run(recorder->session, session_now_ns(recorder->session));
    return journal_flush(recorder->journal, &recorder->failure) && is_running && !recorder->stopped;
}

Session *recorder_session(Recorder *recorder)
{
    return recorder->session;
}

void recorder_flush(Recorder *recorder)
{
    redactor_flush(recorder->redactor);
    if (!recorder->failure)
        journal_flush(recorder->journal, &recorder->failure);
}

void recorder_mark(Recorder *recorder, MarkKind kind, int step, const char *text)
{
    redactor_add(&(Event){EVENT_MARK, .mark = {kind, step, text}}, recorder->redactor);
    recorder_flush(recorder);
}

bool recorder_gm(Recorder *recorder, const char *command, GError **error)
{
    const Config *config = recorder->options.config;
    g_autofree char *objection = NULL;
    if (gm_rule(config, command, false, &objection) == GM_FORBIDDEN)
        return FAIL(error, ERROR_USAGE, "%s", objection);
    View view = {session_state(recorder->session), .secrets = recorder->options.secrets};
    g_autofree char *expanded = view_expand(&view, command);
    if (!expanded)
        return FAIL(error, ERROR_USAGE, "the player has no id yet; log in first");
    if (!session_gm(recorder->session, 0, expanded, NULL) &&
        !console_keys_send(recorder->session, config, expanded))
        return FAIL(error, ERROR_USAGE,
                    "the game has no retake_on_gm() callback, and " CONFIG_FILE " has no gm.console");
    recorder_mark(recorder, MARK_GM, 0, command);
    return true;
}

bool recorder_finish(Recorder *recorder, GError **error)
{
    const Outcome *outcome = session_outcome(recorder->session);
    bool has_ended = outcome->ending != ENDING_NONE && outcome->ending != ENDING_INTERRUPTED;
    Event end = {EVENT_MARK, .mark = {MARK_END, .text = has_ended ? outcome->reason : "the tester stopped"}};
    redactor_flush(recorder->redactor);
    redactor_add(&end, recorder->redactor);
    if (recorder->options.session)
        session_redirect(recorder->session, NULL, NULL);
    else
        session_free(recorder->session);
    bool is_whole = journal_close(recorder->journal, recorder->failure ? NULL : error) && !recorder->failure;
    if (recorder->failure)
        g_propagate_error(error, g_steal_pointer(&recorder->failure));
    recorder_free(recorder);
    return is_whole;
}
