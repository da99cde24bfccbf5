/* An exploration from end to end: the crawl, its findings as tests, the map of screens, the report. Host
 * only. */
#pragma once
#include "player/report/results.h"

typedef struct ExploreOptions {
    const char *from;  /* the test at whose end to start, or NULL */
    const char *out;   /* the report's folder */
    const char *build; /* as in SessionOptions */
    uint64_t seed;
    int actions, jobs;
    int seconds; /* of wall time for the crawl; 0 for no limit */
    bool is_random;
    bool saves_smoke_tests;
    bool skips_suite;                       /* does not replay the project's tests to see where they go */
    void (*on_progress)(const char *words); /* on the caller's thread; the words may be a game's */
} ExploreOptions;

/* Each test of the results is a finding, saved under tests/found/. Returns NULL and sets ERROR if the game
 * cannot be explored or something cannot be saved. */
Results *explore(const Config *config, const ExploreOptions *options, GError **error);

/* Takes FIELD=TYPE, about a field that an exploration has met, and adjusts the project's dictionary. */
bool explore_correct_field(const Config *config, const char *correction, GError **error);
