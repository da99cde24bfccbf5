/* A session's side of starts.h. The session's own. */
#pragma once
#include "common/session/internal.h"
#include "common/session/starts.h"

/* The latest run with one set of options. It belongs to one session at a time. */
typedef struct Start {
    char *key;         /* all of a session's options that can differ from test to test */
    GPtrArray *calls;  /* Call: the launch, then each session_run() */
    GPtrArray *moulds; /* Mould: the game after some of them, the earliest first */
    guint proven;      /* the calls that it had before this session added its own */
    char *password, *home;
    bool forks_no_later; /* than its last mould */
    bool is_spoilt;
    StartKind kind; /* of the session that has it */
} Start;

/* starts.c */

/* The start that this thread's loan has for OPTIONS, which may have no calls yet; or NULL. */
Start *start_borrow(const SessionOptions *options);

/* Forgets all but the first COUNT calls. */
void start_cut(Start *start, guint count);

/* share.c. These three are called first, and return whether they stood in for a launch, a run or a send. */
bool share_launch(Session *session);
bool share_run(Session *session, int64_t until_ns);
bool share_send(Session *session, int process, WireType type, const void *payload, size_t size);

/* TYPE is as in a letter of call.h. */
void share_note_heard(Session *session, int process, uint32_t type, const void *payload, size_t size);
void share_note_launched(Session *session);
void share_note_ran(Session *session);

/* The session needs its game for something other than a run. */
void share_leave(Session *session);
void share_free(Share *share);
