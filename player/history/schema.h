/* The tables of the history. Host only; for the files of this folder. */
#pragma once

/* Entry N takes a file from version N to N + 1; NULL ends them. Add to the end, and never change one. */
extern const char *const schema_migrations[];

/* For one test's outcomes. It follows the primary key, so a LIMIT reads no more than it gives. */
#define NEWEST_FIRST " ORDER BY started DESC, run DESC"
