/* What a text field is for, judged from the words around it, and what to type there. Host only.
 * fields.yaml has the types; a project's own fields.yaml changes their weights or adds to them. Read-only
 * once loaded, but for dictionary_correct(). */
#pragma once
#include "common/config.h"
#include "common/json_file.h"
#include "player/explore/scene.h"

#define DICTIONARY_FILE "fields.yaml"

typedef struct FieldKind {
    char *name;
    GHashTable *weights; /* word -> double * */
    GPtrArray *valid;    /* char *; at least one */
    GPtrArray *boundary; /* char * */
} FieldKind;

typedef struct Dictionary Dictionary;

/* Returns NULL and sets ERROR if the project's file is wrong. */
Dictionary *dictionary_load(const Config *config, GError **error);
void dictionary_free(Dictionary *dictionary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dictionary, dictionary_free)

/* The words that tell what FIELD is for, as an object of word -> how much it counts. FIELD is a widget, or
 * the label of a field that the game does not publish. */
json_t *clues_of(const Scene *scene, const Thing *field);

/* The type that fits CLUES best, which is "text" if none does. SCORE may be NULL. */
const FieldKind *dictionary_judge(const Dictionary *dictionary, const json_t *clues, double *score);

/* Shifts weights until CLUES give the type called NAME, and saves them in the project's file. */
bool dictionary_correct(Dictionary *dictionary, const json_t *clues, const char *name, GError **error);

/* The words of TEXT in lower case, with a space before and after each. The caller frees it. */
char *words_of(const char *text);
