/* Who hears about a farm run, and what. Host only. */
#pragma once
#include "player/history/history.h"

/* Queues the tag, the tickets and the mail for the run RUN, which was just added in the same transaction;
 * nothing if that was done before. CHANGES are those in its build, the newest first: {id, author, subject}.
 * It may be NULL. */
void announce_run(Database *database, const Config *config, int64_t run, const Results *results,
                  const json_t *changes);
