/* Randomness that follows the run's seed. Game process only. Each thread draws from a stream of its own. */
#pragma once

/* Takes agent_settings.skipped_rands numbers from rand(). */
void entropy_skip_rands(void);
