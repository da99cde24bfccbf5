/* Finds the agent's record of one of the game's objects. Game process only, with SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/lock.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of a record. */
typedef struct Entry {
    uintptr_t key;
    struct Entry *next;
} Entry;

/* Zeroed, it is empty. It does not own its entries. */
typedef struct Registry {
    Entry **buckets;
    size_t bucket_count, count;
} Registry;

void *registry_find(const Registry *registry, uintptr_t key);

/* Returns a new zeroed record of SIZE bytes, for free(). KEY must be absent. */
void *registry_add(Registry *registry, uintptr_t key, size_t size);

/* Returns the record that it has taken out, or NULL. */
void *registry_take(Registry *registry, uintptr_t key);

/* VISIT may take out the record that it is given. */
void registry_each(Registry *registry, void (*visit)(void *record, void *context), void *context);
