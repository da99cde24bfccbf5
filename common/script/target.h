/* What can be pointed at in a state, and how a script's name for it is resolved. Host only.
 * The player resolves with it, and the generator asks it which names would resolve. */
#pragma once
#include "common/state.h"

typedef enum ThingKind { THING_WIDGET, THING_ENTITY, THING_TEXT } ThingKind;

typedef struct Thing {
    ThingKind kind;
    char *id;    /* of a widget or entity, without its prefix; else NULL */
    char *label; /* its caption or the text itself, white space normalised; may be NULL */
    Place place;
    bool enabled;
} Thing;

/* Each returns a new array of Thing, for the client whose paths begin with PREFIX ("" for the first). */

/* Everything visible, in reading order. A text that is only a widget's or entity's label is left out. */
GArray *things_visible(const State *state, const char *prefix);

/* What NAME means, in reading order: the widget or entity with that id, else whatever has that label or
 * text. More than one is ambiguous. */
GArray *things_named(const State *state, const char *prefix, const char *name);

/* The visible things that WANTED accepts, in reading order. */
typedef bool ThingTest(const Thing *thing, const void *user);
GArray *things_where(const State *state, const char *prefix, ThingTest *wanted, const void *user);

/* Everything at a point: widgets and entities, topmost first, then texts. */
GArray *things_at(const State *state, const char *prefix, int window, float x, float y);

/* Between tiles and points. False if the game publishes no map there. */
bool tile_at_point(const State *state, const char *prefix, float x, float y, int *column, int *row);
bool point_of_tile(const State *state, const char *prefix, int column, int row, float *x, float *y);

/* TEXT as the state holds it: trimmed, with each run of white space as one space. The caller frees it. */
char *text_normalise(const char *text);

/* TEXT with HOLE for each run of digits. The caller frees it. */
#define HOLE "\x1f"
char *text_with_holes(const char *text);

bool place_contains(Place place, int window, float x, float y);

static inline float place_centre_x(Place place)
{
    return (float)place.x + (float)place.w / 2;
}

static inline float place_centre_y(Place place)
{
    return (float)place.y + (float)place.h / 2;
}
