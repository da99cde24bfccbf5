/* One of the doctor's runs of a game: a few seconds of input, with a look at the game after each. Host only.
 */
#pragma once
#include "common/session/session.h"

enum { TRIAL_STEPS = 14 };

/* The input of each step. The first trial decides it from what the game shows, and the others repeat that. */
typedef struct Routine {
    int length; /* shorter than TRIAL_STEPS if the next step would end the game */
    bool is_decided;
    Input inputs[TRIAL_STEPS];
} Routine;

typedef struct Look {
    State *state;
    Picture *picture; /* NULL at most steps */
} Look;

typedef struct Trial Trial;
struct Trial {
    /* What to do. */
    SessionOptions options;
    Routine *routine;
    double cpu_seconds; /* after which to stop early, not counting the start */
    void (*on_start)(Trial *trial, Session *session);

    /* While it runs. */
    int64_t input_ns; /* when the latest input was given; 0 before the first */

    /* What came of it. */
    GError *error; /* the game could not be started or driven */
    Look looks[TRIAL_STEPS];
    int look_count;
    int64_t reached_ns;
    double start_seconds; /* of CPU, up to its first tick */
    double speed;         /* game-seconds per CPU-second in its median step; 0 if unknown */
    GHashTable *facts;
    Ending ending;
    char *last_words; /* why it ended, and the end of its log; else NULL */
    bool ended_cleanly;
};

void trial_run(Trial *trial);
void trial_clear(Trial *trial);

/* What the game's agent last said about KEY, or NULL. */
const char *trial_fact(const Trial *trial, const char *key);

/* The first way in which two trials differ, such as `hero.gold after 3 s`, or NULL. The caller frees it. */
char *trials_difference(const Trial *a, const Trial *b);
double trials_seconds_compared(const Trial *a, const Trial *b);
