/* Temporary folders that do not stay for good, however their process ends. Host only.
 * Each is locked while in use. The first one that a process makes clears away those that nobody has locked.
 */
#pragma once
#include <glib.h>

typedef struct WorkFolder {
    char *path;
    int lock;
} WorkFolder;

/* Returns NULL and sets ERROR if it cannot. */
WorkFolder *work_folder_new(GError **error);

/* Removes it, with all that is in it. */
void work_folder_free(WorkFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkFolder, work_folder_free)
