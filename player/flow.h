/* Follows a script from call to call: pairs actions with their expects, and looks after setup, teardown,
 * checkpoints, handlers and retries. Host only. */
#pragma once
#include "player/player.h"

/* Without a session it rehearses: it goes as far as the script's course is certain, taking no step, to find
 * mistakes before the game starts and to learn what lies ahead. */
Flow *flow_new(Player *player);
void flow_free(Flow *flow);

/* Each leaves its failure, if any, in the player. */
void flow_run(Flow *flow);
void flow_tear_down(Flow *flow);

/* What the script printed, as lines. */
const char *flow_notes(const Flow *flow);

/* Takes the steps of SOURCE, as if it stood on LINE. If a target is not there, sets *MISSED and fails
 * nothing. Returns whether the script can go on. */
bool flow_try(Flow *flow, const char *source, int line, bool *missed);

/* For steps. */

bool flow_has_handlers(const Flow *flow);

/* Runs the first handler that is due. False if none is. */
bool flow_interrupt(Flow *flow);

/* Whether everything under way must be given up, to start over from a checkpoint. */
bool flow_is_restarting(const Flow *flow);
