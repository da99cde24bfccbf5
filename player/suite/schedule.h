/* The order in which a plan's tests may run: blockers first, and each test after those it depends on.
 * Host only; for one thread. Every test is handed out once, and must then be settled. */
#pragma once
#include "player/suite/plan.h"

typedef struct Schedule Schedule;

Schedule *schedule_new(const Plan *plan);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* A test that waits for nothing, or NULL if there is none just now. *FAILED_NEED becomes a test that it
 * depends on and that did not pass, or NULL. */
const PlannedTest *schedule_next(Schedule *schedule, const PlannedTest **failed_need);

void schedule_settle(Schedule *schedule, const PlannedTest *test, bool passed);
