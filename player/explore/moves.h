/* What a player could do in a scene, as lines of a script. Host only.
 * No move runs a GM command, opens the console or touches what explore.deny names. */
#pragma once
#include "player/explore/dictionary.h"

/* One step. */
typedef struct Line {
    char *source;
    char *tame;  /* the same with a valid value, if it types a boundary value; else NULL */
    char *typed; /* or NULL */
} Line;

/* Read-only once listed, and counted by references. */
typedef struct Move {
    char *key;    /* the same for the same move on any screen */
    char *family; /* the same for the rows of a list, and for all ways to fill a form */
    char *group;  /* the first part of its widget's id, or NULL */
    GArray *lines;
    double weight;
    bool is_primary; /* worth going to a screen for */
    bool is_exit, is_boundary, uses_pointer;
    bool repeats; /* it may do more if done again */
    bool is_row;  /* it clicks one of many alike */
    bool commits; /* its caption says that it acts on what was chosen, as "Buy" does */
} Move;

Move *move_new(const char *key, const char *family, double weight);
Move *move_ref(Move *move);
void move_unref(void *move);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Move, move_unref)

G_GNUC_PRINTF(2, 3) Line *move_add_line(Move *move, const char *format, ...);

/* Adds a call of VERB with one argument, which is Lua. */
void move_add_call(Move *move, const char *verb, const char *argument);

static inline const Line *move_line(const Move *move, guint index)
{
    return &g_array_index(move->lines, Line, index);
}

/* A move of one line. */
Move *move_of_source(const char *source);

typedef struct Means {
    const Config *config;
    const Dictionary *dictionary; /* NULL: no form is filled */
    const GArray *spots;          /* from spots_find(); may be NULL */
    GRand *luck;
    GHashTable *echoing; /* the set of families of forms that have shown what was typed; may be NULL */
    json_t *fields;      /* gets each field's type and clues, by its name; may be NULL */
} Means;

/* A new array of Move, in an order that depends on the scene alone. */
GPtrArray *moves_list(const Scene *scene, const Means *means);

/* A click anywhere or a press of any key, all alike likely. */
Move *move_at_random(const Scene *scene, const Means *means);

bool thing_is_denied(const Config *config, const Thing *thing);
bool scene_has_denied(const Config *config, const Scene *scene);

/* forms.c: adds the ways to fill the scene's text fields. */
void forms_add_moves(GPtrArray *moves, const Scene *scene, const Means *means);
