/* The agent's core: its settings, and the rule that decides whether a hook acts. Game process only.
 *
 * The agent is a guest. It needs libc alone, keeps errno and SDL's error string, and after its first
 * fault passes every call through. */
#pragma once
#include "common/wire.h"

#include <stdbool.h>
#include <stddef.h>

#define AGENT_EXPORT __attribute__((visibility("default")))
#define AGENT_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

extern WireSettings agent_settings;

/* Whether this process is the game: false in a wrapper's or the game's other children. */
extern bool agent_active;

/* Above 0 inside a hook, so that what the agent and the real function call is not hooked again.
 * A thread that belongs to a system library keeps it above 0 for life. */
extern AGENT_THREAD_LOCAL int agent_depth;

/* Runs game code from inside a hook (a callback), with the hooks acting again. */
#define AS_GAME(statement)             \
    do {                               \
        int outer_depth = agent_depth; \
        agent_depth = 0;               \
        statement;                     \
        agent_depth = outer_depth;     \
    } while (0)

/* Reads the settings, once. Libraries that load before the agent may call a hook first. */
extern bool agent_started;
void agent_start(void);

/* Makes this process the game, if no other is: a client when it starts SDL, a server when it first binds
 * a socket. Returns whether it is. Blocks until the host lets it run. */
bool agent_claim(void);

/* A game that becomes a mould leaves its place to each copy in turn, which so keeps it through an exec. */
void agent_release_claim(void);
void agent_inherit_claim(void);

/* Tells the host something about this process. Repeating a key's last value sends nothing. */
void agent_fact(const char *key, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Reports why this game cannot be driven, in words for a tester, and stops hooking. */
void agent_fault(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Makes room for COUNT items in the malloc'd *ITEMS, zeroing new ones. Ends the process if it cannot. */
void agent_reserve(void *items, size_t *capacity, size_t count, size_t item_size);
#define RESERVE(items, capacity, count) agent_reserve(&(items), &(capacity), (count), sizeof *(items))
