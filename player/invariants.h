/* The project's own rules about its state, from detect.invariants: `player.gold >= 0`, `bag[*].count > 0`,
 * `player.hp <= player.max_hp`. A rule says nothing while a side is absent. Host only. */
#pragma once
#include "common/config.h"
#include "common/event.h"
#include "player/defect.h"

typedef struct Invariants Invariants;

/* Returns NULL and sets ERROR if a rule cannot be read. CONFIG must outlive the result. */
Invariants *invariants_new(const Config *config, GError **error);
void invariants_free(Invariants *invariants);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invariants, invariants_free)

void invariants_on_change(Invariants *invariants, const Event *change);

/* Call at the end of each tick. */
void invariants_judge(Invariants *invariants, const State *state, DefectHandler *report, void *user);
