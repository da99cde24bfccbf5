/* Putting "me" for the recording player's id in GM commands. Host only.
 * FACTS are a timeline's: they declare which parameters denote a player. The caller frees the results. */
#pragma once
#include "common/event.h"

/* With {me} for each such argument, and {player2} and so on for those that are among IDS, a value for each
 * client. */
char *me_in_command(GHashTable *facts, const GmRun *gm, const Value *const *ids);

/* With `me` for each such argument of a call NAME(...) or an indexing NAME[...]. */
char *me_in_code(GHashTable *facts, const GmRun *gm);
