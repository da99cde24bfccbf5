/* Turns the names of a game's C and C++ globals into a plan that the agent follows on each tick.
 * Host only; safe from any thread. Reads the game's files and their separate debug files, never the network.
 */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Resolves ENTRIES ("NAME", or "NAME: TYPE"; NULL-terminated) in the stopped process PID, and returns the
 * payload of WIRE_WATCH_SYMBOLS. Returns NULL and sets ERROR if a name is unknown or cannot be read.
 * The work is done once for each build. */
GBytes *symbols_plan(GPid pid, char *const *entries, GError **error);

/* A variable of the game's own that `state.symbols` could name. */
typedef struct SymbolCandidate {
    char *name;               /* also the path that it is published at */
    const char *guessed_type; /* from its size, if it has no debug information; else NULL */
    guint64 size;
} SymbolCandidate;

typedef struct SymbolSurvey {
    GArray *candidates;
    GBytes *plan; /* a shallow look at all of them, in this process */
    bool has_debug_information;
} SymbolSurvey;

/* Returns NULL and sets ERROR if the process's files cannot be listed. */
SymbolSurvey *symbols_survey(GPid pid, GError **error);
void symbol_survey_free(SymbolSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SymbolSurvey, symbol_survey_free)
