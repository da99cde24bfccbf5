/* What the agent's clock promises about frames. Both sides. */
#pragma once
#include "common/wire.h"

/* A frame shorter than this was relying on the display to hold it back, and is given more time. */
#define SHORTEST_FRAME_NS (4 * NS_PER_MS)
