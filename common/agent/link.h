/* The agent's end of the wire. Game process only. Sending is safe from any thread, and does nothing in
 * a process that has not claimed the link. */
#pragma once
#include "common/agent/agent.h"

/* Takes the socket FD and greets the host. Returns once the host lets the process run. Inside a hook. */
void link_open(int fd);
bool link_is_open(void);

/* In a forked child: forgets the link without a word. */
void link_forget(void);

/* Queues one message made of HEAD and TAIL. */
void link_send(WireType type, const void *head, size_t head_size, const void *tail, size_t tail_size);
void link_flush(void);

/* Ahead of an exec: tells the host all that it has yet to hear. Does nothing in a child of vfork(). */
void link_settle(void);

/* From a signal handler: sends what is whole and one last message, and waits for the host to read them. */
void link_send_dying(WireType type, const void *payload, size_t size);

/* The game time up to which this process may run and wait without yielding. */
int64_t link_horizon_ns(void);

/* Notes that a peer may now have something to read, so that the next tick or wait yields. */
void link_note_sent(void);
bool link_has_sent(void);

/* Lets the other processes run, obeys the host's messages, and returns the game time at which this one
 * is to go on: at most YIELD.wake_ns, and earlier only if it waits for I/O. One thread at a time. */
int64_t link_yield(WireYield yield);
