#include "common/agent/time/rest.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/kernel.h"

/* Work up to this long takes no game time. Further work takes as much game time as real time. */
#define FREE_WORK_NS (2 * NS_PER_SECOND)
/* After this long, the leader is taken to be spinning on a flag that only the passing of time can set. */
#define LEADERS_FREE_WORK_NS (4 * NS_PER_SECOND)
/* Past this it is no loader but a loop, and game time runs ENDLESS_WORK_SPEED times faster than it. */
#define ENDLESS_WORK_NS (10 * NS_PER_SECOND)
enum { ENDLESS_WORK_SPEED = 20 };
/* However busy the machine, a thread counts as getting this share of a processor, or it would look hung. */
enum { LEAST_CPU_SHARE = 2 };
/* A driver can keep the leader this long on a real display without any thread running. */
#define DISPLAY_WAIT_NS (100 * NS_PER_MS)

/* How many more times to expect the leader to be found blocked. */
static int leader_blocks;
enum { LEADER_BLOCKS_MEMORY = 64 };

static int64_t watched_wall_ns(Thread *thread)
{
    if (!thread->watch.is_on)
        thread->watch =
            (Watch){true, kernel_cpu_ns(thread), clock_wall_ns(), clock_now_ns(), kernel_page_faults()};
    return clock_wall_ns() - thread->watch.wall_ns;
}

/* The leader also blocks in drivers and for child processes, which must take no game time. */
static bool leader_is_at_rest(Thread *leader)
{
    if (agent_settings.visible && !leader_blocks && watched_wall_ns(leader) < DISPLAY_WAIT_NS)
        return false;
    return kernel_waits_for_thread(leader) && !kernel_has_other_runner();
}

static bool is_at_rest(Thread *thread)
{
    if (!thread->id || __atomic_load_n(thread->depth, __ATOMIC_RELAXED) > 0 || !kernel_is_blocked(thread))
        return false;
    return thread != threads_leader || leader_is_at_rest(thread);
}

static int64_t watched_work_ns(Thread *thread)
{
    int64_t wall_ns = watched_wall_ns(thread);
    return GREATER(thread->scanned_cpu_ns - thread->watch.cpu_ns, wall_ns / LEAST_CPU_SHARE);
}

/* Loading takes no game time, however long. Unlike spinning, it keeps touching new memory. */
static int64_t earned_by_leader_ns(Thread *leader)
{
    int64_t earned_ns = watched_work_ns(leader) - LEADERS_FREE_WORK_NS;
    if (clock_now_ns() != leader->watch.game_ns || kernel_page_faults() == leader->watch.page_faults)
        return earned_ns;
    leader->watch.is_on = false;
    return -LEADERS_FREE_WORK_NS;
}

static int64_t earned_by_worker_ns(Thread *thread)
{
    int64_t work_ns = agent_settings.visible ? watched_wall_ns(thread) : watched_work_ns(thread);
    int64_t earned_ns = work_ns - (agent_settings.visible ? FRAME_NS : FREE_WORK_NS);
    if (work_ns > FREE_WORK_NS)
        agent_fact("threads.busy", "yes");
    if (work_ns > ENDLESS_WORK_NS)
        earned_ns += (work_ns - ENDLESS_WORK_NS) * (ENDLESS_WORK_SPEED - 1);
    return earned_ns;
}

Thread *rest_find_worker(int64_t *target_ns)
{
    for (Thread *thread = threads; thread; thread = thread->next)
        if (!thread->is_parked)
            thread->scanned_cpu_ns = kernel_cpu_ns(thread);
    for (Thread *thread = threads; thread; thread = thread->next) {
        if (thread->is_parked || is_at_rest(thread)) {
            thread->watch.is_on = false;
            continue;
        }
        *target_ns = LESSER(*target_ns, clock_after(FRAME_NS));
        int64_t earned_ns =
            thread == threads_leader ? earned_by_leader_ns(thread) : earned_by_worker_ns(thread);
        if (earned_ns < *target_ns - thread->watch.game_ns)
            return thread;
    }
    /* One that ran during the scan may have woken another that had been looked at already. */
    for (Thread *thread = threads; thread; thread = thread->next)
        if (!thread->is_parked && !thread->watch.is_on && kernel_cpu_ns(thread) != thread->scanned_cpu_ns)
            return thread;
    Thread *leader = threads_leader;
    leader_blocks = leader && !leader->is_parked ? LEADER_BLOCKS_MEMORY : GREATER(leader_blocks - 1, 0);
    return NULL;
}

bool rest_needs_watching(const Thread *thread)
{
    return thread == threads_leader ? leader_blocks > 0 : !thread->is_agents;
}
