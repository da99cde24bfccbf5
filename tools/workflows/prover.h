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
    int version; /* of the script as it now stands */
} Prover;

/* Returns true once the script has stopped changing, and false if it has not within a number of replays that
 * depends only on the steps and the seed budget. Sets ERROR if replaying was impossible. */
bool prover_run(Prover *prover, GError **error);

/* How many more replays may go to what only makes the test stronger. */
int prover_spare_replays(const Prover *prover);

/* RENDERING with ACTION in place of STEP's; unless WHOLE, it ends there. NULL if that is no script. */
Script *prover_script(const Prover *prover, const Rendering *rendering, int step, const char *action,
                      bool whole);
