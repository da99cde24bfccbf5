/* The state that this process publishes, and what of it has changed. Game process only, on the thread
 * that ends ticks. Every source of state writes here; only differences reach the host. */
#pragma once
#include "common/agent/agent.h"

/* A path. It stays valid until a sweep leaves nothing published at or under it, unless it is kept. */
typedef uint32_t Node;
enum { TREE_ROOT = 0 };

typedef enum TreeSource {
    SOURCE_SDK_FRAME,
    SOURCE_SDK_CALLBACK,
    SOURCE_SDK_EVENTS,
    SOURCE_TEXT,
    SOURCE_PICTURES,
    SOURCE_WINDOWS,
    SOURCE_SYMBOLS,
    SOURCE_LUA,
    SOURCE_COUNT
} TreeSource;

/* PARENT.NAME, and PARENT[INDEX]. */
Node tree_child(Node parent, const char *name, size_t length);
Node tree_element(Node parent, int64_t index);

/* Makes NODE valid for good, so that a source can remember it. */
Node tree_keep(Node node);

/* Whether `state.ignore` covers NODE. Setting it does nothing, so a source need not walk below it. */
bool tree_is_ignored(Node node);
void tree_ignore(const char *patterns, size_t size);

/* Publishes a value laid out as wire.h says. Strings are cut at WIRE_MAX_VALUE. */
void tree_set(TreeSource source, Node node, ValueKind kind, const void *bytes, size_t size);
void tree_set_bool(TreeSource source, Node node, bool value);
void tree_set_int(TreeSource source, Node node, int64_t value);
void tree_set_float(TreeSource source, Node node, double value);

/* Removes what SOURCE has not set since its last sweep. A source that knows that nothing changed may
 * skip both the setting and the sweep. */
void tree_sweep(TreeSource source);

/* Removes what SOURCE has set at and under NODE. */
void tree_remove(TreeSource source, Node node);

/* Removes NODE's own value, if SOURCE set it. Unlike tree_remove(), it takes no search. */
void tree_unset(TreeSource source, Node node);
