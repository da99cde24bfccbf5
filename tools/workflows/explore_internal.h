/* What explore.c and explore_screens.c share. */
#pragma once
#include "tools/workflows/explore.h"
#include "tools/workflows/finding.h"

typedef struct Exploration {
    const ExploreOptions *options;
    Crawl crawl;
    Results *results;
    char *tests_folder;
} Exploration;

G_GNUC_PRINTF(2, 3) void exploration_tell(const Exploration *exploration, const char *format, ...);

/* Calls MAKE on each of ITEMS, side by side, and returns the Witnesses in the same order. Some may be NULL.
 */
typedef Witness *WitnessMaker(const Crawl *crawl, void *item);
GPtrArray *exploration_prove_each(const Exploration *exploration, const GPtrArray *items, WitnessMaker *make);

/* Saves WITNESS beside the report only, and adds a warning that names it. */
bool exploration_warn(Exploration *exploration, const Witness *witness, const char *words, GError **error);

/* Adds the map of screens to the results; and the model's opinions and smoke tests, if they are wanted. */
bool exploration_survey_screens(Exploration *exploration, GError **error);
