/* SDL_mixer, and SHORTCUT_SKIP_AUDIO: sounds take their time and finish as usual, but nobody works out how
 * they sound. Game process only. */
#pragma once
#include "common/agent/hooks.h"

/* Runs the callback in SPEC, which IS_MIXERS or the game's own, with the device locked. */
void mixer_run(const SDL_AudioSpec *spec, bool is_mixers, Uint8 *buffer);

/* Whether SDL_mixer's next buffer may call the game, which expects that on a thread of its own. */
bool mixer_may_call_game(void);

/* That a channel has ended is told after its buffer, so that mixing need not be on the sound thread. Tell it
 * there, with the device locked. */
bool mixer_has_news(void);
void mixer_tell_news(void);
