/* The rounds of replays that prove a draft. Host only. */
#pragma once
#include "tools/workflows/observe.h"

typedef struct Prover {
    Draft *draft;
    const char *name;
    const char *home; /* relative to the project, or NULL */
    const char *side; /* a folder for the side files of each version */
    const Secrets *secrets;
    int seed_budget; /* how many other seeds there is time for; 0 to find out */

    int replays;
    guint settled_from; /* the draft's takes from this one on ran the script as it now stands */
} Prover;

/* Returns true once the script has stopped changing. Sets ERROR if replaying was impossible. */
bool prover_run(Prover *prover, GError **error);

/* RENDERING with ACTION in place of STEP's; unless WHOLE, it ends there. NULL if that is no script. */
Script *prover_script(const Prover *prover, const Rendering *rendering, int step, const char *action,
                      bool whole);
