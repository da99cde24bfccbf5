/* A call of the script API as plain data, its arguments already checked. Host only.
 * Parameters and options alike are fields, under their names in api.def. */
#pragma once
#include "common/script/api.h"
#include "common/script/source.h"
#include "common/state.h"

typedef struct Term {
    Call call;
    Value value;        /* of a literal; a function is its number in the runtime */
    GPtrArray *items;   /* of a list: Term */
    GHashTable *fields; /* of a call: name -> Term */
    Location location;
    /* Of an outermost call: */
    int client;
    bool in_setup; /* or anywhere else where setup's GM commands are allowed */
} Term;

Term *term_new(Call call);
Term *term_ref(Term *term);
void term_unref(void *term);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Term, term_unref)

/* Each takes over the reference to its last argument. */
void term_set(Term *term, const char *name, Term *field);
void term_append(Term *list, Term *item);

/* These accept NULL for TERM, and give NULL or OTHERWISE for a field that was left out. */
Term *term_field(const Term *term, const char *name);
const char *term_string(const Term *term, const char *name);
double term_number(const Term *term, const char *name, double otherwise);
int term_int(const Term *term, const char *name, int otherwise);
bool term_flag(const Term *term, const char *name);

/* A field that is a list of strings, empty if left out. The caller frees it. */
char **term_strings(const Term *term, const char *name);

bool term_is(const Term *term, ApiKind kind);

/* Whether CALL cannot be answered without a running game, and so ends the header. */
bool term_needs_game(const Term *call);

/* The first call of CALL at any depth in TERM, or NULL. */
const Term *term_find(const Term *term, Call call);

/* As a script would write it. The caller frees it. */
char *term_format(const Term *term);
