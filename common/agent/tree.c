#include "common/agent/tree.h"

#include "common/agent/link.h"
#include "common/path.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct Entry {
    uint64_t key;  /* a hash of its parent and its name */
    uint64_t bits; /* the last value sent, or its hash */
    char *path;
    Node next; /* in its bucket, or on the free list */
    Node parent;
    uint32_t users;    /* children, and tree_keep() */
    uint32_t round;    /* of its source, when it was last set */
    uint32_t position; /* in its source's list */
    uint8_t kind;
    uint8_t source;
    bool ignored;
    bool kept;
} Entry;

typedef struct Source {
    Node *nodes;
    size_t capacity, count;
    size_t set_count; /* in this round */
    uint32_t round;
} Source;

/* Stands for every path that is too long or too many. */
enum { NOWHERE = 1, FIRST_NODE };

static Entry *entries;
static size_t entry_capacity, entry_count;
static Node free_nodes;
static Node *buckets;
static size_t bucket_count;
static Source sources[SOURCE_COUNT];
static char *ignore_patterns;
static size_t ignore_size;

static Node *bucket_of(uint64_t key)
{
    return &buckets[key & (bucket_count - 1)];
}

static void link_entry(Node node)
{
    entries[node].next = *bucket_of(entries[node].key);
    *bucket_of(entries[node].key) = node;
}

static void grow(void)
{
    RESERVE(entries, entry_capacity, entry_capacity ? entry_capacity * 2 : 1024);
    RESERVE(buckets, bucket_count, entry_capacity * 2);
    memset(buckets, 0, bucket_count * sizeof *buckets);
    for (Node node = FIRST_NODE; node < entry_count; node++)
        link_entry(node);
    if (entry_count == 0) {
        entries[TREE_ROOT] = (Entry){.path = "", .users = 1};
        entries[NOWHERE] = (Entry){.path = "", .users = 1, .ignored = true};
        entry_count = FIRST_NODE;
    }
}

static bool is_ignored(const char *path)
{
    for (size_t at = 0; at < ignore_size; at += strlen(ignore_patterns + at) + 1)
        if (path_matches(ignore_patterns + at, path))
            return true;
    return false;
}

static Node allocate(void)
{
    Node node = free_nodes;
    if (node) {
        free_nodes = entries[node].next;
        return node;
    }
    if (entry_count == entry_capacity)
        grow();
    return (Node)entry_count++;
}

static Node add(Node parent, uint64_t key, const char *separator, const char *name, size_t length)
{
    if (entry_count >= WIRE_MAX_PATHS && !free_nodes) {
        agent_fault("it publishes more than %d values; leave some out with state.ignore", WIRE_MAX_PATHS);
        return NOWHERE;
    }
    const char *above = entries[parent].path;
    size_t size = strlen(above) + strlen(separator) + length;
    char *path = parent != NOWHERE && size < WIRE_MAX_PATH ? malloc(size + 1) : NULL;
    if (!path)
        return NOWHERE;
    *(char *)mempcpy(stpcpy(stpcpy(path, above), separator), name, length) = '\0';
    Node node = allocate();
    entries[node] = (Entry){.key = key, .path = path, .parent = parent, .ignored = is_ignored(path)};
    entries[parent].users++;
    link_entry(node);
    return node;
}

/* A game publishes in the same order in each frame, which is the order in which its nodes were made. */
static Node find(uint64_t key)
{
    static Node last;
    if (!entries)
        grow();
    if (last + 1 < entry_count && entries[last + 1].key == key)
        return ++last;
    Node node = *bucket_of(key);
    while (node && entries[node].key != key)
        node = entries[node].next;
    return last = node;
}

Node tree_child(Node parent, const char *name, size_t length)
{
    uint64_t key = XXH3_64bits_withSeed(name, length, parent * UINT64_C(0x9E3779B97F4A7C15));
    return find(key) ?: add(parent, key, parent == TREE_ROOT ? "" : ".", name, length);
}

Node tree_element(Node parent, int64_t index)
{
    const int64_t identity[] = {parent, index};
    uint64_t key = XXH3_64bits_withSeed(identity, sizeof identity, 1);
    Node node = find(key);
    if (node)
        return node;
    char name[24];
    return add(parent, key, "", name, (size_t)snprintf(name, sizeof name, "[%" PRId64 "]", index));
}

Node tree_keep(Node node)
{
    if (entries && !entries[node].kept) {
        entries[node].kept = true;
        entries[node].users++;
    }
    return node;
}

