/* Which tests a run has, and what each waits for. Host only. Read-only while it runs. */
#pragma once
#include "player/suite/catalog.h"

/* The tests are all that any part chooses; if no part is given, all of the project's. */
typedef struct Selection {
    char **selectors; /* as for catalog_match(), or NAME[CASE]; may be NULL */
    char **sets;      /* names from retake.yaml, or JSON files with a list of selectors; may be NULL */
    bool last_failed;
} Selection;

typedef struct PlannedTest {
    char *name;
    char *file;
    const Script *script;  /* NULL if it cannot be read */
    int case_index;        /* into the header's cases */
    char *problem;         /* why it cannot run, or NULL */
    GPtrArray *needs;      /* PlannedTest: of those that it depends on, the ones in this plan */
    GPtrArray *dependents; /* the reverse */
} PlannedTest;

void planned_test_free(void *test);

/* What selects TEST alone: its name, or its file if the catalog does not list it. */
const char *planned_test_selector(const PlannedTest *test);

typedef struct Plan {
    Catalog *catalog;
    GPtrArray *tests;    /* PlannedTest, by name */
    char *shard;         /* "I/N" after shard_keep() */
    GPtrArray *selected; /* then the names of the tests of all shards */
} Plan;

/* Returns NULL and sets ERROR if a part of SELECTION means no test. A broken script is no error here: it
 * is a test with a problem. CONFIG must outlive the plan. */
Plan *plan_new(const Config *config, const Selection *selection, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
