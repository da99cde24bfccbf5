/* What a report keeps of a failure. Host only; any thread. Evidence that cannot be made or saved becomes a
 * note on the test, never an error: the verdict stands without it. */
#pragma once
#include "player/report/results.h"

/* Copies what REPLAY says about its failure into TEST. */
void evidence_describe(TestResult *test, const Replay *replay);

/* A MarkHandler whose user data is a Picture **. It takes a screenshot where the replay fails, and costs
 * a passing one nothing. */
void evidence_catch_screenshot(Session *session, MarkKind kind, int step, void *screenshot);

/* STATE as one JSON object of paths. */
json_t *evidence_state_json(const State *state);

/* Saves the log, the state, the backtrace and the picture differences of REPLAY, which TEST describes,
 * into the report at OUT. SCREENSHOT may be NULL. */
void evidence_save(TestResult *test, const Replay *replay, const Picture *screenshot, const char *out);

/* Replays the failure for a video, pictures of the last steps and a truer screenshot. OPTIONS are those of
 * the replay that failed, with `draw` set unless that had frames_on_demand. If this one ends otherwise,
 * nothing of it is kept but a note. */
void evidence_film(TestResult *test, const Config *config, const Script *script, ReplayOptions options,
                   const char *out);
