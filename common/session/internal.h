/* What the session's files share. */
#pragma once
#include "common/session/port.h"
#include "common/session/process.h"
#include "common/session/session.h"
#include "common/turns.h"
#include "common/work_folder.h"

#include <stdio.h>

/* In a command: a random word that is the same in all of a session's processes, and is kept out of its log.
 */
#define PASSWORD_PLACEHOLDER "{password}"

typedef struct LogLine {
    int64_t time_ns;
    int process;
    char text[];
} LogLine;

typedef struct Share Share;

struct Session {
    SessionOptions options;
    WorkFolder *scratch; /* NULL if its game is a fork, or it has none */
    char *home;
    int port;
    char *password;
    FILE *server_log; /* server.log.file, or NULL */
    Process *processes[MAX_PROCESSES];
    Turns turns;
    State *state;
    GHashTable *facts;
    GQueue log; /* LogLine */
    size_t log_bytes;
    bool server_ready;
    Picture *picture; /* the answer to GET_PIXELS */
    Outcome outcome;
    Share *share; /* or NULL */

    int tick;
    int64_t now_ns;
    int64_t hang_us;
    int64_t progress_us; /* the wall time of the last sign of life */
    bool paced;
    int64_t pace_origin_us;
};

/* start.c: the two halves of a cold start. */
Session *session_new(const SessionOptions *options);
bool session_launch(Session *session, GError **error);

/* session.c */
void session_emit(Session *session, const Event *event);
/* Only the first ending counts. The reason is completed with who ended: "the game " + FORMAT. */
void session_end(Session *session, const Process *process, Ending ending, int status, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* messages.c: obeys every whole message that has come from PROCESS. */
void session_read_messages(Session *session, Process *process);
/* Returns false if the message makes no sense. */
bool session_obey(Session *session, Process *process, WireHeader header, const char *payload);

/* Takes VALUE over. */
void session_change(Session *session, int process, const char *path, Value value);

/* relay.c */
bool relay_start(Session *session, GError **error);
/* TEXT with {client}, {fifo} and {password} filled in. The caller frees it. */
char *relay_expand(const Session *session, int client, const char *text);
bool relay_send(Session *session, int client, const char *command);
/* LINE is from the server's log, without secrets. */
void relay_hear(Session *session, const char *line);
void relay_hear_state(Session *session, int process, const char *line);
void relay_follow_file(Session *session);

/* Whether any log, or a client's, yields state or commands. They count at the game time when it is read. */
bool relay_reads_log(const Session *session);
bool relay_reads_client_log(const Session *session);

/* handover.c: the host's side of SHORTCUT_HAND_OVER. */
/* Ahead of the first client's turn: leaves the next ones to it, where that changes nothing. */
void handover_offer(Session *session);
/* Takes them back once it has stopped. */
void handover_end(Session *session);

/* log.c: takes in what PROCESS has printed. */
void session_read_log(Session *session, Process *process);
void session_take_log(Session *session, Process *process, const char *bytes, size_t size);
/* The last few lines that PROCESS printed, ready to follow a message; may be empty. The caller frees it. */
char *session_last_words(Session *session, const Process *process);

/* sanitizer.c */
/* Takes ENV over. The options that it already has win. */
char **sanitizer_add_defaults(char **env);
/* For a PROCESS that has failed: if its log holds a sanitizer's report, ends the run with that as a crash. */
void sanitizer_end_if_reported(Session *session, Process *process);

/* scheduler.c */
/* Waits up to TIMEOUT_MS for news of any process, and takes it in. */
void session_listen(Session *session, int timeout_ms);
/* Lets PROCESS run, and waits until it stops. */
bool session_resume(Session *session, Process *process, WireRun run);

/* watchdog.c */
/* Waits until PROCESS stops. Returns false if the run ended first. */
bool session_await(Session *session, Process *process);
/* Ends the run if the watchdog's time is up or it was interrupted. Returns whether it goes on. */
bool session_check_watchdog(Session *session, Process *running);
