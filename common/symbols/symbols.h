/* Turns the names of a game's C and C++ globals into a plan that the agent follows on each tick.
 * Host only; safe from any thread. Reads the game's files and their separate debug files, never the network. */
#pragma once
#include <glib.h>

/* Resolves ENTRIES ("NAME", or "NAME: TYPE"; NULL-terminated) in the stopped process PID, and returns the
 * payload of WIRE_WATCH_SYMBOLS. Returns NULL and sets ERROR if a name is unknown or cannot be read. */
GBytes *symbols_plan(GPid pid, char *const *entries, GError **error);
