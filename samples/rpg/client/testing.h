/* All that the client does for Retake. */
#pragma once
#include "samples/rpg/client/game.h"

void testing_init(void);
void testing_report_damage(const Damage *damage);