bool tree_is_ignored(Node node)
{
    return entries && entries[node].ignored;
}

void tree_ignore(const char *patterns, size_t size)
{
    size_t capacity = ignore_size;
    RESERVE(ignore_patterns, capacity, size);
    memcpy(ignore_patterns, patterns, size);
    ignore_size = size;
}

static void release_unused(Node node)
{
    while (entries[node].users == 0 && entries[node].kind == VALUE_ABSENT) {
        Entry *entry = &entries[node];
        Node *link = bucket_of(entry->key);
        while (*link != node)
            link = &entries[*link].next;
        *link = entry->next;
        free(entry->path);
        entry->key = 0;
        entry->next = free_nodes;
        free_nodes = node;
        node = entry->parent;
        entries[node].users--;
    }
}

static void leave_source(const Entry *entry)
{
    Source *source = &sources[entry->source];
    Node last = source->nodes[--source->count];
    source->nodes[entry->position] = last;
    entries[last].position = entry->position;
    source->set_count -= entry->round == source->round;
}

static void join_source(TreeSource id, Node node)
{
    Source *source = &sources[id];
    Entry *entry = &entries[node];
    if (entry->kind == VALUE_ABSENT)
        link_send(WIRE_DEFINE, &node, sizeof node, entry->path, strlen(entry->path));
    else
        leave_source(entry);
    RESERVE(source->nodes, source->capacity, source->count + 1);
    entry->source = id;
    entry->round = source->round - 1;
    entry->position = (uint32_t)source->count;
    source->nodes[source->count++] = node;
}

static inline void publish(TreeSource id, Node node, ValueKind kind, uint64_t bits, const void *bytes,
                           size_t size)
{
    if (node == TREE_ROOT || entries[node].ignored)
        return;
    Entry *entry = &entries[node];
    if (entry->kind == VALUE_ABSENT || entry->source != id)
        join_source(id, node);
    sources[id].set_count += entry->round != sources[id].round;
    entry->round = sources[id].round;
    if (entry->kind == kind && entry->bits == bits)
        return;
    entry->kind = kind;
    entry->bits = bits;
    link_send(WIRE_SET, &(WireSet){node, kind}, sizeof(WireSet), bytes, size);
}

void tree_set(TreeSource source, Node node, ValueKind kind, const void *bytes, size_t size)
{
    size_t limit = kind == VALUE_PLACES ? WIRE_MAX_VALUE / sizeof(Place) * sizeof(Place) : WIRE_MAX_VALUE;
    size = size < limit ? size : limit;
    uint64_t bits;
    if (size == sizeof bits && kind < VALUE_STRING)
        memcpy(&bits, bytes, sizeof bits);
    else
        bits = XXH3_64bits(bytes, size);
    if (kind != VALUE_ABSENT)
        publish(source, node, kind, bits, bytes, size);
}

void tree_set_bool(TreeSource source, Node node, bool value)
{
    publish(source, node, VALUE_BOOL, value, &(int64_t){value}, sizeof(int64_t));
}

void tree_set_int(TreeSource source, Node node, int64_t value)
{
    publish(source, node, VALUE_INT, (uint64_t)value, &value, sizeof value);
}

void tree_set_float(TreeSource source, Node node, double value)
{
    tree_set(source, node, VALUE_FLOAT, &value, sizeof value);
}

static void unpublish(Node node)
{
    leave_source(&entries[node]);
    entries[node].kind = VALUE_ABSENT;
    link_send(WIRE_REMOVE, &node, sizeof node, NULL, 0);
    release_unused(node);
}

void tree_sweep(TreeSource id)
{
    Source *source = &sources[id];
    for (size_t i = source->count; i-- > 0 && source->set_count < source->count;)
        if (entries[source->nodes[i]].round != source->round)
            unpublish(source->nodes[i]);
    source->round++;
    source->set_count = 0;
}

static bool is_under(Node node, Node top)
{
    while (node != top && node != TREE_ROOT)
        node = entries[node].parent;
    return node == top;
}

void tree_remove(TreeSource id, Node node)
{
    Source *source = &sources[id];
    entries[node].users++;
    for (size_t i = source->count; i-- > 0;)
        if (is_under(source->nodes[i], node))
            unpublish(source->nodes[i]);
    entries[node].users--;
    release_unused(node);
}

void tree_unset(TreeSource id, Node node)
{
    if (entries[node].kind != VALUE_ABSENT && entries[node].source == id)
        unpublish(node);
}
