/* Running a plan's shards as a Slurm job array, and merging them. Host only.
 * The nodes must see the project, the game and this `retake` at the same paths as here. */
#pragma once
#include "player/suite/suite.h"

typedef struct SlurmOptions {
    const SuiteOptions
        *suite;          /* `jobs` may be 0, for the CPUs that Slurm gives a shard; no handler is called */
    const char *seed;    /* as --seed takes it, or NULL */
    const char *timings; /* a file; NULL takes them from the project's history */
    int shards;
    void (*on_progress)(const char *line);
} SlurmOptions;

/* As suite_run(). Slurm runs a lost node's shards again; a shard that still ends without a report is
 * submitted twice more, and then its tests are errors. session_interrupt_all() cancels the array. Returns
 * NULL and sets ERROR if no shard gave a report. */
Results *slurm_run(const Config *config, const Plan *plan, const SlurmOptions *options, GError **error);
