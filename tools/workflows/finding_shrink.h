/* Making a trail as short as it can be while it still leads somewhere. Host only; any thread. */
#pragma once
#include "player/explore/crawl.h"

/* Either the defect or the screen. */
typedef struct Quarry {
    const Defect *defect;
    const Screen *screen;
} Quarry;

typedef struct Shrunk {
    Trail *trail;     /* the caller's; NULL if the quarry did not come again */
    int wait_seconds; /* of game time after the last step, before it comes */
} Shrunk;

Shrunk shrink(const Crawl *crawl, Quarry quarry, const Trail *trail);
