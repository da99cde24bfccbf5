/* A report while its run goes on. Host only; for one thread. Whatever ends the run, the folder holds a
 * valid report that is not an earlier run's. */
#pragma once
#include "player/report/results.h"

typedef struct Interim Interim;

/* Writes RESULTS to FOLDER, and sets disk space aside for the final report. Both must outlive the result.
 * Returns NULL and sets ERROR if it cannot write. */
Interim *interim_begin(Results *results, const char *folder, GError **error);

/* Writes the results again, if that was last done some time ago. */
void interim_refresh(Interim *interim);

/* Writes the results for the last time, and frees INTERIM. */
bool interim_finish(Interim *interim, GError **error);
