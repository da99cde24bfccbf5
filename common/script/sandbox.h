/* A Lua state that a script cannot leave, exhaust or hang, and that behaves the same on every run.
 * Host only. A sandbox belongs to the thread that made it. */
#pragma once
#include "common/script/source.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Sandbox Sandbox;

/* SCRIPT_FILE is the file whose lines count as Location.script_line. */
Sandbox *sandbox_new(const char *script_file);
void sandbox_free(Sandbox *sandbox);

/* The main thread. Once the sandbox is wrecked nothing may touch it. */
lua_State *sandbox_lua(Sandbox *sandbox);
void sandbox_seed(Sandbox *sandbox, uint64_t seed);

/* Why Lua stopped. */
typedef struct Fault {
    Location location;
    char *message; /* without the location; the caller frees it */
} Fault;

/* Pushes SOURCE, compiled, onto L. On a syntax error pushes nothing and fills FAULT. */
bool sandbox_load(lua_State *L, const char *file, const char *source, Fault *fault);

/* Starts or resumes THREAD, which has ARGUMENTS on its stack. Returns LUA_OK or LUA_YIELD with its results
 * there instead, or another status with FAULT filled. */
int sandbox_resume(Sandbox *sandbox, lua_State *thread, int arguments, Fault *fault);

/* The first time that Lua was stuck or a pattern was malformed, or NULL: no caller may overlook these. */
const Fault *sandbox_grave_fault(const Sandbox *sandbox);
void sandbox_forgive(Sandbox *sandbox);

/* Whether Lua was stuck inside a library function, and had to be abandoned there. */
bool sandbox_is_wrecked(const Sandbox *sandbox);

/* Whether the Lua PATTERN, written at LOCATION, is found in TEXT. Not for use while Lua is running. */
bool sandbox_matches(Sandbox *sandbox, const char *pattern, Location location, const char *text);

/* For C functions that Lua calls. */

Location sandbox_location(lua_State *L);

/* Brackets work that allocates outside Lua, and so must not be abandoned. Memory is not limited meanwhile. */
void sandbox_protect(lua_State *L, bool protect);

/* Opens the harmless parts of the standard library. */
void sandbox_open_library(lua_State *L);
