/* The promise of `retake update`, as a property of any script: it changes nothing but its literals. */
#pragma once
#include <glib.h>

/* Gives some of the expected values in SOURCE, which must be Lua, others that RANDOM chooses, and compares
 * the result with SOURCE. Returns NULL if the promise is kept, else the result, which the caller frees. */
char *rewriting_find_fault(const char *source, GRand *random);

/* Up to a dozen characters, most of which mean something to Lua or to Retake. The caller frees it. */
char *awkward_text(GRand *random);
