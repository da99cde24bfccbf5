/* A report while its run goes on. Host only; for one thread. Whatever ends the run, the folder holds a
 * valid report that is not an earlier run's. */
#pragma once
#include "player/report/results.h"

typedef struct Draft Draft;

/* Writes RESULTS to FOLDER, and sets disk space aside for the final report. Both must outlive the draft.
 * Returns NULL and sets ERROR if it cannot write. */
Draft *draft_begin(Results *results, const char *folder, GError **error);

/* Writes the results again, if that was last done some time ago. */
void draft_refresh(Draft *draft);

/* Writes the results for the last time, and frees DRAFT. */
bool draft_finish(Draft *draft, GError **error);
