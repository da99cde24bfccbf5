#include "common/agent/draw/registry.h"

#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 256 };

static Entry **link_to(const Registry *registry, uintptr_t key)
{
    size_t hash = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    Entry **link = &registry->buckets[hash & (registry->bucket_count - 1)];
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    return link;
}

void *registry_find(const Registry *registry, uintptr_t key)
{
    return registry->count ? *link_to(registry, key) : NULL;
}

static void insert(void *record, void *registry)
{
    Entry *entry = record;
    entry->next = NULL;
    *link_to(registry, entry->key) = entry;
}

static void grow(Registry *registry)
{
    Registry larger = {NULL, registry->bucket_count ? 2 * registry->bucket_count : FIRST_BUCKET_COUNT,
                       registry->count};
    size_t capacity = 0;
    agent_reserve(&larger.buckets, &capacity, larger.bucket_count, sizeof(Entry *));
    registry_each(registry, insert, &larger);
    free(registry->buckets);
    *registry = larger;
}

void *registry_add(Registry *registry, uintptr_t key, size_t size)
{
    if (registry->count == registry->bucket_count)
        grow(registry);
    Entry *entry = NULL;
    size_t capacity = 0;
    agent_reserve(&entry, &capacity, size, 1);
    entry->key = key;
    insert(entry, registry);
    registry->count++;
    return entry;
}

void *registry_take(Registry *registry, uintptr_t key)
{
    if (!registry->count)
        return NULL;
    Entry **link = link_to(registry, key);
    Entry *entry = *link;
    if (entry) {
        *link = entry->next;
        registry->count--;
    }
    return entry;
}

void registry_each(Registry *registry, void (*visit)(void *record, void *context), void *context)
{
    for (size_t i = 0; i < registry->bucket_count; i++)
        for (Entry *entry = registry->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            visit(entry, context);
        }
}
