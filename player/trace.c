#include "player/trace.h"

struct Trace {
    const ReplayOptions *options;
    const Secrets *secrets;
    GHashTable *held_back; /* while a secret is typed: path -> Held */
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

void trace_event(Trace *trace, const Event *event)
{
    if (!trace->options->on_event || (event->kind == EVENT_INPUT && trace->held_back))
        return;
    bool has_secrets = g_hash_table_size(secrets_values(trace->secrets)) > 0;
    if (has_secrets && event->kind == EVENT_CHANGE)
        on_change(trace, event);
    else if (has_secrets && event->kind == EVENT_GM)
        tell_gm(trace, *event);
    else
        tell(trace, event);
}

void trace_mark(Trace *trace, MarkKind kind, int step, const char *text)
{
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
    g_autofree char *hidden_path = secrets_hide(copy->secrets, path);
    Value hidden = hide_value(copy->secrets, value);
    state_set(copy->state, hidden_path, &hidden);
    value_clear(&hidden);
}

State *state_without_secrets(const State *state, const Secrets *secrets)
{
    Copy copy = {state_new(), secrets};
    state_foreach(state, copy_hidden, &copy);
    return copy.state;
}
