/* The smallest edit that makes a missed check hold. Host only. */
#pragma once
#include "codegen/edit/revision.h"

typedef struct Miss {
    const Term *check; /* as it ran in the revision's rendering */
    Sighting sighting;
    const Picture *seen; /* for a picture check, what was there; may be NULL */
} Miss;

/* Fills PROPOSAL, for revision_propose(). Returns false if there is nothing to propose, and then sets
 * *OBSTACLE to a string constant if the reason lies in how the script is written. */
bool mend(const Revision *revision, const Miss *miss, Proposal *proposal, const char **obstacle);

/* Whether the check held for a while, and missed only because its step went on waiting for another. */
bool miss_is_innocent(const Miss *miss);
