/* All that an exploration has learnt: the screens, the ways between them, and what each move has done.
 * Host only. Crawlers share one, and hold its lock while they use it. */
#pragma once
#include "player/explore/trail.h"

typedef struct Way {
    char *key; /* of the move */
    int to;
    int successes, failures;
} Way;

typedef struct Screen {
    int number;
    char *name; /* no other has it */
    GHashTable *structure;
    char *landmark;  /* a check that holds here, or NULL */
    Trail *route;    /* the shortest on which it was reached */
    GBytes *picture; /* a PNG, or NULL */
    GArray *spots;
    GPtrArray *ways;   /* Way */
    GHashTable *tries; /* a move's key, or those of two in a row -> how often it was made here */
    int moves_made;
    int untried;       /* moves, when it was last seen */
    int vain_journeys; /* set out on to get here, since one last arrived */
    bool was_probed;   /* for a way out */
    bool is_rolling;   /* its texts move by themselves, as credits do */
    bool has_defect;
    bool is_tested; /* a test of the project gets here */
} Screen;

/* With one move, on any screen. */
typedef struct Experience {
    int tries;
    int effects;   /* tries that changed something */
    int novelties; /* tries that brought up something never seen */
    int endings;   /* tries that ended the game, or missed their target */
    int sprees;    /* times that it was repeated for as long as it had an effect */
} Experience;

typedef struct Atlas {
    GMutex lock;
    GPtrArray *screens;     /* Screen; the first is where the exploration starts */
    GHashTable *experience; /* by a move's key */
    GHashTable *facts;      /* by their form */
    GHashTable *echoing;    /* as in Means */
    json_t *fields;         /* the same */
    int moves_made;
} Atlas;

Atlas *atlas_new(void);
void atlas_free(Atlas *atlas);

Screen *atlas_find(const Atlas *atlas, const Scene *scene);

/* The screen that SCENE shows, which is added if it is new. FROM, which may be NULL, was the one before. */
Screen *atlas_locate(Atlas *atlas, const Scene *scene, const Screen *from);

Experience *atlas_experience(Atlas *atlas, const char *key);

int screen_tries(const Screen *screen, const char *key);
void screen_count_try(Screen *screen, const char *key);

/* Notes where the move KEY led from FROM, which may be nowhere else. */
void screen_note_way(Screen *from, const char *key, const Screen *to);
bool way_is_reliable(const Way *way);

/* What a state says, without positions: the form of each path or text -> a hash of its values. */
GHashTable *facts_of(const State *state);

typedef struct Change {
    bool has_effect; /* beyond what changes all the time */
    bool is_novel;
} Change;

/* Learns from what one move changed. */
Change atlas_compare(Atlas *atlas, GHashTable *facts_before, GHashTable *facts);
