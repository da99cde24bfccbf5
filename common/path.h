/* Patterns over state paths. Agent and host. */
#pragma once
#include <stdbool.h>

/* Whether PATTERN covers PATH. `*` is any run of characters, `{a,b}` is either word, and a pattern also
 * covers everything under what it names. */
bool path_matches(const char *pattern, const char *path);
