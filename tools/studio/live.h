/* What the page shows of a recording that is under way. Events come from the recording's thread without
 * waiting for anything; all else is for one thread at a time. */
#pragma once
#include "tools/studio/internal.h"

typedef struct Live Live;

/* CONFIG must outlive it. */
Live *live_new(const Config *config);
void live_free(Live *live);

void live_add(Live *live, const Event *event);

/* The client that took the last step. A check of the picture is about that one. */
int live_client(Live *live);

/* The latest steps with their changes, notes and checks, and the game's GM commands. */
json_t *live_steps(Live *live);

/* The values whose path holds every word of FILTER, those that the last step changed first. */
json_t *live_state(Live *live, const char *filter);

/* Fails, and sets *TICK to its tick, if the latest mark is a check that cannot be made. */
bool live_check_last_mark(Live *live, int *tick, GError **error);
