/* Raw input grouped by the movement behind it: a key from down to up, a button with the pointer's path,
 * a stick from leaving its centre to coming back. Host only. */
#pragma once
#include "common/timeline.h"

enum { MAX_MODIFIERS = 4 };

/* How well the state shows a gesture's text arriving. */
typedef enum Sign {
    SIGN_NONE,
    SIGN_WEAK, /* one character was drawn by itself, as a damage number might be */
    SIGN_STRONG,
} Sign;

typedef struct RawGesture {
    Input input;     /* its first, whose kind is the gesture's */
    GArray *members; /* guint: its inputs, as indexes in order */
    int first_tick, last_tick;
    int repeats;
    char *text;                                        /* what its text events typed, or NULL */
    const struct RawGesture *modifiers[MAX_MODIFIERS]; /* held as it began */
    int modifier_count;
    bool is_trigger; /* a modifier that is a control of its own */
    bool composes;   /* the key only fed an IME, or fetched the clipboard */

    Sign sign;
    bool typed; /* it is part of typing */
    bool used;  /* an action stands for it, or it is dropped */
} RawGesture;

typedef struct Gestures {
    GArray *inputs;  /* TimedInput: the client's, and releases for what was down at the end */
    GPtrArray *list; /* RawGesture, by their start. Modifiers that go with others are not here */
    GPtrArray *owned;
} Gestures;

Gestures gestures_new(const Timeline *timeline, int client);
void gestures_clear(Gestures *gestures);

/* Adds a gesture for the free pointer motion among the inputs FIRST to LAST. */
void gestures_add_motion(Gestures *gestures, guint first, guint last);

static inline guint gesture_member(const RawGesture *gesture, guint number)
{
    return g_array_index(gesture->members, guint, number);
}

static inline guint gesture_last_member(const RawGesture *gesture)
{
    return gesture_member(gesture, gesture->members->len - 1);
}

/* Its modifiers and, for a key or a pad's button, itself, as keys_format() writes them; or NULL. */
char *gesture_chord(const RawGesture *gesture);

/* Whether it presses the keys that CHORD names. CHORD may be NULL. */
bool gesture_is_chord(const RawGesture *gesture, const char *chord);

bool gesture_is_key(const RawGesture *gesture, int32_t keycode);

/* Whether INPUT leaves something held down or pushed. */
bool input_holds(const Input *input);

/* Whether both are about the same key, button, finger or axis. */
bool input_same_control(const Input *a, const Input *b);

/* What lets go of HELD. */
Input input_release(const Input *held);
