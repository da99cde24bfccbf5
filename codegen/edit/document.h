/* A script that people edit: changing some of its bytes, and saving it as it was saved. Host only. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* A file as it was when it was read, to tell whether somebody has changed it since. */
typedef struct Original {
    char *path;
    char *name; /* for messages */
    GBytes *bytes;
} Original;

Original *original_read(const char *path, const char *name, GError **error);
void original_free(Original *original);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Original, original_free)

/* Fails with ERROR_USAGE if the file has changed, or is read-only. */
bool original_may_be_replaced(const Original *original, GError **error);

/* Checks that, and replaces the file at once. Its permissions and any symbolic link to it stay. */
bool original_replace(Original *original, GBytes *bytes, GError **error);

/* The same with TEXT, in the encoding and with the byte order mark that the file had. */
bool original_replace_text(Original *original, const char *text, GError **error);

/* A new array of edits, which must not overlap. */
GArray *edits_new(void);

/* Takes TEXT over. */
void edits_add(GArray *edits, size_t begin, size_t end, char *text);

/* SOURCE with EDITS made. The caller frees it. */
char *edits_apply(GArray *edits, const char *source);

/* Adds the lines that differ to DIFF, in unified form. Both texts have the same number of lines. */
void diff_append(GString *diff, const char *name, const char *before, const char *after);
