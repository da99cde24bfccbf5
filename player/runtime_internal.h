/* What runtime.c and bindings.c share. */
#pragma once
#include "player/runtime.h"

/* Tables in Lua's registry. */
#define MODULES "modules"
#define READS "reads"

struct Runtime {
    const Config *config;
    const Script *script;
    int case_index;
    Sandbox *sandbox;
    const State *state;
    GHashTable *sources;   /* file -> Source */
    GHashTable *snapshots; /* name -> State */
    Routine *running;
    int reads, repeated_reads;
};

struct Routine {
    Runtime *runtime;
    lua_State *thread;
    int anchor; /* the thread's reference in the registry */
    View view;
    bool in_setup;
    bool remembers_reads;
    bool has_found_state; /* some read of it gave a value */
    GHashTable *reads;    /* of a condition, which can only read; else NULL */
};

/* Pushes the chunk of FILE, which is among the sources. Else pushes nothing and fills FAULT. */
bool runtime_load(Runtime *runtime, lua_State *L, const char *file, Fault *fault);

/* Defines the API's functions. */
void bindings_open(Runtime *runtime);
