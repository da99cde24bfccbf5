/* A session's queries and verbs. */
#include "common/session/share.h"

void session_free(Session *session)
{
    if (!session)
        return;
    for (int i = 0; i < MAX_PROCESSES; i++)
        if (session->processes[i])
            process_end(session->processes[i]);
    for (int i = 0; i < MAX_PROCESSES; i++)
        g_clear_pointer(&session->processes[i], process_free);
    g_clear_pointer(&session->share, share_free);
    g_clear_pointer(&session->scratch, work_folder_free);
    port_release(session->port);
    state_free(session->state);
    g_hash_table_unref(session->facts);
    g_queue_clear_full(&session->log, g_free);
    g_free(session->outcome.reason);
    g_free(session->outcome.backtrace);
    g_clear_pointer(&session->server_log, fclose);
    g_free(session->password);
    g_free(session->home);
    g_free(session->picture);
    g_free(session);
}

void session_emit(Session *session, const Event *event)
{
    if (session->options.on_event)
        session->options.on_event(event, session->options.user);
}

void session_end(Session *session, const Process *process, Ending ending, int status, const char *format, ...)
{
    if (session->outcome.ending)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    session->outcome =
        (Outcome){ending, process->index, status, g_strjoin(" ", process_title(process->index), what, NULL)};
}

const Outcome *session_outcome(const Session *session)
{
    return &session->outcome;
}

const State *session_state(const Session *session)
{
    return session->state;
}

int64_t session_now_ns(const Session *session)
{
    return session->now_ns;
}

int session_tick(const Session *session)
{
    return session->tick;
}

GPid session_pid(const Session *session, int process)
{
    return session->processes[process] ? session->processes[process]->pid : 0;
}

const char *session_fact(const Session *session, const char *key)
{
    return g_hash_table_lookup(session->facts, key);
}

GHashTable *session_facts(const Session *session)
{
    return session->facts;
}

const char *session_home(const Session *session)
{
    return session->home;
}

void session_send(Session *session, int process, WireType type, const void *payload, size_t size)
{

    if (!session->turns.of[process].is_scheduled || share_send(session, process, type, payload, size))
        return;
    process_queue(session->processes[process], type, payload, size);
    /* A server would sleep through a command. */
    if (type == WIRE_GM && process == PROCESS_SERVER)
        turns_wake(&session->turns, process, session->now_ns);
}

void session_inject(Session *session, int client, const WireInject *inject)
{
    session_send(session, client, WIRE_INJECT, inject, sizeof *inject);
    session->processes[client]->input_pending = true;
}

bool session_input_is_pending(const Session *session, int client)
{
    return session->processes[client]->input_pending;
}

bool session_gm(Session *session, int client, const char *command, const char *source)
{
    Process *server = session->processes[PROCESS_SERVER];
    Process *handler = session->processes[client]->handles_gm ? session->processes[client] : server;
    if (!handler || !handler->handles_gm)
        return session->options.config->fifo_line && !source && relay_send(session, client, command);
    if (source) {
        g_autoptr(GString) function = g_string_append(g_string_append_c(g_string_new(command), '\0'), source);
        session_send(session, client, WIRE_GM_FUNCTION, function->str, function->len + 1);
        session_send(session, PROCESS_SERVER, WIRE_GM_FUNCTION, function->str, function->len + 1);
    }
    session_send(session, handler->index, WIRE_GM, command, strlen(command) + 1);
    return true;
}

Picture *session_picture(Session *session, int client, const WireRect *region)
{
    if (!session->outcome.ending)
        share_leave(session);
    Process *process = session->processes[client];
    if (session->outcome.ending || process->is_dropped)
        return NULL;
    process_queue(process, WIRE_GET_PIXELS, region ?: &(WireRect){0}, sizeof(WireRect));
    process->stopped = false;
    process_flush(process);
    session->progress_us = g_get_monotonic_time();
    session_await(session, process);
    return g_steal_pointer(&session->picture);
}

const Secrets *session_secrets(const Session *session)
{
    return session->options.secrets;
}

char *session_hide_secrets(const Session *session, const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, session->password, PASSWORD_PLACEHOLDER, 0);
    return secrets_hide(session->options.secrets, plain->str);
}

static void retell_fact(void *key, void *value, void *session)
{
    session_emit(session, &(Event){EVENT_FACT, .fact = {key, value}});
}

static void retell_value(const char *path, const Value *value, void *session)
{
    session_emit(session, &(Event){EVENT_CHANGE, path_process(path), .change = {path, value, &value_absent}});
}

void session_redirect(Session *session, EventHandler *on_event, void *user)
{
    session->options.on_event = on_event;
    session->options.user = user;
    g_hash_table_foreach(session->facts, retell_fact, session);
    state_foreach(session->state, retell_value, session);
}
