/* Running one test: its attempts, the verdict on them, and the evidence. Host only; any thread. */
#pragma once
#include "common/session/starts.h"
#include "player/suite/suite.h"

typedef struct Subject {
    const Config *config;
    const SuiteOptions *options;
    const PlannedTest *test;
    Starts *starts; /* or NULL */
} Subject;

/* What some repetitions of a test showed. Starts as zeros. */
typedef struct Trials {
    int repetitions; /* that came to an end */
    int attempts, failed_attempts;
    bool passed_once;
    double game_seconds, wall_seconds;

    /* The first thing that went wrong, if any: a `failure` or a `problem`. */
    int repetition, attempt;
    Replay *failure;
    Picture *screenshot;
    GError *problem; /* the game could not be started */
} Trials;

/* Runs repetition number REPETITION, from 0, with the retries that the header asks for. */
Trials trials_run(const Subject *subject, int repetition);

/* Moves what MORE showed into TRIALS. */
void trials_add(Trials *trials, Trials *more);
void trials_clear(Trials *trials);

static inline bool trials_went_wrong(const Trials *trials)
{
    return trials->failure || trials->problem;
}

/* The result of SUBJECT, without attachments. Trials that are all zeros give that of a skipped test. */
TestResult *trials_judge(const Subject *subject, const Trials *trials);

/* Replays the first failure, as evidence_film() does. */
void trials_film(const Subject *subject, const Trials *trials, TestResult *result);
