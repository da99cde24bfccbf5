/* Programs outside the run, such as a database or a child process, keep the real clock. While the game awaits
 * one, game time must go no faster, or its timeouts would run out at once. Any thread. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

void outside_start(void);

/* Tells all of the run's processes that the address of FD, which has been bound, is one of theirs. */
void outside_note_bound(int fd, const struct sockaddr *wanted, socklen_t size);

/* Returns whether FD, which is being connected to ADDRESS, is a stream to a program outside. */
bool outside_note_calling(int fd, const struct sockaddr *address, socklen_t size);

/* These take any descriptor, and return SIZE. */
ssize_t outside_note_sent(int fd, ssize_t size);
ssize_t outside_note_heard(int fd, ssize_t size);
void outside_forget(int fd);

/* Asked before game time moves to TARGET_NS. */
bool outside_is_awaited(int64_t target_ns);
