/* A copy of the files in a session's scratch folder, to put back for each fork. The session's own. */
#pragma once
#include <stdbool.h>

typedef struct Snapshot Snapshot;

/* Returns NULL if they cannot be copied. The copy lies in SCRATCH, and goes with it. */
Snapshot *snapshot_take(const char *scratch);
void snapshot_free(Snapshot *snapshot);

bool snapshot_restore(Snapshot *snapshot);
