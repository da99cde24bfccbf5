/* SHORTCUT_FORK on the wire. Both sides.
 *
 * After WIRE_FORK the link carries only int32s, of which 0 is a refusal. The agent's first comes with its
 * sockets, and its second says whether it has become a mould. A mould never runs again. For each one that it
 * is sent, with FORK_CHANNELS descriptors and as many sockets as it had, it forks a copy of the game, answers
 * with the copy's process id, and acts as its keeper. There is one copy at a time. */
#pragma once
#include "common/descriptors.h"

enum { FORK_LINK, FORK_LOG, FORK_CONTROL, FORK_CHANNELS };
enum { FORK_MAX_SOCKETS = MAX_DESCRIPTORS - FORK_CHANNELS };
