/* Publishes the C and C++ globals that the host's plan describes. */
#include "common/agent/areas.h"
#include "common/agent/state/memory.h"
#include "common/agent/state/region.h"

#include <string.h>

static unsigned char *plan_bytes;
static size_t plan_capacity;
static Plan plan;
static const PlanRoot *roots;
static Region **regions;
static size_t root_count, region_capacity;

void symbols_watch(const void *bytes, size_t size)
{
    for (; root_count; root_count--)
        region_free(regions[root_count - 1]);
    if (size < sizeof(PlanHeader))
        return;
    RESERVE(plan_bytes, plan_capacity, size);
    const PlanHeader *header = memcpy(plan_bytes, bytes, size);
    roots = (const PlanRoot *)(header + 1);
    plan.types = (const PlanType *)(roots + header->root_count);
    plan.fields = (const PlanField *)(plan.types + header->type_count);
    plan.text = (const char *)(plan.fields + header->field_count);

    root_count = header->root_count;
    RESERVE(regions, region_capacity, root_count);
    for (size_t i = 0; i < root_count; i++) {
        const char *name = plan.text + roots[i].name;
        regions[i] = region_new(&plan, &plan.types[roots[i].type], tree_child(TREE_ROOT, name, strlen(name)));
    }
}

void symbols_publish(void)
{
    const char *cut = NULL;
    for (size_t i = 0; i < root_count; i++)
        if (!region_publish(regions[i], roots[i].address))
            cut = plan.text + roots[i].name;
    memory_release();
    if (cut)
        agent_fact(FACT_SYMBOL_CUT, "%s", cut);
}
