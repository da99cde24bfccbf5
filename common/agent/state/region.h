/* One object of the game's, or the elements of one vector, with a copy of its bytes as last published.
 * Game process only. A region stands for a path, so it outlives any one address. */
#pragma once
#include "common/agent/tree.h"
#include "common/symbols_plan.h"

typedef struct Plan {
    const PlanType *types;
    const PlanField *fields;
    const char *text;
} Plan;

typedef struct Region Region;

/* PLAN must outlive the region. */
Region *region_new(const Plan *plan, const PlanType *type, Node node);

/* Also takes back all that it has published. */
void region_free(Region *region);

/* Publishes what has changed in the object at ADDRESS and behind its pointers, nearest first. Returns
 * false if some of that was left out, since it has more than PLAN_MAX_VALUES values. */
bool region_publish(Region *region, uint64_t address);
