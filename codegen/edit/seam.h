/* The places in a script where new steps can go, and putting them there. Host only.
 * A seam is a byte offset between two outermost statements. The caller frees every result. */
#pragma once
#include "common/script/syntax.h"

/* An array of size_t, in order. None parts an action from its expect. */
GArray *seams_find(const Syntax *syntax);

/* The script on the same lines, but at each of SEAMS it ends its step and prints SEAM_NOTE and its index. */
char *seams_announce(const Syntax *syntax, const GArray *seams);
#define SEAM_NOTE "seam "

/* The script up to SEAM without its teardowns. As player 1 it then ends its guards, and prints NOTE. */
char *seam_opening(const Syntax *syntax, size_t seam, const char *note);

/* The player who acts at SEAM, from 1. */
int seam_player(const Syntax *syntax, size_t seam);

/* How many steps are written out plainly after SEAM, before any that a loop or a function may take. */
int seam_count_plain_steps(const Syntax *syntax, size_t seam);

/* Where the script goes on after COUNT of those. */
size_t seam_after_steps(const Syntax *syntax, size_t seam, int count);

/* Whether anything after SEAM may take a step. */
bool seam_has_sequel(const Syntax *syntax, size_t seam);

/* The script with LINES at SEAM, and without the plain steps from there to RESUME. Their comments stay. */
char *seam_splice(const Syntax *syntax, size_t seam, size_t resume, const char *lines);

/* Whether a step outside `setup` comes before SEAM, so that no more setup may follow. */
bool seam_is_past_setup(const Syntax *syntax, size_t seam);
