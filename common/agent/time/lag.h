/* Holds what the game sends for a while of game time, in order. Game process only; any thread. */
#pragma once
#include "common/agent/hooks.h"

/* Whether a send on FD has to go through lag_hold(): there is lag, or earlier bytes are still held. */
bool lag_applies(int fd);

/* Copies MESSAGE, to be sent later. Returns its size. An error in sending it is lost, as on a network. */
size_t lag_hold(int fd, const struct msghdr *message, int flags);
void lag_hold_shutdown(int fd, int how);

/* The game is closing FD: keeps the socket open for as long as it has something to deliver. */
void lag_outlive(int fd);

/* NEVER_NS if nothing is held. */
int64_t lag_next_due_ns(void);
void lag_deliver(void);
