/* Telling a slip in a pattern of paths from one that names what is not there yet. Host only. */
#pragma once
#include "common/state.h"

/* If PATTERN covers nothing in STATE but nearly names a part of it, that part; else NULL. The caller frees
 * it. */
char *pattern_meant(const State *state, const char *pattern);
