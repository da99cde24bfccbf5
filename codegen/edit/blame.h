/* Tracing the proposals of many scripts back to the few changes of the game behind them. Host only.
 *
 * A number is wrong by the sum of the steps that moved it by another amount than they used to. A price of 60
 * that was 50, a label that says so, and every balance after a purchase thus have one origin, while a
 * balance that a second change has moved too is shared between the two. */
#pragma once
#include "codegen/edit/revision.h"

/* Gives each proposal of REVISIONS its origin, or its shifts their shares. Returns a new array that owns the
 * Origins, which the revisions need from then on. */
GPtrArray *blame_assign(const GPtrArray *revisions);

/* Whether any of its origins is. */
bool proposal_is_accepted(const Proposal *proposal);
