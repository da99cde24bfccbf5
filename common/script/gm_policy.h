/* "Setup is cheating, gameplay is not": which GM commands a test may use where. Host only. */
#pragma once
#include "common/config.h"

typedef enum GmRule { GM_ALLOWED, GM_SETUP_ONLY, GM_FORBIDDEN } GmRule;

/* The strictest rule for TEXT: one or more commands, or Lua code that calls them. Unless it is allowed,
 * sets *OBJECTION (if not NULL) to a sentence with the project's advice, which the caller frees. */
GmRule gm_rule(const Config *config, const char *text, bool is_code, char **objection);
