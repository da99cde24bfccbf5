/* One run of a draft, as evidence for which checks to write. Host only.
 *
 * A take keeps only what can be checked, under names that are the same in every run: a text is the
 * number of places that show it, and the player's id is {me}. */
#pragma once
#include "common/picture.h"
#include "common/script/target.h"
#include "common/timeline.h"

/* + a text with HOLE for each number: how many such texts are shown. */
#define PATH_LIKE "like:"
/* + some words: how many texts hold them. */
#define PATH_PART "part:"
/* + a text with CARET before and after the characters that may blink in it: how many such texts are shown. */
#define PATH_FIELD "field:"
#define CARET "\x02"

typedef enum TakeKind {
    TAKE_RECORDING = 1 << 0,
    TAKE_PACED = 1 << 1,   /* the same seed, at the tester's pace */
    TAKE_SLOW = 1 << 2,    /* the same seed, idling after each step to see what changes by itself */
    TAKE_PLAIN = 1 << 3,   /* exactly as `retake run` will replay it */
    TAKE_VARIED = 1 << 4,  /* another seed, date, user or lag */
    TAKE_CONTROL = 1 << 5, /* a plain one up to a step whose action is left out */
} TakeKind;

/* The ticks of one step. */
typedef struct Window {
    int acting; /* the last before its input */
    int taken;
    int quiet; /* after this, whatever changes does so by itself */
    int end;
    bool whole;
    bool missed;           /* its checks did not hold */
    Picture *frame;        /* at `end`, or NULL */
    Picture *frame_before; /* before the pointer moved, or NULL */
} Window;

typedef struct Take {
    TakeKind kind;
    uint64_t seed;
    int version; /* of the script, from 1 */
    Timeline *timeline;
    Window *windows; /* by the draft's steps */
    int step_count;
    int usable_steps;    /* from this step on it went another way, and says nothing */
    GPtrArray **changes; /* by step: the paths that changed in it, sorted; not for varied takes */
    int failed_step;     /* the first, or -1 */
    bool lost_target;    /* it ended for want of a target, at usable_steps */
    char *failure;       /* why it did not pass, or NULL */
} Take;

Take *take_new(TakeKind kind, uint64_t seed, int step_count);
void take_free(Take *take);

/* An EventHandler whose user data is the take. */
void take_add(const Event *event, void *take);

/* Call once, when the events and windows are all there. */
void take_finish(Take *take);

/* Makes PATH, a PATH_PART or PATH_FIELD one, known in a finished take. */
void take_count_typed(Take *take, const char *path);

/* NULL for a path that was never there. */
const GArray *take_history(const Take *take, const char *path);
/* The last step whose input came before TICK. */
int take_step_at(const Take *take, int tick);
int64_t take_span_ns(const Take *take, int from_tick, int to_tick);
int take_tick_after(const Take *take, int tick, int64_t span_ns);

/* What follows MARKER (PATH_TEXT, PATH_WIDGET...) in a path of any client, or NULL. */
const char *path_after(const char *path, const char *marker);

/* Whether it is a PATH_PART or PATH_FIELD one. */
bool path_is_typed(const char *path);

/* Whether PATH holds some client's player id. */
bool path_is_player_id(const char *path);

/* The name that PATH shares with its like: for a text its PATH_LIKE path, else itself. The caller frees it.
 */
char *path_family(const char *path);
