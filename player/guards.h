/* What must stay true across steps: guard, unguard and always. Host only. */
#pragma once
#include "player/player.h"

Guards *guards_new(Player *player);
void guards_free(Guards *guards);

/* Obeys a call of one of the three. */
void guards_add(Guards *guards, Term *call);
void guards_forget_all(Guards *guards);
void guards_suspend(Guards *guards, bool suspended);

void guards_on_change(Guards *guards, const Event *change);

/* Fails the replay for the changes since the last call that no current step checks, and for a broken always.
 */
void guards_judge(Guards *guards);

/* Fails a step that PASSED if a guarded label showed wrong numbers on the way. */
void guards_end_step(Guards *guards, bool passed);

/* At the end: refuses the script for a guard that never covered a path, and nearly names one. */
void guards_check_spelling(Guards *guards);
