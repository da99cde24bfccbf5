/* What step.c and step_machine.c share. */
#pragma once
#include "player/checks.h"
#include "player/gesture.h"
#include "player/step.h"

typedef enum Phase {
    PHASE_NEW,
    PHASE_WAIT, /* for the target */
    PHASE_ACT,
    PHASE_TAKE, /* until the game has taken the input */
    PHASE_COMPARE,
    PHASE_MISS, /* the checks have failed; the action may be repeated */
    PHASE_HELD, /* nothing is left to do */
    PHASE_OVER, /* what it checked is guarded again */
} Phase;

struct Step {
    Player *player;
    Step *interrupted;
    Term *action, *expect;
    Gesture *gesture;
    Checks *checks;
    char *description;
    int number;
    guint first_mismatch; /* in the replay's */

    Phase phase;
    bool is_resting; /* in the midst of a long gesture, with its pictures not watched */
    bool is_open;    /* its expect may be still to come */
    State *before;   /* while it is open */
    int repeats;
    bool owes_taken_mark;
    bool was_true_before;
    int64_t compared_since_ns, deadline_ns;
    int64_t holding_since_ns, longest_hold_ns;
    GArray *discrepancies;
    int64_t missed_ns, miss_ends_ns;
};
