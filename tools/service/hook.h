/* What the service and its clients take from a project's settings. Host only; any thread. */
#pragma once
#include "common/config.h"

/* Runs COMMAND in the project's folder, with {build} and {verdict} filled in, and returns what it printed.
 * Returns NULL and sets ERROR if it fails or takes over five minutes. The caller frees the result. */
char *hook_run(const Config *config, char **command, const char *build, const char *verdict, GError **error);

/* The page of a run, or NULL without `service.url`. The caller frees it. */
char *run_address(const Config *config, int64_t run);

/* The environment variable NAME, or NULL if it is unset or empty. */
const char *secret_variable(const char *name);
