/* Where to point for a script's target, or why that cannot be done yet. Host only. */
#pragma once
#include "common/picture.h"
#include "common/script/target.h"
#include "common/script/term.h"
#include "common/script/view.h"

typedef struct Spot {
    int window;
    float x, y;
    float leeway;     /* a pointer this near hits the same thing */
    guint identity;   /* of the widget or entity, else 0 */
    bool is_in_world; /* it moves with the camera */
} Spot;

typedef struct Aim {
    View view;
    const Term *target;
    int nth;                       /* 0: it must be unique */
    bool reaches_through;          /* what lies wholly inside the target does not cover it */
    const Spot *previous;          /* where it was a moment ago, to keep to the same one; may be NULL */
    const Picture *frame, *needle; /* for picture(...); the frame is NULL while there is none */
} Aim;

/* False unless the target is there, unique, enabled and not covered. Then sets *OBSTACLE, if not NULL, to
 * words for a tester that follow the target's name. The caller frees them. */
bool aim_resolve(const Aim *aim, Spot *spot, char **obstacle);

/* The label among THINGS, or with IDS also the id, that is most like WORDS, quoted and without secrets.
 * NULL if none is alike. The caller frees it. */
char *things_closest(const GArray *things, const char *words, bool ids, const Secrets *secrets);
