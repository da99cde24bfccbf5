/* The checks of an expect, an always or a handler, held against the live state. Host only. */
#pragma once
#include "player/player.h"

typedef struct Checks Checks;

/* The checks in CALL's FIELD. Returns NULL after failing the script. */
Checks *checks_new(Player *player, Term *call, const char *field);
void checks_free(Checks *checks);

int checks_count(const Checks *checks);

/* Takes BEFORE as what relative matchers compare with. Returns whether every check holds in it already.
 * Only between ticks. */
bool checks_remember(Checks *checks, const State *before);

/* Whether all hold now. Costs nothing while the state stays the same. */
bool checks_hold(Checks *checks);

/* Adds a Discrepancy for each one that does not. MOMENT names when the remembered state was. */
void checks_explain(Checks *checks, const char *moment, GArray *discrepancies);

/* Whether one of them is about PATH. */
bool checks_cover(const Checks *checks, const char *path);

/* Whether the text at PATH is one that they expect with other numbers. */
bool checks_contradict_text(const Checks *checks, const char *path);

/* Pictures; all but the first two only between ticks. */

/* The region around all that they look at. */
WireRect checks_picture_region(const Checks *checks);

/* Whether checks_look() must be called after each tick. */
bool checks_need_pixels(const Checks *checks);
void checks_watch(Checks *checks, bool watch);
void checks_look(Checks *checks);

/* Adds the difference to those of DISCREPANCIES that are about pictures. */
void checks_illustrate(Checks *checks, GArray *discrepancies);
