/* From a recording to a test that is proven: replayed under other seeds, dates, users and pacing until only
 * checks that hold in all of them are left. Host only. */
#pragma once
#include "codegen/draft.h"
#include "common/secrets.h"

typedef enum Verdict {
    VERDICT_STABLE,
    VERDICT_UNSTABLE,
    VERDICT_CHECKLESS,
    VERDICT_UNPROVEN, /* interrupted, or the game would not start */
} Verdict;

typedef struct ProveOptions {
    const Config *config;
    const char *journal;
    const char *name; /* NULL: the one that it was recorded under */
    bool replace;     /* a test of that name */
    bool save;
    bool is_fresh;          /* just recorded, so the journal is whole and can take note of the proof */
    const Secrets *secrets; /* NULL: the configuration's, from the environment */
    const Opening *opening; /* for a recording that goes on from a script; else NULL */
} ProveOptions;

typedef struct Proof {
    char *name;
    char *source;
    GHashTable *side_files; /* as in Rendering */
    Verdict verdict;
    char *problem;    /* the step and the reason, unless it is stable */
    GPtrArray *notes; /* what was loosened or left unchecked, a sentence each */
    int steps, checks, replays;
    double seconds;
} Proof;

/* Whatever the verdict, there is a script. Returns NULL and sets ERROR only if the journal cannot be read or
 * the test cannot be saved. */
Proof *prove_recording(const ProveOptions *options, GError **error);
void proof_free(Proof *proof);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Proof, proof_free)

/* For a tester, in a few lines: "stable, 14 checks" and the notes. The caller frees it. */
char *proof_describe(const Proof *proof);
