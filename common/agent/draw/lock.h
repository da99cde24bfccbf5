/* Guards all that the agent knows about drawing against the game's other threads. Game process only.
 *
 * It is taken for each draw, so the first thread to take it pays no atomic instruction until a second one
 * comes along. */
#pragma once
#include "common/agent/agent.h"

#include <stdatomic.h>

extern AGENT_THREAD_LOCAL bool sheets_are_mine;
extern atomic_bool sheets_are_shared;
extern atomic_bool sheets_owner_is_inside;

/* Returns the flag that unlocking clears. */
atomic_bool *sheets_lock_shared(void);

static inline atomic_bool *sheets_lock(void)
{
    if (sheets_are_mine) {
        atomic_store_explicit(&sheets_owner_is_inside, true, memory_order_relaxed);
        atomic_signal_fence(memory_order_seq_cst);
        if (!atomic_load_explicit(&sheets_are_shared, memory_order_relaxed))
            return &sheets_owner_is_inside;
        atomic_store_explicit(&sheets_owner_is_inside, false, memory_order_release);
    }
    return sheets_lock_shared();
}

static inline void sheets_unlock(atomic_bool *const *flag)
{
    atomic_store_explicit(*flag, false, memory_order_release);
}

/* Holds the lock until the end of the block, in which nothing may wait, end a tick or take it again. */
#define SHEETS_LOCKED __attribute__((cleanup(sheets_unlock), unused)) atomic_bool *held_flag = sheets_lock()
