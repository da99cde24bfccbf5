#include "player/trace.h"

typedef struct Queued {
    int client;
    WireInject inject;
} Queued;

struct Trace {
    const ReplayOptions *options;
    const Secrets *secrets;
    GHashTable *held_back; /* while a secret is typed: path -> Held */
    GQueue inputs;         /* Queued */
    int64_t now_ns, last_input_ns;
    uint32_t ticks_since_input;
};

typedef struct Held {
    int process;
    Value before;
} Held;

Trace *trace_new(const ReplayOptions *options, const Secrets *secrets)
{
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){options, secrets};
    return trace;
}

void trace_free(Trace *trace)
{
    g_clear_pointer(&trace->held_back, g_hash_table_unref);
    g_queue_clear_full(&trace->inputs, g_free);
    g_free(trace);
}

static void tell(const Trace *trace, const Event *event)
{
    trace->options->on_event(event, trace->options->user);
}

static Value hide_value(const Secrets *secrets, const Value *value)
{
    if (value->kind != VALUE_STRING)
        return value_copy(value);
    return (Value){VALUE_STRING, .string = secrets_hide(secrets, value->string)};
}

static void tell_change(const Trace *trace, int process, const char *path, const Value *value,
                        const Value *before)
{
    g_autofree char *hidden_path = secrets_hide(trace->secrets, path);
    Value hidden = hide_value(trace->secrets, value), hidden_before = hide_value(trace->secrets, before);
    tell(trace, &(Event){EVENT_CHANGE, process, .change = {hidden_path, &hidden, &hidden_before}});
    value_clear(&hidden);
    value_clear(&hidden_before);
}

static void held_free(void *data)
{
    Held *held = data;
    value_clear(&held->before);
    g_free(held);
}

static void on_change(Trace *trace, const Event *event)
{
    const char *path = event->change.path;
    bool is_text = event->change.value->kind == VALUE_STRING || event->change.before->kind == VALUE_STRING ||
                   g_str_has_prefix(path_without_client(path), PATH_TEXT);
    if (!trace->held_back || !is_text) {
        tell_change(trace, event->process, path, event->change.value, event->change.before);
    } else if (!g_hash_table_contains(trace->held_back, path)) {
        Held held = {event->process, value_copy(event->change.before)};
        g_hash_table_insert(trace->held_back, g_strdup(path), g_memdup2(&held, sizeof held));
    }
}

static void tell_gm(const Trace *trace, Event event)
{
    g_autofree char *command = secrets_hide(trace->secrets, event.gm.command);
    g_autofree char *reply = secrets_hide(trace->secrets, event.gm.reply ?: "");
    event.gm.command = command;
    event.gm.reply = reply;
    tell(trace, &event);
}

static void tell_inputs(Trace *trace, bool only_due)
{
    for (const Queued *next; (next = g_queue_peek_head(&trace->inputs));) {
        if (only_due && (trace->ticks_since_input < next->inject.delay_ticks ||
                         trace->now_ns - trace->last_input_ns < next->inject.delay_ns))
            return;
        tell(trace, &(Event){EVENT_INPUT, next->client, .input = next->inject.input});
        g_free(g_queue_pop_head(&trace->inputs));
        trace->ticks_since_input = 0;
        trace->last_input_ns = trace->now_ns;
    }
}

void trace_input(Trace *trace, int client, const WireInject *inject)
{
    if (!trace->options->on_event || trace->held_back)
        return;
    if (g_queue_is_empty(&trace->inputs)) {
        trace->ticks_since_input = 0;
        trace->last_input_ns = trace->now_ns;
    }
    g_queue_push_tail(&trace->inputs, g_memdup2(&(Queued){client, *inject}, sizeof(Queued)));
    tell_inputs(trace, true);
}

void trace_event(Trace *trace, const Event *event)
{
    if (!trace->options->on_event)
        return;
    bool has_secrets = g_hash_table_size(secrets_values(trace->secrets)) > 0;
    if (has_secrets && event->kind == EVENT_CHANGE)
        on_change(trace, event);
    else if (has_secrets && event->kind == EVENT_GM)
        tell_gm(trace, *event);
    else
        tell(trace, event);
    if (event_is_run_tick(event)) {
        trace->now_ns = event->tick.now_ns;
        trace->ticks_since_input++;
        tell_inputs(trace, true);
    }
}

void trace_mark(Trace *trace, MarkKind kind, int step, const char *text)
{
    tell_inputs(trace, kind != MARK_TAKEN);
    g_autofree char *hidden = secrets_hide(trace->secrets, text ?: "");
    trace_event(trace, &(Event){EVENT_MARK, .mark = {kind, step, hidden}});
}

void trace_begin_secret(Trace *trace, int client, const char *name)
{
    Event event = {EVENT_INPUT, client, .input.kind = INPUT_SECRET};
    g_strlcpy(event.input.text, name, sizeof event.input.text);
    trace_event(trace, &event);
    if (!trace->held_back)
        trace->held_back = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, held_free);
}

void trace_end_secret(Trace *trace, const State *state)
{
    g_autoptr(GHashTable) held_back = g_steal_pointer(&trace->held_back);
    if (!held_back)
        return;
    GHashTableIter iterator;
    void *path, *data;
    for (g_hash_table_iter_init(&iterator, held_back); g_hash_table_iter_next(&iterator, &path, &data);) {
        const Held *held = data;
        if (!value_equal(state_get(state, path), &held->before))
            tell_change(trace, held->process, path, state_get(state, path), &held->before);
    }
}

typedef struct Copy {
    State *state;
    const Secrets *secrets;
} Copy;

static void copy_hidden(const char *path, const Value *value, void *user)
{
    const Copy *copy = user;
    g_autofree char *hidden_path =
        (value->kind == VALUE_PLACES ? secrets_hide_parts : secrets_hide)(copy->secrets, path);
    Value hidden = value->kind == VALUE_STRING
                       ? (Value){VALUE_STRING, .string = secrets_hide_parts(copy->secrets, value->string)}
                       : value_copy(value);
    state_set(copy->state, hidden_path, &hidden);
    value_clear(&hidden);
}

State *state_without_secrets(const State *state, const Secrets *secrets)
{
    Copy copy = {state_new(), secrets};
    state_foreach(state, copy_hidden, &copy);
    return copy.state;
}
