/* What gesture.c shares with the files for each kind of action. */
#pragma once
#include "common/script/aim.h"
#include "common/script/play.h"
#include "player/gesture.h"

/* What a game that polls needs, to see a key or button go down or come up. */
enum { DWELL_TICKS = 2 };
#define DWELL_NS (50 * NS_PER_MS)

typedef struct Delay {
    int ticks;
    int64_t ns;
} Delay;

#define AT_ONCE ((Delay){0})
#define NEXT_TICK ((Delay){1})
#define DWELL ((Delay){DWELL_TICKS, DWELL_NS})

/* How far a gesture has come. All zero at its start. */
typedef struct Progress {
    int stage; /* the kind's own */
    int count;
    int due_tick; /* its input should be taken by this tick and this time */
    int64_t due_ns;
    int64_t wake_ns;
    int start_tick; /* of a play stretch, while it is awaited */
    int last_tick;  /* if it is known to go on until this tick, or this time */
    int64_t last_ns;
    int pressed_tick; /* the last tick and time before the game took the press */
    int64_t pressed_ns;
    bool press_is_taken;
    bool button_is_down;
    bool has_spot, has_destination;
    Spot spot, destination;
    const char *awaited;       /* the field with the target that it is waiting for, or NULL */
    uint64_t awaited_revision; /* of the state in which it was last not found */
    int64_t next_look_ns;
    bool awaits_answer;
} Progress;

typedef struct GestureKind {
    bool (*load)(Gesture *gesture);    /* may be NULL */
    bool (*prepare)(Gesture *gesture); /* may be NULL */
    bool (*perform)(Gesture *gesture);
    char *(*obstacle)(Gesture *gesture); /* what it is waiting for, or NULL; may be NULL */
} GestureKind;

struct Gesture {
    Player *player;
    Term *action;
    const GestureKind *kind;
    int client;
    Progress progress;
    GArray *keys;        /* Input: its chord, or the keys that go with it */
    Picture *needles[2]; /* for its target and its "to" */
    Play *play;
    char *source; /* of a GM function */
};

extern const GestureKind click_gesture, drag_gesture, hover_gesture, tap_gesture, scroll_gesture;
extern const GestureKind type_gesture, secret_gesture, press_gesture, hold_gesture;
extern const GestureKind gm_gesture;

/* Sends INPUT, DELAY after the game has taken the one before. */
void gesture_send(Gesture *gesture, Input input, Delay delay);
bool gesture_is_pending(const Gesture *gesture);

/* Keeps the gesture on schedule for DELAY from now. */
void gesture_allow(Gesture *gesture, Delay delay);

/* After gesture_note_press(), whether the game has had that press for NS, and long enough to see it. */
void gesture_note_press(Gesture *gesture);
bool gesture_has_dwelt(Gesture *gesture, int64_t ns);

/* keyboard.c. KEYS may be NULL. */
void keyboard_send_down(Gesture *gesture, const GArray *keys, Delay delay);
void keyboard_send_up(Gesture *gesture, const GArray *keys, Delay delay);
void keyboard_press_chord(Gesture *gesture, const char *chord, Delay delay);
void keyboard_type(Gesture *gesture, const char *text, Delay delay);

/* pointer.c */
void pointer_release(Gesture *gesture);
