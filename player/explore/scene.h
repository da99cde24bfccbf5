/* What the first client shows at one moment, and the structure by which its screen is known. Host only.
 *
 * With widgets, the structure is their ids and the heading; without, the texts. Numbers and the rows of
 * lists are no part of it. */
#pragma once
#include "common/script/target.h"

typedef struct Scene {
    const State *state; /* must not change while the scene is used */
    GArray *things;     /* Thing: all that is visible */
    Place window;
    GHashTable *structure; /* a set of strings */
    bool has_widgets, has_fields;
} Scene;

Scene *scene_new(const State *state);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

#define FOR_THINGS(thing, scene)                              \
    for (const Thing *thing = (Thing *)(scene)->things->data; \
         thing < (Thing *)(scene)->things->data + (scene)->things->len; thing++)

/* Whether two structures are those of one screen. */
bool structures_match(GHashTable *a, GHashTable *b);

/* Whether THING is part of the scene's structure but not of OTHER, which may be NULL. */
bool scene_sets_apart(const Scene *scene, const Thing *thing, GHashTable *other);

/* A widget's value called MEMBER, such as "text". */
const Value *scene_member(const Scene *scene, const Thing *thing, const char *member);
bool scene_is_field(const Scene *scene, const Thing *thing);
bool scene_can_reach(const Scene *scene, const Thing *thing);

/* The label of a control such as "Back", or NULL. */
const char *scene_exit_label(const Scene *scene);
bool label_is_exit(const char *label);

/* A name for people, from what sets the scene apart from the structure BEFORE, which may be NULL. The caller
 * frees these results. */
char *scene_name(const Scene *scene, GHashTable *before);

/* All its texts and labels, numbers masked. */
char *scene_wording(const Scene *scene);

/* THING as a script's target. */
char *scene_target(const Scene *scene, const Thing *thing);
