/* Finds blits of text that an engine makes with code of its own, as pygame does. Such code asks SDL how its
 * source and its target blend; afterwards, the text is looked for among the target's pixels. Game process
 * only. */
#pragma once
#include "common/agent/hooks.h"

/* Traces the last such blit. Call before anything else is done with a surface; takes the lock itself. */
void own_blits_settle(void);

/* SURFACE is going. With SHEETS_LOCKED. */
void own_blits_forget(const SDL_Surface *surface);
