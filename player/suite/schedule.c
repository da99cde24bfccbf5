#include "player/suite/schedule.h"

typedef struct Slot {
    const PlannedTest *test;
    int unsettled_needs;
    const PlannedTest *failed_need;
    bool is_early; /* a blocker, or needed by one */
} Slot;

struct Schedule {
    GHashTable *slots;  /* PlannedTest -> Slot */
    GQueue early, late; /* Slots that are ready */
    int unsettled_early;
};

static Slot *slot_of(const Schedule *schedule, const PlannedTest *test)
{
    return g_hash_table_lookup(schedule->slots, test);
}

static void mark_early(Schedule *schedule, Slot *slot)
{
    if (slot->is_early)
        return;
    slot->is_early = true;
    schedule->unsettled_early++;
    for (guint i = 0; i < slot->test->needs->len; i++)
        mark_early(schedule, slot_of(schedule, slot->test->needs->pdata[i]));
}

static void make_ready(Schedule *schedule, Slot *slot)
{
    g_queue_push_tail(slot->is_early ? &schedule->early : &schedule->late, slot);
}

Schedule *schedule_new(const Plan *plan)
{
    Schedule *schedule = g_new0(Schedule, 1);
    schedule->slots = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < plan->tests->len; i++) {
        PlannedTest *test = plan->tests->pdata[i];
        const Slot slot = {test, .unsettled_needs = test->problem ? 0 : (int)test->needs->len};
        g_hash_table_insert(schedule->slots, test, g_memdup2(&slot, sizeof slot));
    }
    for (guint i = 0; i < plan->tests->len; i++) {
        const PlannedTest *test = plan->tests->pdata[i];
        if (test->script && test->script->header.blocker)
            mark_early(schedule, slot_of(schedule, test));
    }
    for (guint i = 0; i < plan->tests->len; i++)
        if (!slot_of(schedule, plan->tests->pdata[i])->unsettled_needs)
            make_ready(schedule, slot_of(schedule, plan->tests->pdata[i]));
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_queue_clear(&schedule->early);
    g_queue_clear(&schedule->late);
    g_hash_table_unref(schedule->slots);
    g_free(schedule);
}

const PlannedTest *schedule_next(Schedule *schedule, const PlannedTest **failed_need)
{
    const Slot *slot = g_queue_pop_head(schedule->unsettled_early ? &schedule->early : &schedule->late);
    *failed_need = slot ? slot->failed_need : NULL;
    return slot ? slot->test : NULL;
}

void schedule_settle(Schedule *schedule, const PlannedTest *test, bool passed)
{
    schedule->unsettled_early -= slot_of(schedule, test)->is_early;
    for (guint i = 0; i < test->dependents->len; i++) {
        Slot *waiting = slot_of(schedule, test->dependents->pdata[i]);
        if (waiting->test->problem)
            continue;
        if (!passed && !waiting->failed_need)
            waiting->failed_need = test;
        if (--waiting->unsettled_needs == 0)
            make_ready(schedule, waiting);
    }
}
