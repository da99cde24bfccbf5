/* A session's launch or one session_run(): what it asked of its game, and what it heard. The session's own.
 */
#pragma once
#include "common/session/internal.h"

/* The type of a letter with printed bytes. Any other is a message of wire.h. */
enum { LETTER_LOG = WIRE_TYPE_COUNT };

typedef struct Call {
    int64_t until_ns;
    GByteArray *asked, *heard; /* letters */
    int64_t cost_us;
    int repeats; /* by forks that had to catch up */
} Call;

Call *call_new(void);
void call_free(void *call);

void letter_add(GByteArray *letters, int process, uint32_t type, const void *payload, size_t size);

bool calls_ask_alike(const Call *first, const Call *second);

/* Leaves out the log and the greetings, which hold ports and process ids. */
bool calls_hear_alike(const Call *first, const Call *second);

/* Sends CALL's questions to the session's game. */
void call_ask(const Call *call, Session *session);

/* Gives CALL's answers to a session that has no game. */
void call_answer(const Call *call, Session *session);
