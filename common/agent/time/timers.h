/* SDL's timers in game time. Their callbacks run on a thread of the agent's, as they would on SDL's. */
#pragma once

/* Removes every timer, as SDL does when its timers shut down. */
void timers_clear(void);
