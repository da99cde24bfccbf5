/* One thing that a person did, merged from raw input: what the recorder hands to the code generator.
 * Host only. */
#pragma once
#include "common/timeline.h"

typedef enum ActionKind {
    ACTION_CLICK,       /* x, y; button; count: 2 for a double click; keys: modifiers held, or NULL */
    ACTION_HOLD_CLICK,  /* x, y; button: kept down in one place from first_tick to last_tick */
    ACTION_DRAG,        /* x, y to to_x, to_y; button; keys */
    ACTION_HOVER,       /* x, y: the pointer rested there, and something appeared */
    ACTION_SCROLL,      /* x, y; amount, and sideways */
    ACTION_TYPE,        /* text; replace; key_repeat: Backspace was held on the way */
    ACTION_SECRET,      /* text: its name */
    ACTION_PRESS,       /* keys; count: how many times; key_repeat: all but the first were its repeats */
    ACTION_HOLD,        /* keys: kept down from first_tick to last_tick */
    ACTION_TAP,         /* x, y: a finger */
    ACTION_RESIZE,      /* x, y: the size */
    ACTION_CLOSE,       /* the window's close button */
    ACTION_GM,          /* text: the command, with {me} and {secret:NAME} in place */
    ACTION_GM_FUNCTION, /* text: Lua statements in which `me` is the player's id */
    ACTION_PLAY,        /* inputs */
} ActionKind;

typedef struct Action {
    ActionKind kind;
    int process;
    int window;
    int first_tick; /* the last tick that ended before it began */
    int last_tick;  /* the last tick that ended before its last input */
    float x, y, to_x, to_y;
    int button;
    int count;
    double amount, sideways;
    char *keys; /* as keys_format() writes them */
    char *text;
    bool replace, key_repeat;
    GArray *inputs; /* TimedInput: the raw input behind it, whatever its kind */
} Action;

void action_free(Action *action);
