/* SHORTCUT_FORK on the wire. Both sides.
 *
 * The host sends WIRE_FORK, without a payload, to a client that has stopped between two ticks, and the link
 * carries no more messages. The agent answers with an int32: whether it has become a mould. A mould never
 * runs again. For each byte that it is sent, with FORK_CHANNELS descriptors, it forks a copy of the game,
 * answers with its process id as an int32, and acts as its keeper. There is one copy at a time. */
#pragma once
#include "common/wire.h"

enum { WIRE_FORK = WIRE_TYPE_COUNT };

enum { FORK_LINK, FORK_LOG, FORK_CONTROL, FORK_CHANNELS };
