#include "common/agent/draw/lock.h"

#include <errno.h>
#include <linux/membarrier.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

AGENT_THREAD_LOCAL bool sheets_are_mine;
atomic_bool sheets_are_shared;
atomic_bool sheets_owner_is_inside;
static atomic_bool sheets_are_taken;

/* The barrier stands in for the one that the owner leaves out. */
static void end_ownership(void)
{
    int saved_errno = errno;
    sheets_are_shared = true;
    syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0);
    syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0);
    while (sheets_owner_is_inside)
        sched_yield();
    errno = saved_errno;
}

atomic_bool *sheets_lock_shared(void)
{
    static bool has_owner;
    while (atomic_exchange_explicit(&sheets_are_taken, true, memory_order_acquire))
        sched_yield();
    if (!has_owner)
        has_owner = sheets_are_mine = true;
    else if (!sheets_are_shared)
        end_ownership();
    return &sheets_are_taken;
}
