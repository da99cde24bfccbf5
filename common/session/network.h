/* The sockets between a game's processes, taken down once and built anew for each fork. Host only.
 * TCP and UDP keep their addresses, options and unread bytes. Only a TCP client gets another port. */
#pragma once
#include "common/descriptors.h"
#include "common/event.h"

typedef struct Network Network;

/* Uses up SOCKETS, which the caller closes. Returns NULL if one of them cannot be built again, such as a
 * connection to a program outside the run. */
Network *network_survey(const Descriptors sockets[MAX_PROCESSES]);
void network_free(Network *network);

/* Fills SOCKETS, in the order of the survey. The caller closes them, also after a failure. */
bool network_build(const Network *network, Descriptors sockets[MAX_PROCESSES]);
