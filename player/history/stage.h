/* How far a test is trusted. The stage stands in its header, so that it is reviewed and versioned with it.
 * Host only. */
#pragma once
#include "player/history/history.h"

/* The header's; else core in a project that uses stages; else NULL. */
const char *stage_of(const Config *config, const Header *header);

/* Why the test that history_tests() describes as PAST may not leave staging yet, or NULL if it may.
 * PAST is NULL for a test that never ran. The caller frees the result. */
char *stage_objection(const Config *config, const json_t *past);

/* SOURCE with STAGE in its header and nothing else changed. Returns NULL and sets ERROR if the header's
 * options are not written out. The caller frees the result. */
char *stage_rewrite(const char *source, const char *stage, GError **error);
