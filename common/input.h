/* One piece of a person's input, as the agent captures and injects it and as journals store it.
 * Agent and host; plain data. Positions are in the game's logical coordinates. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Stored in journals: add at the end. */
typedef enum InputKind {
    INPUT_KEY,         /* code: scancode; keycode (0: by the US layout); down; count: 1 for a repeat; mods */
    INPUT_TEXT,        /* text */
    INPUT_COMPOSE,     /* an IME's unfinished text; code: its cursor; count: its selection's length */
    INPUT_MOTION,      /* x, y */
    INPUT_LOOK,        /* dx, dy: motion in relative mouse mode */
    INPUT_BUTTON,      /* code: SDL's button; down; count: clicks; x, y */
    INPUT_WHEEL,       /* dx, dy: precise, as the game gets them; code: 1 if flagged as flipped; x, y */
    INPUT_PAD_ADDED,   /* device; text: its name; code: 1 for a gamepad, 0 for a plain joystick */
    INPUT_PAD_REMOVED, /* device */
    INPUT_PAD_BUTTON,  /* device; code; down */
    INPUT_PAD_AXIS,    /* device; code; x: SDL's raw position */
    INPUT_PAD_HAT,     /* device; code; count: SDL's hat bits */
    INPUT_FINGER,      /* code: which finger; down; x, y */
    INPUT_FINGER_MOVE, /* code; x, y */
    INPUT_RESIZE,      /* x, y: the window's new size */
    INPUT_FOCUS,       /* down: gained */
    INPUT_CLOSE,       /* the window's close button */
    INPUT_SECRET,      /* journals only: stands for the keystrokes of the secret named in text */
    INPUT_CLIPBOARD,   /* a part of what the game is about to paste: text; code: its offset in the whole */
    INPUT_KIND_COUNT
} InputKind;

enum { INPUT_TEXT_SIZE = 64, MAX_COORDINATE = 1 << 24 };

typedef struct Input {
    uint8_t kind;
    uint8_t device; /* the pad, else the window, by order of creation among those still open */
    uint8_t down;
    uint8_t count;
    uint32_t
        mods; /* SDL_Keymod after this key. Injected, only its lock bits count: the rest follow the keys */
    int32_t code;
    int32_t keycode;
    float x, y;
    float dx, dy;
    char text[INPUT_TEXT_SIZE];
} Input;

/* False for NaN too. */
static inline bool coordinate_is_sound(float number)
{
    return number >= -MAX_COORDINATE && number <= MAX_COORDINATE;
}

/* Whether INPUT, from a game or a file, is safe to compute with. */
static inline bool input_is_sound(const Input *input)
{
    return input->kind < INPUT_KIND_COUNT && coordinate_is_sound(input->x) && coordinate_is_sound(input->y) &&
           coordinate_is_sound(input->dx) && coordinate_is_sound(input->dy);
}
