/* What is wrong in any game: NaN or infinity in its state, and placeholders such as "nil" in its text.
 * Host only. */
#pragma once
#include "player/player.h"

Detectors *detectors_new(Player *player);
void detectors_free(Detectors *detectors);

/* The script itself brings these words on screen. EXPECTED is a literal, a matcher, a target or NULL. */
void detectors_allow_typed(Detectors *detectors, const char *text);
void detectors_allow_expected(Detectors *detectors, const Term *expected);

void detectors_on_change(Detectors *detectors, const Event *change);

/* Fails the replay, at LOCATION, for what the changes since the last call have brought. */
void detectors_judge(Detectors *detectors, Location location);
