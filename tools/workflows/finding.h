/* From what a crawl has met to tests: shrunk, confirmed by an ordinary replay, and saved. Host only. */
#pragma once
#include "player/explore/crawl.h"
#include "player/report/results.h"

#define FOUND_FOLDER "found"
#define SMOKE_FOLDER "smoke"

/* A test that the explorer wrote, with its replay. */
typedef struct Witness {
    Script *script;
    Replay *replay;
    Picture *screenshot; /* of a failure, or NULL */
    char *steps;         /* its own, without the start's and the last check */
    bool types_odd_text;
} Witness;

void witness_free(Witness *witness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Witness, witness_free)

/* The shortest test that fails for the defect, or NULL if it does not come again. Any thread. */
Witness *finding_prove(const Crawl *crawl, const Sighting *sighting);

/* A test that goes to SCREEN and ends with the line ENDING, whatever its verdict; NULL if it cannot get
 * there. Any thread. */
Witness *finding_visit(const Crawl *crawl, const Screen *screen, const char *folder, const char *ending);

/* Saves the test under FOLDER, with its side files, and returns its name there. A different test of that name
 * is left alone, and this one gets a number. Returns NULL and sets ERROR on failure. The caller frees it. */
char *finding_save(const Crawl *crawl, const Witness *witness, const char *folder, GError **error);
