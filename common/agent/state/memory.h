/* Reads the game's memory through pointers that may be wild. Game process only, on the thread that ends
 * ticks.
 *
 * The program's own data and the main heap are read with no system call. The first read elsewhere catches
 * faults from then until memory_release(), so the game's own signal handlers stay as it set them. */
#pragma once
#include "common/agent/agent.h"

/* Returns false, with INTO undefined, if any of the bytes cannot be read. */
bool memory_read(void *into, uint64_t address, size_t size);

/* The pointer or number of SIZE bytes, at most 8, at ADDRESS; 0 if it cannot be read. */
uint64_t memory_word(uint64_t address, size_t size);

/* Reads up to a NUL or LIMIT bytes, and returns the length, or -1. */
long memory_read_string(char *into, uint64_t address, size_t limit);

/* Call before the game runs again. */
void memory_release(void);

/* Visits each stretch of heap or anonymous memory that the game has touched. */
typedef void MemoryVisitor(uint64_t start, uint64_t end);
void memory_foreach_allocated(MemoryVisitor *visit);
