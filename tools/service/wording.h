/* A failure in plain words, for tickets and mail. Host only. The texts are valid UTF-8 without control
 * characters, and short enough for any tracker. The caller frees them. */
#pragma once
#include "player/report/results.h"

/* The tests of one cause that somebody is to hear about. */
typedef struct Trouble {
    const CauseGroup *cause;
    GPtrArray *tests; /* TestResult; at least one */
} Trouble;

/* The build, the steps and the seed of the shortest of its tests, what was wrong, and the other tests. */
char *trouble_in_words(const Trouble *trouble, const char *build);

/* The first few of TROUBLES in full, and a line for each of the next. */
char *troubles_in_words(const GArray *troubles, const char *build);
