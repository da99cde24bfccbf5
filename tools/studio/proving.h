/* From a recording to its test. A recording is listed as owed from its start until its test is saved, so that
 * one that was cut short is offered again. */
#pragma once
#include "tools/studio/job.h"

/* A journal's path in the project -> the request that recorded it. The caller owns the result. */
json_t *proving_owed(const Studio *studio);

void proving_owe(Job *job, const char *name, const char *journal);

/* Proves and saves the test, and shows the proof. IS_FRESH is as in ProveOptions. */
bool proving_settle(Job *job, const char *name, const char *journal, bool is_fresh, GError **error);
