/* A session's side of starts.h. The session's own. */
#pragma once
#include "common/session/internal.h"
#include "common/session/starts.h"

/* One beginning. It belongs to one session at a time. */
typedef struct Start {
    char *key;        /* all of a session's options that can differ from test to test */
    GPtrArray *calls; /* the launch, then each session_run(); see share.c */
    Session *mould;   /* the game after the last of them, or NULL */
} Start;

/* starts.c */

/* The start that this thread's loan has for OPTIONS, which may have no calls yet; or NULL. */
Start *start_borrow(const SessionOptions *options);
void start_return(Start *start, StartKind kind);

/* share.c. The first two are called instead of a launch and a run, and return whether they stood in for it.
 */

bool share_launch(Session *session);
bool share_run(Session *session, int64_t until_ns);
void share_note_launched(Session *session);
/* The session needs its game for something other than a run. */
void share_leave(Session *session);
void share_note_heard(Session *session, bool is_log, const void *bytes, size_t size);
/* After the session's processes have ended. */
void share_end(Session *session);
