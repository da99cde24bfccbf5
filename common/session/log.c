#include "common/session/call.h"
#include "common/session/share.h"

#include <unistd.h>

enum { MAX_LINE_BYTES = 16 << 10, MAX_LOG_BYTES = 4 << 20, MAX_READS_AT_ONCE = 8, LAST_LINES = 5 };

static size_t line_bytes(const LogLine *line)
{
    return sizeof *line + strlen(line->text) + 1;
}

static void end_line(Session *session, Process *process)
{
    g_autofree char *valid = g_utf8_make_valid(process->log_line->str, (gssize)process->log_line->len);
    g_autofree char *text = session_hide_secrets(session, g_strchomp(valid));
    g_string_truncate(process->log_line, 0);

    size_t size = strlen(text) + 1;
    LogLine *line = g_malloc(sizeof *line + size);
    *line = (LogLine){session->now_ns, process->index};
    memcpy(line->text, text, size);
    g_queue_push_tail(&session->log, line);
    for (session->log_bytes += line_bytes(line); session->log_bytes > MAX_LOG_BYTES;) {
        g_autofree LogLine *oldest = g_queue_pop_head(&session->log);
        session->log_bytes -= line_bytes(oldest);
    }

    const char *ready = session->options.config->server.ready;
    if (process->index == PROCESS_SERVER && !session->server_ready && ready) {
        g_autofree char *awaited = port_substitute(ready, session->port);
        session->server_ready = strstr(valid, awaited) != NULL;
    }
    session_emit(session, &(Event){EVENT_LOG, process->index, .log = text});
    if (process->index != PROCESS_SERVER)
        relay_hear_state(session, process->index, text);
    else if (!session->server_log)
        relay_hear(session, text);
}

void session_take_log(Session *session, Process *process, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != '\n')
            g_string_append_c(process->log_line, bytes[i]);
        if (bytes[i] == '\n' || process->log_line->len >= MAX_LINE_BYTES)
            end_line(session, process);
    }
}

void session_read_log(Session *session, Process *process)
{
    char bytes[16 << 10];
    ssize_t size = sizeof bytes;
    for (int reads = 0; reads < MAX_READS_AT_ONCE && size == sizeof bytes; reads++) {
        size = read(process->log_fd, bytes, sizeof bytes);
        if (size > 0) {
            share_note_heard(session, process->index, LETTER_LOG, bytes, (size_t)size);
            session_take_log(session, process, bytes, (size_t)size);
        }
    }
    if (size == 0) {
        close(process->log_fd);
        process->log_fd = -1;
    }
}

static void read_to_the_end(Session *session)
{
    for (int i = 0; i < MAX_PROCESSES; i++) {
        Process *process = session->processes[i];
        if (process)
            session_read_log(session, process);
        if (process && process->log_line->len && session->outcome.ending)
            end_line(session, process);
    }
}

char *session_log(Session *session, int64_t since_ns)
{
    read_to_the_end(session);
    GString *text = g_string_new(NULL);
    for (const GList *link = session->log.head; link; link = link->next) {
        const LogLine *line = link->data;
        const char *prefix = session->processes[line->process]->prefix;
        int64_t ms = line->time_ns / NS_PER_MS;
        if (line->time_ns >= since_ns)
            g_string_append_printf(text, "[%4d.%03d] %.*s%s%s\n", (int)(ms / 1000), (int)(ms % 1000),
                                   (int)strcspn(prefix, "."), prefix, *prefix ? ": " : "", line->text);
    }
    return g_string_free(text, FALSE);
}

char *session_last_words(Session *session, const Process *process)
{
    read_to_the_end(session);
    GString *text = g_string_new(NULL);
    int count = 0;
    for (const GList *link = session->log.tail; link && count < LAST_LINES; link = link->prev) {
        const LogLine *line = link->data;
        if (line->process == process->index && line->text[0]) {
            g_string_prepend(g_string_prepend(text, line->text), "\n    ");
            count++;
        }
    }
    return g_string_free(count ? g_string_prepend(text, "\n  It printed:") : text, FALSE);
}
