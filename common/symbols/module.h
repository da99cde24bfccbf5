/* The program and the libraries that a process has loaded, and the variables that each defines. Host only.
 * A module reads its files when first asked, and owns all that it returns. */
#pragma once
#include "common/symbols/dwarf_index.h"

typedef struct Symbol {
    const char *raw_name;
    const char *file; /* of a static, or NULL */
    guint64 address;  /* as the file counts them */
    guint64 size;
    bool is_global;
    bool is_writable;
    char *name; /* see symbol_name() */
} Symbol;

typedef struct Module {
    char *path;
    guint64 base;   /* where its first byte is in the process */
    bool is_system; /* not part of the game */
    struct ModuleFiles *files;
} Module;

/* The program comes first. Returns NULL and sets ERROR if PID's memory map cannot be read. */
GPtrArray *modules_of_process(GPid pid, GError **error);

/* Of Symbol: its variables, or for a module of the system's only those that it exports. */
GArray *module_symbols(Module *module);

/* How far from the module's base SYMBOL is. */
guint64 module_offset_of(Module *module, const Symbol *symbol);

/* NULL if it has no debug information. */
DwarfIndex *module_dwarf(Module *module);

/* The name as a programmer writes it, such as `game::hero`. */
const char *symbol_name(Symbol *symbol);
bool symbol_is_in_function(const Symbol *symbol);
