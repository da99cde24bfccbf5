/* Sound in game time. Game process only.
 *
 * SDL opens each playback device for queueing. The game's callback runs on a thread of the agent's, once
 * per buffer of game time, and what it makes is queued on the real device only if a person is listening. */
#pragma once

/* Stops calling the game for any device. SDL is about to close them all. */
void audio_forget_devices(void);
