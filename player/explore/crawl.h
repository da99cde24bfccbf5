/* Playing a game with no script, in as many games at once as there are jobs. Host only.
 * Every step is a line of Lua that the player takes as it would in a test, so a trail replays as it went. */
#pragma once
#include "player/explore/atlas.h"
#include "player/explore/sightings.h"

#define WAY_OUT_SOURCE "way_out()"

typedef struct Crawl {
    const Config *config;
    const Dictionary *dictionary;
    const Script *start; /* each game begins by replaying it */
    const char *build;   /* as in SessionOptions */
    uint64_t seed;       /* of the choices; the game's own is that of START */
    int max_actions;
    int64_t deadline_us; /* monotonic; 0 for none */
    int jobs;
    bool is_random; /* clicks and presses blindly */

    /* Filled by crawl_run(), and freed by crawl_clear(). */
    Atlas *atlas;
    GPtrArray *sightings; /* Sighting */
    int actions, games;
    double game_seconds;
    double load_seconds; /* of the slowest start */
    GError *problem;
} Crawl;

/* Fails if the game cannot be started, or START does not get to its end. */
bool crawl_run(Crawl *crawl, GError **error);
void crawl_clear(Crawl *crawl);

/* A copy of the start, sharing its parts, that gives up on a hang sooner than a test would. */
Script crawl_impatient_start(const Crawl *crawl);
