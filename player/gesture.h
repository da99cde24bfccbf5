/* Doing one action to the game, a tick at a time. Host only. */
#pragma once
#include "player/player.h"

typedef struct Gesture Gesture;

/* Returns NULL after failing the script. Does not need the session yet. */
Gesture *gesture_new(Player *player, Term *action);
void gesture_free(Gesture *gesture);

/* Each of the next two is called between ticks until it returns true. */

/* Waits for the target and gets ready, doing nothing that could not be broken off. */
bool gesture_prepare(Gesture *gesture);

/* Returns true once all of its input is on its way. */
bool gesture_perform(Gesture *gesture);

/* How far the game may run before the next gesture_perform(); 0 for one tick. */
int64_t gesture_wake_ns(const Gesture *gesture);
/* A tick that the game must not run past, or 0. */
int gesture_wake_tick(const Gesture *gesture);

/* 0 if it may be over within a few frames; otherwise a time that the game reaches before then. */
int64_t gesture_midway_ns(const Gesture *gesture);

/* Whether the game has taken all of it. Called on each tick until it has. */
bool gesture_is_taken(Gesture *gesture);

/* Whether it is still within the time that its own input takes, as opposed to waiting for the game. */
bool gesture_is_on_schedule(const Gesture *gesture);

/* Fails the replay with what it has been waiting for in vain. */
void gesture_give_up(Gesture *gesture, int64_t waited_ns);

/* Lets go of the mouse button, if it is down, and makes ready to do it all again. */
void gesture_reset(Gesture *gesture);

void gesture_on_gm(Gesture *gesture, const GmRun *run);
