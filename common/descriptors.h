/* File descriptors that travel with bytes over a Unix socket. Both sides. */
#pragma once
#include <stdbool.h>
#include <sys/types.h>

enum { MAX_DESCRIPTORS = 64 };

typedef struct Descriptors {
    size_t count;
    int fds[MAX_DESCRIPTORS];
} Descriptors;

bool descriptors_send(int socket_fd, const void *bytes, size_t size, const Descriptors *descriptors);

/* As recv(). Any descriptors that come are added to DESCRIPTORS, and close on exec. */
ssize_t descriptors_receive(int socket_fd, void *bytes, size_t size, Descriptors *descriptors);

void descriptors_close(Descriptors *descriptors);
