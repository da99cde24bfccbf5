/* Splitting a plan among machines. Host only. The split depends only on the names, the dependencies and
 * the timings, so every machine computes the same one. */
#pragma once
#include "player/suite/plan.h"

/* Leaves in PLAN only the tests of SHARD, written "I/N" with I from 1; perhaps none. Tests that depend on
 * each other stay together. TIMINGS, unless NULL, is a file of how long tests take: a results.json, or a
 * JSON object of seconds by name. A test that is not in it counts as the mean. */
bool shard_keep(Plan *plan, const char *shard, const char *timings, GError **error);
