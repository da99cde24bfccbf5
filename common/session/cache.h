/* The folder in which agents keep decoded images and sounds. Host only; any thread. */
#pragma once
#include <stdint.h>

/* Makes the folder and, if it has grown beyond LIMIT bytes, removes the entries that were used longest ago.
 * Returns NULL if there can be no such folder. The caller frees the path. */
char *cache_prepare(uint64_t limit);
