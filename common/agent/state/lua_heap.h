/* Reads the tables of Lua 5.1 to 5.4 and LuaJIT straight from memory. Game process only.
 *
 * No function of Lua's is called, so nothing runs, nothing is allocated or collected, and a Lua that is
 * linked statically and stripped is as good as any. All reads go through memory.h. */
#pragma once
#include "common/agent/agent.h"

typedef struct LuaLayout LuaLayout;

typedef enum LuaKind { LUA_NIL, LUA_BOOL, LUA_INTEGER, LUA_FLOAT, LUA_STRING, LUA_TABLE, LUA_OPAQUE } LuaKind;

typedef struct LuaValue {
    LuaKind kind;
    union {
        int64_t integer; /* also a bool */
        double real;
        uint64_t address; /* of a string or a table */
    };
} LuaValue;

typedef struct LuaTable {
    const LuaLayout *layout;
    uint64_t address;
    uint64_t array, nodes;
    size_t array_size, node_count;
} LuaTable;

/* The first of WORDS, from FIRST to before END, at which a main lua_State could start, else END. They were
 * read from ADDRESS, and go on for LUA_SIGNATURE_WORDS past END. */
enum { LUA_SIGNATURE_WORDS = 5 };
size_t lua_heap_find_state(const uint64_t *words, size_t first, size_t end, uint64_t address);

/* Which Lua the main lua_State at STATE belongs to. NULL if it is none, or has no global yet. */
const LuaLayout *lua_heap_identify(uint64_t state);
const char *lua_heap_version(const LuaLayout *layout);

/* These return false if there is no such thing at the address, or not any more. */
bool lua_heap_globals(const LuaLayout *layout, uint64_t state, LuaTable *globals);
bool lua_heap_table(const LuaLayout *layout, uint64_t address, LuaTable *table);

/* Visits the entries in the slots from FIRST to before END, until VISIT returns false. The slots are the
 * array's, then the nodes. Returns the slot that it stopped at, or END. */
typedef bool LuaVisitor(LuaValue key, LuaValue value, void *user);
size_t lua_heap_visit(const LuaTable *table, size_t first, size_t end, LuaVisitor *visit, void *user);

/* Copies up to LIMIT bytes of a string, and returns its whole length, or -1. */
long lua_heap_string(const LuaLayout *layout, LuaValue string, char *into, size_t limit);
