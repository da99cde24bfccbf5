/* Something that happened in a run. A session emits events and a journal stores them, so whatever reads
 * one reads the other. Host only. An event's pointers last for the call that it is passed to. */
#pragma once
#include "common/state.h"

/* Stored in journals: add at the end. */
typedef enum EventKind {
    EVENT_CHANGE,
    EVENT_TICK, /* the process's changes so far are whole */
    EVENT_INPUT,
    EVENT_GM,
    EVENT_FACT,
    EVENT_LOG,
    EVENT_MARK,
    EVENT_KIND_COUNT
} EventKind;

/* Stored in journals: add at the end. */
typedef enum MarkKind {
    MARK_STEP,    /* a step begins, and may have to wait for its target */
    MARK_ACTING,  /* the state is the last one before its input */
    MARK_TAKEN,   /* the game has taken all of its input */
    MARK_SETTLED, /* its checks have held for `settle` */
    MARK_MISSED,  /* they have not, and a lenient replay goes on */
    MARK_END,     /* the run is over; the text says why */
    MARK_NOTE,    /* a tester's words */
    MARK_CHECK,   /* a check that the tester asked for: see codegen/wishes.h */
    MARK_GM,      /* a command that the tester sent from outside the game */
    MARK_UNDO,    /* what the tester did from the tick in `step` on is no part of the test */
    MARK_RETRACT, /* nor is the note or check with this text, from the tick in `step` */
} MarkKind;

typedef struct GmRun {
    int64_t player;
    bool is_code;
    bool accepted;
    const char *command;
    const char *reply;
} GmRun;

typedef struct Event {
    EventKind kind;
    int process;
    union {
        struct {
            const char *path;
            const Value *value;
            const Value *before; /* from a session; NULL from a journal */
        } change;
        WireTick tick;
        Input input;
        GmRun gm;
        struct {
            const char *key;
            const char *value;
        } fact;
        const char *log; /* one line, valid UTF-8, without its end */
        struct {
            MarkKind kind;
            int step; /* from 1 */
            const char *text;
        } mark;
    };
} Event;

typedef void EventHandler(const Event *event, void *user);

static inline const char *process_prefix(int process)
{
    static const char *const prefixes[MAX_PROCESSES] = {
        "", "client2.", "client3.", "client4.", "client5.", "client6.", "client7.", "client8.", PATH_SERVER,
    };
    return prefixes[process];
}

static inline bool event_is_run_tick(const Event *event)
{
    return event->kind == EVENT_TICK && event->process == 0;
}

/* The process whose path PATH is. */
static inline int path_process(const char *path)
{
    int process = PROCESS_SERVER;
    while (!g_str_has_prefix(path, process_prefix(process)))
        process--;
    return process;
}
