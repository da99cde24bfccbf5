/* SHORTCUT_SKIP_AUDIO: sounds take their time and finish as usual, but nobody works out how they sound.
 * Game process only. */
#pragma once

/* This thread is about to run an audio callback. */
void mixer_prepare(void);
