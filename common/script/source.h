/* The text of scripts. Host only. */
#pragma once
#include "common/script/api.h"
#include "common/script/syntax.h"

/* A place in a script, or in a module that it uses. */
typedef struct Location {
    const char *file; /* interned; NULL if unknown */
    int line;
    int script_line; /* the line of the script itself that led there, or 0 */
} Location;

/* The text at PATH without a byte order mark, or NULL with ERROR set. Messages call it FILE. */
char *source_read(const char *path, const char *file, GError **error);

/* What require(NAME) loads, relative to the project. The caller frees it. */
char *source_module_file(const char *name);

/* Where line LINE, counted from 1, begins; the end of SOURCE if it has fewer. */
const char *source_line(const char *source, int line);

typedef struct Source Source;

/* Takes over TEXT. */
Source *source_new(char *text);
void source_free(Source *source);
const char *source_text(const Source *source);

/* The first of slips_find(), with its line in *LINE; NULL if there is none. The caller frees it. */
char *source_find_slip(Source *source, int *line);

/* The call of CALL that is written on LINE; NULL unless there is exactly one. */
const Node *source_call_at(Source *source, int line, Call call);

/* As node_equates_reads(), for the holds(...) on LINE. */
bool source_equates_reads(Source *source, int line);
