/* Recording more steps into an existing test. Host only.
 *
 * splice_new() finds the place, splice_record() fast-forwards the game to it and hands over, and
 * splice_finish() proves the new steps after the old ones and writes them into the script. */
#pragma once
#include "recorder/recorder.h"
#include "tools/workflows/prove.h"

/* For a step's number: the last one. */
enum { STEP_END = G_MAXINT };

typedef struct Splice Splice;

/* The new steps go after step FROM, as messages count them; 0 is before the first. They replace the steps
 * after it up to TO, which is FROM to replace none. It replays the script headless, and fails if step FROM
 * cannot be reached. CONFIG and SECRETS must outlive the splice. */
Splice *splice_new(const Config *config, const char *name, int from, int to, Secrets *secrets,
                   GError **error);
void splice_free(Splice *splice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Splice, splice_free)

/* The step that the new ones follow. It is later than FROM if that is inside a loop, a function or `setup`.
 */
int splice_step(const Splice *splice);

/* Runs a whole recording with OPTIONS, from recorder_start() to recorder_finish(). */
typedef bool RecordingTask(const RecordOptions *options, GError **error);

/* Calls TASK with OPTIONS, completed by the test's seed and players and by a session that is at the place. */
bool splice_record(Splice *splice, RecordOptions options, RecordingTask *task, GError **error);

/* The proof is unstable too if the test as a whole then fails. Returns NULL, sets ERROR and leaves the script
 * alone if nothing was recorded, if the result would be broken, or if the file has changed meanwhile. */
Proof *splice_finish(Splice *splice, const char *journal, GError **error);
