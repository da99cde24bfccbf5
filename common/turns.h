/* Whose turn it is among a session's processes: always the one that is furthest behind in game time.
 * Both sides, since the host may leave this to the first client. Plain data. */
#pragma once
#include "common/wire.h"

#include <stdbool.h>

enum { NO_PROCESS = -1 };

typedef struct Turn {
    WireYield yield;
    uint32_t is_scheduled; /* as opposed to absent, dropped, or running free on the real clock */
    uint32_t is_lent;      /* the first client may let it run */
} Turn;

typedef struct Turns {
    int64_t until_ns; /* they end with the first client's first tick at or after this */
    Turn of[MAX_PROCESSES];
} Turns;

int turns_next(const Turns *turns);

/* What PROCESS, whose turn it is, may do. */
WireRun turns_run(const Turns *turns, int process);

/* PROCESS has yielded. If it sent something, those that wait for I/O wake. */
void turns_note_yield(Turns *turns, int process);

/* Brings PROCESS's turn forward to NOW_NS, or to its own time if that is later. */
void turns_wake(Turns *turns, int process, int64_t now_ns);
