#include "common/session/cache.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <stdbool.h>

typedef struct Entry {
    char *path;
    time_t used;
    uint64_t size;
} Entry;

static int latest_first(const void *a, const void *b)
{
    const Entry *first = a, *second = b;
    return (first->used < second->used) - (first->used > second->used);
}

static void trim(const char *folder, uint64_t limit)
{
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    for (const char *name; names && (name = g_dir_read_name(names));) {
        GStatBuf file = {0};
        char *path = g_build_filename(folder, name, NULL);
        g_stat(path, &file);
        g_array_append_val(entries, ((Entry){path, file.st_atime, (uint64_t)file.st_size}));
    }
    g_array_sort(entries, latest_first);
    uint64_t total = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        total += entry->size;
        if (total > limit)
            g_unlink(entry->path);
        g_free(entry->path);
    }
}

static int64_t modified_ns(const char *path)
{
    GStatBuf file;
    return g_stat(path, &file) == 0 ? file.st_mtim.tv_sec * INT64_C(1000000000) + file.st_mtim.tv_nsec : 0;
}

char *cache_prepare(uint64_t limit)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "retake", "decoded", NULL);
    g_autofree char *stamp = g_strconcat(folder, ".trimmed", NULL);
    if (!g_path_is_absolute(folder) || g_mkdir_with_parents(folder, 0700) != 0)
        return NULL;
    if (modified_ns(folder) >= modified_ns(stamp)) {
        g_file_set_contents_full(stamp, "\n", 1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
        trim(folder, limit);
    }
    return g_steal_pointer(&folder);
}
