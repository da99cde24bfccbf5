/* From a recording to its test. A recording is listed as owed from its start until its test is saved, so that
 * one that was cut short is offered again. */
#pragma once
#include "tools/studio/job.h"
#include "tools/workflows/splice.h"

/* Where a recording goes. */
typedef struct Destination {
    char *name;
    char *journal;
    Splice *splice; /* if it replaces the steps of that test from a line on; else NULL */
} Destination;

void destination_clear(Destination *destination);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Destination, destination_clear)

/* Sets the name and the splice from the job's `name` and REQUEST's `from_line`. */
bool destination_find(Destination *destination, const Job *job, const json_t *request, GError **error);

/* A journal's path in the project -> the request that recorded it. The caller owns the result. */
json_t *proving_owed(const Studio *studio);

void proving_owe(const Job *job, const Destination *destination);

/* Proves and saves the test, and shows the proof. IS_FRESH is as in ProveOptions. */
bool proving_settle(Job *job, const Destination *destination, bool is_fresh, GError **error);
