/* Where a finished run goes besides its report. */
#pragma once
#include "player/report/results.h"

#define UPLOAD_HELP "Send the results to service.url, with the token in $RETAKE_TOKEN"

/* Adds RESULTS to the project's history, uploads them if asked to, and writes what either knows of the
 * failures' past into the report at OUT. Trouble with that is printed, and changes no verdict.
 * A shard goes nowhere: its merge does. */
void publish_results(const Config *config, Results *results, const char *out, bool upload);

/* The upload alone, after any that are waiting. */
bool publish_upload(const Config *config, Results *results, const char *folder, GError **error);
