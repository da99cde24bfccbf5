/* Players by their roles, since their ids differ from run to run. Host only.
 * In a take {me} is the first player; in a script it is whoever acts. */
#pragma once
#include "codegen/take.h"

/* Puts roles for ids in TAKE's paths and, if there are several players, in its values. */
void roles_name(Take *take);

/* TEXT with a take's roles as CLIENT would say them. The caller frees these results. */
char *roles_for(const char *text, int client);

/* The same for a path or a pattern of paths, which also says whose it is unless it is CLIENT's own. */
char *path_for(const char *path, int client);
