/* The literals of one script that should change, and to what. Host only; starts no process.
 *
 * Whoever replays renders the revision, hands over each check that missed, and renders it again, until it
 * stops changing. No edit adds or removes a line, so the lines of any rendering are those of the file. */
#pragma once
#include "codegen/edit/sighting.h"
#include "common/picture.h"
#include "common/script/syntax.h"
#include "common/script/term.h"

/* Why a proposal is not to be taken for granted. */
typedef enum Doubt { DOUBT_NONE, DOUBT_GUESS, DOUBT_NO_EFFECT } Doubt;

/* What some edits have in common: one change of the game. */
typedef struct Origin {
    char *summary;
    int summary_rank; /* the best name found so far is kept */
    Doubt doubt;
    bool accepted;
    double from, to;     /* of an amount that changed; both 0 for anything else */
    GHashTable *targets; /* of the actions that it was seen after */
} Origin;

typedef struct Share {
    Origin *origin;
    double amount;
    int step;           /* in which it came about; 0 for a label */
    const char *action; /* interned */
} Share;

/* A number that changes: the literal itself, or one of the figures in it. */
typedef struct Shift {
    int figure; /* -1 for the literal itself */
    double from, to;
    GArray *moves;  /* Move: how the game got there */
    GArray *shares; /* Share, from blame_assign(); they add up to the difference */
} Shift;

typedef struct Proposal {
    const Node *literal;
    Value value;
    Picture *picture; /* then the literal is the name of its side file, and stays */
    char *path;       /* that it is checked against, or NULL */
    int step, client;
    const char *action; /* interned */
    Doubt doubt;
    GArray *shifts; /* Shift; empty if it changes as a whole */
    Origin *origin; /* then from blame_assign() */
    int versions;
} Proposal;

void proposal_clear(Proposal *proposal);

typedef struct Revision {
    Syntax *syntax;
    GPtrArray *proposals; /* Proposal */
    GHashTable *refusals; /* literal -> why it is not to be rewritten */
} Revision;

/* Returns NULL and sets ERROR if SOURCE is not Lua. */
Revision *revision_new(const char *source, GError **error);
void revision_free(Revision *revision);

/* The script with every proposal, or with what the accepted origins make of them. The caller frees it. */
char *revision_render(const Revision *revision);
char *revision_render_accepted(const Revision *revision);

Proposal *revision_find(const Revision *revision, const Node *literal);

/* What LITERAL is in the rendering. */
const Value *revision_value(const Revision *revision, const Node *literal);

/* Takes over what PROPOSAL points to. A literal that keeps changing is refused instead. */
void revision_propose(Revision *revision, Proposal proposal);

/* Drops the proposal for LITERAL. With a REASON, a string constant, none is made again. */
void revision_withdraw(Revision *revision, const Node *literal, const char *reason);

/* Drops the proposals that have come back to what the script says. */
void revision_drop_idle(Revision *revision);

GArray *shifts_new(void);

/* Takes MOVES over. */
void shifts_add(GArray *shifts, int figure, double from, double to, GArray *moves);
