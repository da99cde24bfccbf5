/* A lone game that binds a fixed port can still run twice at once: if the port is taken it gets a free one,
 * and what it sends to itself goes there. Any thread. */
#pragma once
#include <sys/socket.h>

int ports_bind(int fd, const struct sockaddr *address, socklen_t size);

/* ADDRESS, or COPY filled with where that port of this machine has moved to. ADDRESS may be NULL. */
const struct sockaddr *ports_outgoing(const struct sockaddr *address, socklen_t size,
                                      struct sockaddr_storage *copy);

/* Gives a packet from a moved port the number that the game knows it by. ADDRESS may be NULL. */
void ports_incoming(struct sockaddr *address, socklen_t size);
