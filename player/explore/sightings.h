/* The defects that an exploration has met, with those of one cause glued together. Host only. */
#pragma once
#include "player/explore/trail.h"
#include "player/replay.h"

typedef struct Sighting {
    Defect *defect;
    GPtrArray *trails; /* Trail: a few that led to it, the shortest first */
    GPtrArray *also;   /* char *: the words of other defects that are taken to have the same cause */
    GHashTable *keys;  /* the set of what it is known by */
    char *occasion;    /* the screen and the kind of move that first brought it on */
} Sighting;

GPtrArray *sightings_new(void);

/* Copies what it keeps. */
void sightings_add(GPtrArray *sightings, const Defect *defect, const Trail *trail);

/* The crash, hang or bad exit that ended REPLAY, or NULL. */
Defect *defect_of_ending(const Replay *replay);
