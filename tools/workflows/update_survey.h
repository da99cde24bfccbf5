/* Finding out what one script needs in order to pass again. Host only; each survey on any one thread. */
#pragma once
#include "codegen/edit/document.h"
#include "codegen/edit/revision.h"
#include "tools/workflows/update.h"

/* Something that no edit mends. */
typedef struct Trouble {
    GroupKind kind;
    char *summary, *detail;
    int red_step; /* of a check or guard that stays red; else 0 */
} Trouble;

typedef struct Survey {
    const UpdateOptions *options;
    char *name;
    const Script *script;  /* NULL if it is broken */
    Revision *revision;    /* likewise */
    GHashTable *originals; /* path -> Original: the script, and the pictures that are to change */
    GArray *troubles;      /* Trouble */
    bool passes;           /* as its files stand */
    bool draws_all;        /* the game reads its pixels back */
    GError *error;         /* the game could not be replayed */
} Survey;

Survey *survey_new(const UpdateOptions *options, const PlannedTest *test);
void survey_free(void *survey);

/* Replays until every proposal is confirmed, under the test's own seed and under others. */
void survey_run(Survey *survey);

/* Replays the files as they now stand, and sets `passes`. */
void survey_recheck(Survey *survey);

Original *survey_script_file(const Survey *survey);
Original *survey_picture_file(const Survey *survey, const Proposal *proposal);

/* As revision_propose(), and takes note of the side file that it would replace. */
void survey_propose(Survey *survey, Proposal proposal);

/* A lenient replay of one case with every proposal made, and with the handlers of OPTIONS. Returns NULL after
 * setting the survey's error. */
Replay *survey_replay(Survey *survey, int case_index, uint64_t seed, ReplayOptions options);

/* update_rename.c: tries other names, or new art, for the target that REPLAY lacked. Returns whether it
 * proposed one. */
bool survey_rename(Survey *survey, int case_index, const Replay *replay);
