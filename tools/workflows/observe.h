/* Replays one version of a draft, and keeps what happened as a take. Host only; safe from any thread. */
#pragma once
#include "codegen/draft.h"
#include "player/replay.h"

typedef struct Observation {
    const Draft *draft;
    const Rendering *rendering;
    const Script *script;
    const Secrets *secrets;
    TakeKind kind;
    Conditions conditions;
    int omitted_step;   /* of a control take */
    int64_t control_ns; /* how long it watches that step */
    Take *take;         /* NULL, with `error` set, if the game could not be started */
    GError *error;
} Observation;

void observe(Observation *observation);
