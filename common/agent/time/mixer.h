/* SDL_mixer, and SHORTCUT_SKIP_AUDIO: sounds take their time and finish as usual, but nobody works out how
 * they sound. Game process only. */
#pragma once
#include "common/agent/hooks.h"

/* Runs the callback in SPEC, which may or may not be SDL_mixer's, with the device locked. */
void mixer_run(const SDL_AudioSpec *spec, Uint8 *buffer);

/* Whether SDL_mixer's next buffer may call the game, which expects that on a thread of its own. */
bool mixer_may_call_game(void);
