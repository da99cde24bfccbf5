/* The reader of SDL's own event queue. Game process only.
 * While recording, a person's events become Inputs; at any other time they are dropped. */
#pragma once
#include "common/agent/areas.h"

/* Lets a real window answer its desktop, and empties SDL's queue. */
void capture_begin_tick(void);
