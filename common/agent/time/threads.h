/* The threads that live in game time: the game's own, and the agent's, which run the game's timer and
 * audio callbacks. Any other thread belongs to a system library and is never hooked. Game process only. */
#pragma once
#include "common/agent/time/scheduler.h"

/* What rest.c remembers about a thread that has been keeping game time from moving. */
typedef struct Watch {
    bool is_on;
    int64_t cpu_ns, wall_ns, game_ns, page_faults; /* when it began */
} Watch;

/* Guarded by threads_lock(). */
typedef struct Thread {
    struct Thread *next; /* in order of creation */
    unsigned number;
    bool is_agents;
    int (*run)(void *); /* with its data: the job of one of the agent's */
    void *data;
    pid_t id; /* 0 until it runs */
    pthread_t handle;
    const int *depth; /* its agent_depth */
    int stat_fd;      /* see kernel.h */

    const Wait *wait; /* while it listens */
    bool is_parked, is_woken;
    int64_t until_ns;
    _Atomic uint32_t bell; /* the futex that it naps on */

    Watch watch;
    int64_t scanned_cpu_ns;
} Thread;

extern Thread *threads;

/* The client's thread that last showed a frame or asked for events. NULL in a server. */
extern Thread *_Atomic threads_leader;

void threads_lock(void);
void threads_unlock(void);

/* The calling thread, which joins the list if it is new. Call it without the lock. */
Thread *threads_self(void);

/* Whether the caller is a thread of the game's, and one of the agent's is at work. */
bool threads_callback_is_running(void);

/* Tells the host how many threads the game has started, if any. */
void threads_report(void);

/* Starts a detached thread of the agent's. RUN is inside a hook, and calls the game through AS_GAME.
 * Between its jobs it waits on the channel DATA, and keeps nothing on its stack. */
void threads_start_agents(const char *name, int (*run)(void *), void *data);

/* Takes the lock, ahead of a fork. Returns whether every other thread is the agent's, and between its jobs.
 */
bool threads_suspend(void);

/* In the child: starts those threads again, and gives up the lock. */
void threads_revive(void);
