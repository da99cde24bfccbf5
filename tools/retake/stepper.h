/* Pausing a watched replay, and taking it on step by step from the terminal. */
#pragma once
#include "player/replay.h"

typedef struct Stepper {
    int pause_at; /* the step before which to pause, or 0 */
    bool pauses_on_failure;
    bool is_stepping;
} Stepper;

/* A MarkHandler whose user data is the stepper. The game stands still while it waits for an answer. */
void stepper_on_mark(Session *session, MarkKind kind, int step, void *stepper);
