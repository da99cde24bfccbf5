/* One step: wait for the target, act once, let the game take the input, compare on each tick until the
 * checks have settled. Host only. */
#pragma once
#include "player/player.h"

/* ACTION is NULL for an expect that stands alone. Returns NULL after failing the script. */
Step *step_new(Player *player, Term *action);
void step_free(Step *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Step, step_free)

/* Returns false after failing the script. */
bool step_expect(Step *step, Term *expect);

/* The same step, not yet begun. */
Step *step_repeat(const Step *step);

/* Both return false if the script cannot go on from the step: it failed, or a handler restarts the script. */
bool step_run(Step *step);

/* Acts and settles, but leaves the step open for an expect. It must then be given to step_run(). */
bool step_run_action(Step *step);

/* For the step under way. */
void step_on_tick(Step *step);
void step_on_gm(Step *step, const GmRun *run);

int step_number(const Step *step);
Location step_location(const Step *step);
const char *step_action(const Step *step); /* as in StepRecord */
int step_count_checks(const Step *step);
WireRect step_picture_region(const Step *step); /* all that it looks at */

/* These two also ask the steps that STEP has interrupted. */
bool step_checks_path(const Step *step, const char *path);
bool step_contradicts_text(const Step *step, const char *path);
bool step_awaits_checks(const Step *step);
