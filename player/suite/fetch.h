/* Getting a build onto this machine with the project's `build.fetch` command. Host only. */
#pragma once
#include "common/config.h"

/* The folder that holds the build LABEL, in the user's cache. The command runs only if no run on this
 * machine has fetched that build; runs that ask meanwhile wait for it. What it prints goes to this
 * process's output. Returns NULL and sets ERROR if it fails. The caller frees the result. */
char *fetch_build(const Config *config, const char *label, GError **error);
