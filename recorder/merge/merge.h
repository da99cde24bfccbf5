/* The passes that turn one client's gestures into actions, and what they share. Host only.
 * Each pass takes the gestures that it recognises, by marking them used; actions_merge() has their order. */
#pragma once
#include "common/action.h"
#include "common/config.h"
#include "common/script/target.h"
#include "recorder/editor.h"
#include "recorder/merge/changes.h"
#include "recorder/merge/gestures.h"

enum {
    HOLD_MS = 300,   /* a key that is down for this long is held, not tapped */
    ANSWER_MS = 500, /* a game shows its answer to an input within this */
    SLIP_PIXELS = 6, /* a pointer that moves no further than this is meant to be still */
};

typedef struct Merge {
    const Config *config;
    const Timeline *timeline;
    int client;
    const char *prefix; /* of its paths */
    Changes changes;
    Gestures gestures;
    GArray *actions; /* PlacedAction, in any order */
} Merge;

typedef struct PlacedAction {
    Action *action;
    guint position; /* the index of its first input, which orders actions within a tick */
} PlacedAction;

enum { AFTER_ALL_INPUT = G_MAXINT }; /* as a position */

/* Gestures by their index in the list, both ends included. */
typedef struct Range {
    int first, last;
} Range;

static inline int merge_count(const Merge *merge)
{
    return (int)merge->gestures.list->len;
}

/* NULL outside the list. */
static inline RawGesture *merge_gesture(const Merge *merge, int index)
{
    return index >= 0 && index < merge_count(merge) ? merge->gestures.list->pdata[index] : NULL;
}

/* NULL also if it is used. */
static inline RawGesture *merge_unused(const Merge *merge, int index)
{
    RawGesture *gesture = merge_gesture(merge, index);
    return gesture && !gesture->used ? gesture : NULL;
}

static inline const TimedInput *merge_input(const Merge *merge, guint index)
{
    return &g_array_index(merge->gestures.inputs, TimedInput, index);
}

int64_t merge_elapsed_ms(const Merge *merge, int from_tick, int to_tick);
int64_t merge_duration_ms(const Merge *merge, const RawGesture *gesture);

/* The tick MS after TICK; MS may be negative. */
int merge_tick_after(const Merge *merge, int tick, int64_t ms);

/* The index of the last gesture that began at or before TICK, or -1. */
int merge_last_begun(const Merge *merge, int tick);

/* The tick by which the game has answered the gesture at INDEX, and has not seen the next. */
int merge_answered_tick(const Merge *merge, int index);

/* The things at a point, topmost first. The caller owns the result. */
GArray *merge_things_at(const Merge *merge, int tick, const Input *point);

/* Adds an action that has no inputs yet. */
Action *merge_add_empty(Merge *merge, ActionKind kind, int tick, guint position);

/* Adds an action for the unused gestures of RANGE, and uses them. It has the first one's place. */
Action *merge_add(Merge *merge, ActionKind kind, Range range);

/* The indexes of the inputs of the unused gestures of RANGE and of their modifiers, in order. */
GArray *merge_members(const Merge *merge, Range range);
void indexes_sort_uniquely(GArray *indexes);

void merge_use(Merge *merge, Range range);

/* typed.c: which gestures are typing. */

/* Whether GESTURE could be part of typing a line. */
bool gesture_may_type(const RawGesture *gesture);
/* Marks what the state shows arriving as text. */
void typed_mark_seen(Merge *merge);
/* Marks taps at typing pace, in a game that shows no text. */
void typed_mark_unseen(Merge *merge);
/* Whether the gesture at INDEX typed the first character of an empty field. */
bool typed_into_empty(const Merge *merge, int index);

/* typing.c */

bool typing_lacks_text_events(const Merge *merge, Range range);
/* What RANGE leaves in an empty field. The caller frees it. */
char *typing_text(const Merge *merge, Range range);
void merge_typing(Merge *merge);

/* console.c: commands in games that do not report them. */
void merge_cheats(Merge *merge);
void merge_console(Merge *merge);

/* gm.c: commands that the game reported. */
void merge_gm(Merge *merge);

/* stretches.c: uses the gestures of real-time play, and returns each stretch as an array of input indexes. */
GPtrArray *stretches_find(Merge *merge);
/* steering.c: adds a gesture for each run of pointer motion that steers something. */
void steering_find(Merge *merge);
/* plays.c: adds the stretch, in pieces if other actions fall within it. */
void merge_play(Merge *merge, const GArray *stretch);

/* pointer.c */

/* Whether a button's or finger's path matters, not only its ends. */
bool pointer_is_freehand(const Merge *merge, const RawGesture *gesture);
float pointer_distance(const Input *a, const Input *b);
/* Each of these takes the gesture at INDEX, and any that follow and belong with it. */
void merge_button(Merge *merge, int index);
void merge_scroll(Merge *merge, int index);
void merge_key(Merge *merge, int index);

/* hover.c: runs last, on the gaps between the other actions, which are sorted. */
void merge_hovers(Merge *merge);

/* marks.c */
void merge_sent_commands(Merge *merge);
bool merge_follows_sent_command(const Merge *merge, int from_tick, int to_tick);
void merge_drop_undone(const Timeline *recording, GPtrArray *actions);
