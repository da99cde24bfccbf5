/* A whole run in memory, to ask what any path held at any tick. Host only.
 *
 * Ticks are the first client's, numbered from 1; the state "at" a tick is the state when it ended.
 * Input, GM commands and marks carry the last tick that had ended before them. */
#pragma once
#include "common/event.h"

typedef struct Sample {
    int tick;
    Value value;
} Sample;

typedef struct TimedInput {
    int tick;
    int process;
    Input input;
} TimedInput;

typedef struct TimedGm {
    int tick;
    int process;
    GmRun gm;
} TimedGm;

typedef struct TimedMark {
    int tick;
    MarkKind kind;
    int step;
    char *text;
} TimedMark;

typedef struct Timeline {
    GArray *times_ns;      /* int64_t by tick; tick 0 is at 0 */
    GHashTable *histories; /* path -> GArray of Sample, in order */
    GArray *inputs;        /* TimedInput */
    GArray *gms;           /* TimedGm */
    GArray *marks;         /* TimedMark */
    GHashTable *facts;     /* key -> its last value, from any process */
} Timeline;

Timeline *timeline_new(void);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* An EventHandler whose user data is the timeline. */
void timeline_add(const Event *event, void *timeline);

/* Returns NULL and sets ERROR as journal_read() does. */
Timeline *timeline_load(const char *journal_path, GError **error);

int timeline_last_tick(const Timeline *timeline);
int64_t timeline_time_ns(const Timeline *timeline, int tick);

/* The first tick that ends at or after TIME_NS, or the last one. */
int timeline_tick_at(const Timeline *timeline, int64_t time_ns);

/* TO_TICK, or the earlier tick after FROM_TICK at which something began that the tester undid. */
int timeline_kept_until(const Timeline *timeline, int from_tick, int to_tick);

/* Never NULL; lasts as long as the timeline. */
const Value *timeline_value(const Timeline *timeline, const char *path, int tick);

/* How many of HISTORY's samples are at or before TICK. HISTORY may be NULL. */
guint history_count_until(const GArray *history, int tick);
const Value *history_value(const GArray *history, int tick);

/* The caller owns the result. */
State *timeline_state(const Timeline *timeline, int tick);
