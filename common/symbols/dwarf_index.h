/* Finds variables and types in one file's debug information, reading no more of it than it must.
 * Host only. Entries last as long as the index. */
#pragma once
#include <elfutils/libdw.h>
#include <glib.h>
#include <stdbool.h>

typedef struct DwarfIndex DwarfIndex;

/* Returns NULL if ELF is NULL or has no debug information. ELF must outlive the index. */
DwarfIndex *dwarf_index_new(Elf *elf);
void dwarf_index_free(DwarfIndex *index);

/* These return false if there is none. The first two take a NULL index. */
bool dwarf_index_variable_at(DwarfIndex *index, guint64 address, Dwarf_Die *variable);
/* An `extern` declaration of the symbol RAW_NAME. */
bool dwarf_index_declaration(DwarfIndex *index, const char *raw_name, Dwarf_Die *variable);
/* Replaces a struct that is only declared with its definition from another source file. */
bool dwarf_index_complete(DwarfIndex *index, Dwarf_Die *type);

/* Follows ATTRIBUTE of DIE to another entry. */
bool die_follow(Dwarf_Die *die, unsigned attribute, Dwarf_Die *to);

#define FOR_EACH_CHILD(child, parent)                                                     \
    for (Dwarf_Die child, *more = dwarf_child(parent, &child) == 0 ? &child : NULL; more; \
         more = dwarf_siblingof(&child, &child) == 0 ? more : NULL)
