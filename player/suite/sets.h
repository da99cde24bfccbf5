/* Lists of tests that have a name, and the list of those that failed last time. Host only. */
#pragma once
#include "player/report/results.h"

/* The selectors of SET: one of retake.yaml's `sets`, else a JSON file that holds a list of strings.
 * Returns NULL and sets ERROR if it is neither. The caller frees it. */
char **set_selectors(const Config *config, const char *set, GError **error);

/* The tests that did not pass when each last ran. Never NULL; the caller frees it. */
char **last_failed_load(const Config *config);

/* Brings that list up to date. A project that cannot be written to simply has none. */
void last_failed_save(const Config *config, const Results *results);
