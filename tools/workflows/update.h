/* Bringing tests up to date after an intended change of the game. Host only.
 *
 * update_survey() replays past mismatches and changes no file. What it finds is grouped by cause, and
 * update_apply() writes the groups that were accepted. An Update belongs to one thread at a time. */
#pragma once
#include "player/suite/plan.h"

typedef enum GroupKind {
    GROUP_CHANGE,    /* new values, texts or pictures */
    GROUP_RENAME,    /* a target that seems to have another name now */
    GROUP_NO_EFFECT, /* an action no longer changes what it did, which is more often a bug */
    /* The rest have no edits, and stay red. */
    GROUP_BY_HAND, /* the value is computed by the script, or varies from run to run */
    GROUP_GUARD,
    GROUP_FAILURE, /* a crash, a hang, a step that cannot be done */
    GROUP_ERROR,   /* a broken script */
} GroupKind;

typedef struct UpdateGroup {
    GroupKind kind;
    char *summary;    /* such as "Potion 50 → 60" */
    GPtrArray *tests; /* their names, sorted */
    char *details;    /* a unified diff if it has edits; else the places and reasons, in lines */
    bool accepted;    /* set by the caller, for update_apply() */
} UpdateGroup;

static inline bool group_has_edits(const UpdateGroup *group)
{
    return group->kind < GROUP_BY_HAND;
}

/* Whether "accept all" includes it. The other groups with edits must be chosen one by one. */
static inline bool group_is_routine(const UpdateGroup *group)
{
    return group->kind == GROUP_CHANGE;
}

typedef struct UpdateOptions {
    const Config *config; /* must outlive the update, as must `game` */
    Selection selection;
    const char *game;       /* a folder with another build of the programs, or NULL */
    int jobs;               /* 0: one for each core */
    const Secrets *secrets; /* NULL: the configuration's, from the environment */
} UpdateOptions;

typedef struct Update {
    GPtrArray *groups;     /* UpdateGroup, by kind; the same findings always come in the same order */
    int tests;             /* how many scripts were replayed */
    GPtrArray *known_bugs; /* the names of tests that were left alone for their known_bug */
    GPtrArray *edited;     /* after update_apply(): the names of the tests that it changed */
    GPtrArray *red;        /* the names of the tests that do not pass as their files now stand */
    struct UpdateWork *work;
} Update;

/* Returns NULL and sets ERROR if no test is selected, the game cannot be started, or it is interrupted. */
Update *update_survey(const UpdateOptions *options, GError **error);
void update_free(Update *update);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Update, update_free)

/* Writes the accepted groups, then replays the edited tests to bring `red` up to date. Writes nothing if one
 * of the files has changed since the survey. It may be called again with more groups accepted. */
bool update_apply(Update *update, GError **error);
