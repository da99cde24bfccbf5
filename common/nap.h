/* Waiting in wall time. Host only; any thread. */
#pragma once
#include <stdbool.h>

/* Returns false, and early, after session_interrupt_all(). */
bool nap(double seconds);
