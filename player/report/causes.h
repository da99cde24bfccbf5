/* Grouping failures by cause. Host only. A cause is the action, the path and the difference, so that forty
 * balances that are each 1 short are one cause; for a crash it is the place in the game's code. */
#pragma once
#include "player/report/results.h"

/* Fills RESULTS->causes anew from its tests. Each test that went wrong is in exactly one group. */
void causes_group(Results *results);

/* An id for the cause of a test that went wrong, without looking at other tests. The caller frees it. */
char *cause_id(const TestResult *test);
