/* Tells the game's code from that of the system's libraries. Game process only; any thread, no locks. */
#pragma once
#include "common/agent/areas.h"

/* Whether ADDRESS lies in a library whose file's name matches the shell PATTERN. */
bool caller_is_in(const void *address, const char *pattern);

/* Whether a thread that runs RUN(DATA) is a system library's, though a C++ runtime is starting it. */
bool caller_starts_system_thread(void *(*run)(void *), void *data);
