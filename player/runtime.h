/* A script's Lua, seen from outside as a series of Terms. It knows nothing of the game but the state that
 * it is shown. Host only; belongs to one thread. */
#pragma once
#include "common/script/term.h"
#include "common/script/view.h"
#include "player/replay.h"

typedef struct Runtime Runtime;

/* CONFIG and SCRIPT must outlive it. */
Runtime *runtime_new(const Config *config, const Script *script, int case_index);
void runtime_free(Runtime *runtime);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runtime, runtime_free)

Sandbox *runtime_sandbox(Runtime *runtime);

/* What state(...) reads from now on. */
void runtime_show(Runtime *runtime, const State *state);
void runtime_snapshot(Runtime *runtime, const char *name);

/* Whether WORD occurs in the script or in a module loaded so far. */
bool runtime_mentions(const Runtime *runtime, const char *word);

/* The script's own reads of the state are remembered, so that it can take the same course when it is
 * started again: after runtime_rewind(), its first COUNT reads give what they gave before. */
int runtime_count_reads(const Runtime *runtime);
void runtime_rewind(Runtime *runtime, int count);

/* Lua on its way through the script, or through one of its functions. */
typedef struct Routine Routine;

/* Returns NULL and fills FAULT on a syntax error. */
Routine *routine_of_script(Runtime *runtime, uint64_t seed, Fault *fault);

/* SOURCE, as if it stood on LINE of the script. Returns NULL and fills FAULT on a syntax error. */
Routine *routine_of_source(Runtime *runtime, const char *source, int line, Fault *fault);

/* The "steps" of a call of setup, teardown, handler or on_retry. */
Routine *routine_of_steps(Runtime *runtime, const Term *call);
void routine_free(Routine *routine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Routine, routine_free)

/* Runs on to the next call that needs the player. Returns NULL at the end, or with FAULT filled. */
Term *routine_next(Routine *routine, Fault *fault);

/* Calls the condition of holds(...) on VIEW. Adds the paths that it reads to the set READS, and replaces
 * *PROBLEM by the error that it raised, or NULL. */
bool runtime_holds(Runtime *runtime, const Term *holds, const View *view, GHashTable *reads, char **problem);
