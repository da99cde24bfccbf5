/* Replays one version of a draft, and keeps what happened as a trace. Host only; safe from any thread. */
#pragma once
#include "codegen/draft.h"
#include "player/replay.h"

typedef struct Observation {
    const Draft *draft;
    const Rendering *rendering;
    const Script *script;
    const Secrets *secrets;
    TraceKind kind;
    Conditions conditions;
    bool draw;

    Trace *trace; /* NULL, with `error` set, if the game could not be started */
    GError *error;
    double wall_seconds;
} Observation;

void observe(Observation *observation);
