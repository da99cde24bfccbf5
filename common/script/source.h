/* The text of scripts. Host only. */
#pragma once
#include <glib.h>

/* A place in a script, or in a module that it uses. */
typedef struct Location {
    const char *file; /* interned; NULL if unknown */
    int line;
    int script_line; /* the line of the script itself that led there, or 0 */
} Location;

/* The text at PATH without a byte order mark, or NULL with ERROR set. Messages call it FILE. */
char *source_read(const char *path, const char *file, GError **error);

/* Where line LINE, counted from 1, begins; the end of SOURCE if it has fewer. */
const char *source_line(const char *source, int line);

typedef struct Source Source;

/* Takes over TEXT. */
Source *source_new(char *text);
void source_free(Source *source);
const char *source_text(const Source *source);

/* The first check, such as shows "Text", that stands as a statement and so checks nothing: its function's
 * name, and its line in *LINE. NULL if there is none. */
const char *source_find_stray_check(Source *source, int *line);

/* The keys written in the table that line LINE passes to FUNCTION: key -> its line. Computed keys are left
 * out, and so is everything if the table is built elsewhere. The caller frees the hash table. */
GHashTable *source_table_keys(Source *source, int line, const char *function);
