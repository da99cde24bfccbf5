/* Folders and whole files. Host only. Errors are ERROR_MACHINE and name the path. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Makes PATH and the folders above it, unless they exist. */
bool folder_make(const char *path, GError **error);

/* Removes as much as it can of PATH and all that is under it. Follows no link. */
void folder_remove(const char *path);

/* Replaces PATH at once, so that nobody finds it half written, making its folder if need be.
 * SIZE -1 means up to a NUL. */
bool file_save(const char *path, const void *bytes, gssize size, GError **error);

/* PATH without links, if it exists and lies under FOLDER; else NULL. The caller frees it. */
char *file_inside(const char *folder, const char *path);

/* The same with the permissions MODE, less the umask. */
bool file_save_with_mode(const char *path, const void *bytes, gssize size, int mode, GError **error);
