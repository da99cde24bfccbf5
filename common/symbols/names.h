/* From a linker's names for variables to a programmer's. Host only. */
#pragma once

/* RAW_NAME demangled, without what compilers add: `_ZZN4Game3getEvE2it` is `Game::get::it`, and `count.0`
 * is `count`. The caller frees it. */
char *name_as_written(const char *raw_name);
