/* What flow.c and flow_calls.c share. */
#pragma once
#include "player/flow.h"
#include "player/handlers.h"

/* The checkpoint to skip to, for going through the whole script without taking a step. */
enum { THE_END = G_MAXINT };

struct Flow {
    Player *player;
    Handlers *handlers;
    GPtrArray *teardowns; /* Term */
    Term *on_retry;
    GString *notes;
    Location last_step;
    int steps, idle_calls;
    int depth; /* of setups, handlers and the like */

    bool has_left_header, has_left_setup;
    bool owes_on_retry;
    bool has_ended; /* the script was followed to its end */

    int checkpoints; /* passed since the script's top */
    int reads_at_checkpoint;
    int skips_to; /* steps are skipped while fewer checkpoints than this are passed */
    bool is_restarting;
};

static inline bool is_rehearsal(const Flow *flow)
{
    return flow->player->session == NULL;
}

static inline bool is_skipping(const Flow *flow)
{
    return flow->checkpoints < flow->skips_to;
}

/* Both return whether the end was reached. */
bool flow_follow(Flow *flow, Routine *routine);
bool flow_follow_steps_of(Flow *flow, const Term *call);

/* Goes on from the failure if the header allows another try of SCOPE, and the game can take one. */
bool flow_retry(Flow *flow, RetryScope scope);

/* Fails the script if FAULT has a message, which it frees. */
bool flow_report(Flow *flow, Fault fault);
