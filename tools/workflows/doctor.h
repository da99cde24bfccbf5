/* Finds out what Retake can see and control in a game, by starting it a few times with a little generic
 * input. Host only. It prints nothing and writes nothing: its findings are data. */
#pragma once
#include "common/config.h"

typedef enum Tone { TONE_GOOD, TONE_NOTE, TONE_PROBLEM } Tone;

typedef struct DoctorFinding {
    const char *topic; /* a word or two, such as "Text" */
    Tone tone;
    char *text; /* plain sentences, which may quote the game */
} DoctorFinding;

/* A name for `state.symbols` or `state.lua`. */
typedef struct Candidate {
    char *name;
    const char *type; /* to state with it, if there is no debug information; else NULL */
    char *example;    /* a value that was seen, as `path = value` */
    int score;        /* below 0 for what looks like a constant or part of the engine */
    unsigned values;  /* how many were seen under it */
    bool follows_input;
    bool is_clear; /* worth watching unless the tester knows better */
} Candidate;

typedef struct Diagnosis {
    GArray *findings;
    GArray *symbols, *lua_globals; /* of Candidate, best first */
    uint32_t shortcuts;            /* of Shortcut: those to use for this game */
    bool ended_at_once;            /* the game never got as far as taking input */
    char *next_step;
} Diagnosis;

/* Returns NULL and sets ERROR if the game is missing or cannot be driven, or CONFIG names an unknown symbol.
 * If IS_NEW, the clear candidates and the shortcuts are taken as about to become its settings. */
Diagnosis *doctor_examine(const Config *config, bool is_new, GError **error);
void diagnosis_free(Diagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)

bool diagnosis_has_problem(const Diagnosis *diagnosis);

/* As `state.symbols` or `state.lua` would have it. The caller frees it. */
char *candidate_entry(const Candidate *candidate);

/* The clear ones of CANDIDATES come first, then the others that are plain game data. These count up to the
 * end of each group. */
guint candidates_clear_count(const GArray *candidates);
guint candidates_plain_count(const GArray *candidates);
