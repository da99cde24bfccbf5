/* A game's state at one moment: one tree of paths to values, whatever their source. Host only.
 * wire.h lists the paths with a fixed meaning. */
#pragma once
#include "common/path.h"
#include "common/wire.h"

#include <glib.h>
#include <stdbool.h>

typedef struct Value {
    ValueKind kind;
    uint32_t count; /* of places */
    union {
        int64_t integer; /* also a bool */
        double real;
        char *string; /* valid UTF-8 */
        Place *places;
    };
} Value;

extern const Value value_absent;

/* Reads a value laid out as wire.h says. Returns false if the bytes are not one. */
bool value_decode(Value *value, uint32_t kind, const void *bytes, size_t size);
const void *value_encode(const Value *value, size_t *size);
Value value_copy(const Value *value);
void value_clear(Value *value);
bool value_is_number(const Value *value);
double value_number(const Value *value);

/* An integer equals the same float, and NaN equals NaN. */
bool value_equal(const Value *a, const Value *b);

/* As a Lua literal (400, 0.35, "a\n", true), else "absent", "NaN" or "shown". The caller frees it. */
char *value_format(const Value *value);

/* TEXT as a Lua string literal on one line. The caller frees it. */
char *lua_quote(const char *text);

typedef struct State State;

State *state_new(void);
State *state_copy(const State *state);
void state_free(State *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(State, state_free)

/* Never NULL. The result lasts until PATH is next set. */
const Value *state_get(const State *state, const char *path);

/* Copies VALUE; an absent one removes PATH. */
void state_set(State *state, const char *path, const Value *value);

/* The same, but takes VALUE over, and hands over the value before. */
Value state_exchange(State *state, const char *path, Value value);

/* Grows with every change, so that a check need not be repeated on an unchanged state. */
uint64_t state_revision(const State *state);

/* Visits in no particular order. The visitor must not change the state. */
typedef void StateVisitor(const char *path, const Value *value, void *user);
void state_foreach(const State *state, StateVisitor *visit, void *user);

/* Visits only VALUE_PLACES: texts, windows, and the rectangles of widgets, entities and the map. */
void state_foreach_place(const State *state, StateVisitor *visit, void *user);
