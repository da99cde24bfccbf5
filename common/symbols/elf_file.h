/* ELF files, and the separate debug files that belong to them. Host only. */
#pragma once
#include <gelf.h>
#include <glib.h>

/* Returns NULL if PATH is missing or is not ELF. Holds no descriptor. Free it with elf_end(). */
Elf *elf_file_open(const char *path);

/* The first section of TYPE, or NULL. */
Elf_Scn *elf_file_section(Elf *elf, GElf_Word type);

/* The address, as the file counts them, of the first byte that is mapped. */
guint64 elf_file_first_address(Elf *elf);

/* The debug file of the same build as ELF, which was opened from PATH, or NULL. */
Elf *elf_file_open_debug(Elf *elf, const char *path);
