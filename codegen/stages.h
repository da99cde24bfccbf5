/* The stages that a draft goes through, a file each. */
#pragma once
#include "codegen/draft.h"

/* forms.c: fills in STEP's forms and widget from the state that the tester acted on. */
void forms_list(DraftStep *step, const Timeline *timeline, const State *state);

/* unhovered.c: the texts of STATE that were there before the pointer came to ACTION's place. */
State *unhovered_texts(const Action *action, const Timeline *timeline, const State *state);

/* icons.c: puts a picture of the target before each form that has only its place. */
void icons_choose(Draft *draft);
bool icon_is_used(const DraftStep *step);

/* plays.c: anchors and names the steps that keep their ticks. */
void plays_arrange(Draft *draft);
/* Whether STEP is a play, or only keys and cheats have come since real-time play, so the world still moves.
 */
bool plays_surround(const Draft *draft, int step);
/* Makes the holds and keys that lead up to STEP in such a stretch keep their ticks. Returns whether any did
 * not. */
bool plays_pin(Draft *draft, int step);

/* restless.c: finds what changes by itself. */
void restless_find(Draft *draft);
typedef enum Restless {
    RESTLESS_NO,
    RESTLESS_CREEPS, /* now and then, as hit points come back */
    RESTLESS_TICKS,  /* all the time */
} Restless;
Restless restless_kind(const Draft *draft, const char *path);
/* The same, but once play has begun it forgets what a demo behind the menus did. */
Restless restless_at(const Draft *draft, int step, const char *path);

/* repair.c: mends the first step that did not replay as recorded. Returns whether that voids the takes. */
bool repair_draft(Draft *draft);

/* evidence.c: the takes that a step's checks must satisfy, and the ticks in each that still do. */
typedef struct Evidence {
    const Draft *draft;
    int step;
    int64_t settle_ns;
    bool sees_rest;        /* a slow take idled after the step */
    const Take *reference; /* where candidates come from */
    GPtrArray *takes;
    GPtrArray *spans; /* by take: GArray of Ticks */
} Evidence;

/* KINDS is a set of TakeKind. Returns false, with nothing to clear, if none of them reached STEP. */
bool evidence_gather(Evidence *evidence, const Draft *draft, int step, unsigned kinds, double settle_seconds);
void evidence_clear(Evidence *evidence);
/* Its take of KIND, or NULL. */
const Take *evidence_has(const Evidence *evidence, TakeKind kind);
/* Whether CHECK would pass in every take, beside those accepted. */
bool evidence_allows(const Evidence *evidence, const DraftCheck *check);
/* Whether CHECK was false before the action in every replay. */
bool evidence_is_proof(const Evidence *evidence, const DraftCheck *check);
void evidence_accept(Evidence *evidence, const DraftCheck *check);
/* The longest that the accepted checks took to hold. */
int64_t evidence_delay_ns(const Evidence *evidence);

/* rules.c: the strongest check on PATH that the evidence allows and that proves something, or NULL. */
DraftCheck *rule_strongest(const Evidence *evidence, const char *path);
/* A check that PATH is VALUE, or as near as is worth writing. NULL for what a script cannot say. */
DraftCheck *rule_exact(const char *path, const Value *value);
/* A range or set for a PATH that varies and need not change, or NULL. */
DraftCheck *rule_spread(const Evidence *evidence, const char *path);

/* fields.c: a check that the step's typing shows in a text, or NULL. */
DraftCheck *field_check(const Evidence *evidence);

/* rank.c: scores CANDIDATES, and moves those that a tester would name to STEP's checks. */
void rank_and_pick(Evidence *evidence, GPtrArray *candidates, DraftStep *step);

/* pictures.c: the part of the frame that shows STEP's effect in all the evidence, or NULL. */
DraftCheck *choose_picture(const Evidence *evidence);
/* On STEP's client. The caller frees it. */
char *cell_path(const DraftStep *step, int column, int row);

/* repeats.c: whether the game draws the same each time that it is given the same input. */

/* Counts a picture that missed in TAKE, a plain one that is not among the draft's yet. */
void repeats_note_miss(Draft *draft, const Take *take);
/* Whether the cell PATH showed other things during STEP in two plain replays of one script. */
bool repeats_denied(const Draft *draft, int step, const char *path);

/* choose.c: chooses STEP's checks, waits and times. */
void choose_checks(Draft *draft, int step);
/* Lengthens it, if the checks that EVIDENCE has accepted need that. */
void choose_timeout(DraftStep *step, const Evidence *evidence);

/* guards.c */
void choose_guards(Draft *draft);
