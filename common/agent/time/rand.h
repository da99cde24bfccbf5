/* The game's own rand() and random(). They give libc's numbers, but from a state that drivers and sound
 * servers, which also call them, cannot disturb. Game process only; any thread. */
#pragma once

void rand_start(void);

/* The thread is opening a file, so if it asked for the process id, that was for a name and not a seed. */
void rand_forget_pid(void);
