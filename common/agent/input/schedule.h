/* When each Input reaches the game. Game process only; safe from any thread.
 *
 * An Input waits for its tick, is released when that starts, and is delivered by the game's next pump. */
#pragma once
#include "common/agent/areas.h"

/* Reports a person's INPUT to the host, and releases it in this tick. */
void schedule_captured(const Input *input);

/* Releases the injected inputs that are due in the tick that is starting. */
void schedule_begin_tick(void);

/* Hands the released inputs to their devices. */
void schedule_deliver(void);
