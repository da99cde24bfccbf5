/* Waiting for descriptors in game time, while the other processes run. Game process only. */
#pragma once
#include "common/agent/hooks.h"

/* Returns whether FD had one of poll()'s EVENTS by DEADLINE_NS. */
bool polls_await(int fd, short events, int64_t deadline_ns);
