/* Watches a replay for the kinds of Defect. Those that fail only a test that checks for them are looked for
 * only then, or for ReplayOptions.on_defect. Host only. */
#pragma once
#include "player/player.h"

Detectors *detectors_new(Player *player);
void detectors_free(Detectors *detectors);

/* The game has started. Errors that it logged on the way are taken for its habits. */
void detectors_start(Detectors *detectors);

/* The script itself brings these words on screen. EXPECTED is a literal, a matcher, a target or NULL. */
void detectors_allow_typed(Detectors *detectors, const char *text);
void detectors_allow_expected(Detectors *detectors, const Term *expected);

void detectors_on_change(Detectors *detectors, const Event *change);
void detectors_on_log(Detectors *detectors, const char *line);

/* Notes a defect that another part has found, at LOCATION. */
void detectors_report(Detectors *detectors, const Defect *defect, Location location);

/* The first defect so far of the kind with that name, whose subject contains ABOUT unless that is NULL. */
const Defect *detectors_find(const Detectors *detectors, const char *kind, const char *about);
guint detectors_count(const Detectors *detectors);

/* Fails the replay, at LOCATION, for what the changes since the last call have brought. */
void detectors_judge(Detectors *detectors, Location location);
