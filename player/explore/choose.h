/* Which move to make next. Host only; with the atlas locked. */
#pragma once
#include "player/explore/atlas.h"

/* What one game has just been through. Starts as zeros but for the first two. */
typedef struct Walk {
    Atlas *atlas;
    GRand *luck;
    Screen *screen;
    Move *last;         /* or NULL */
    GPtrArray *offered; /* Move: those among which it was chosen */
    bool had_effect;    /* and the screen is still the same */
    bool was_scrolled;
    int repeats_left;
    Screen *goal;
    int journey;       /* moves on the way there */
    int stay;          /* moves on this screen */
    int stale;         /* moves since anything was new */
    bool was_let_down; /* by a known way off this screen */
} Walk;

/* One of MOVES, which are those of the walk's screen. */
Move *choose_move(Walk *walk, const GPtrArray *moves);
