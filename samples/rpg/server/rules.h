/* The game's rules: the Lua files in the folder "rules" beside the executable.
 * An error in them is printed, and the server goes on. */
#pragma once
#include <stdbool.h>

/* Returns false, having printed why, if they do not load. */
bool rules_load(bool gm_allowed);

void rules_request(int peer, const char *line);
void rules_disconnect(int peer);
void rules_tick(int elapsed_ms);
