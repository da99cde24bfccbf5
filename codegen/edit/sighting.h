/* What the game did in a step whose checks missed, read from the trace of a lenient replay. Host only. */
#pragma once
#include "common/timeline.h"

typedef struct Sighting {
    const Timeline *timeline;
    int step, client;
    int64_t settle_ns;
    const char *action;     /* empty for an expect that stands alone */
    int acting, taken, end; /* ticks */
} Sighting;

Sighting sighting_of(const Timeline *timeline, int step, int client, double settle_seconds);

/* What PATH came to rest at: not a value on the way, nor one that it drifted to long after. */
const Value *sighting_value(const Sighting *sighting, const char *path);

/* The values that PATH kept for long enough to be checked: a new array of pointers to Value. */
GPtrArray *sighting_values(const Sighting *sighting, const char *path);

/* Whether the step has an action, and nothing at all changed after it. */
bool sighting_is_inert(const Sighting *sighting);

typedef struct SeenText {
    char *text;
    bool appeared; /* after the action */
} SeenText;

/* A new array of SeenText: those shown for long enough to be checked, sorted. */
GArray *sighting_texts(const Sighting *sighting);

/* How a number changed in one step. Its first appearance is a move from 0. */
typedef struct Move {
    int step;
    double amount, after;
    bool is_first;
    const char *action; /* interned */
} Move;

/* New arrays of Move, up to the value LAST in this step: of a path, and of one number in texts like PATTERN.
 */
GArray *sighting_path_moves(const Sighting *sighting, const char *path, double last);
GArray *sighting_text_moves(const Sighting *sighting, const GRegex *pattern, int figure, double last);
