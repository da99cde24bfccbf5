#include "common/session/snapshot.h"

#include "common/files.h"
#include "common/session/scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <xxhash.h>

#define COPY "saved"

enum { CLOCK_LOOK_US = 1000 };

struct Snapshot {
    char *scratch, *copy;
    GPtrArray *folders;   /* each HOME, and the temporary one */
    uint64_t fingerprint; /* of them, when they were last like the copy */
};

/* Of everything about PATH and what is under it that a write changes. */
static uint64_t fingerprint_of(const char *path)
{
    GStatBuf file = {0};
    g_lstat(path, &file);
    const int64_t marks[] = {(int64_t)file.st_ino, file.st_size,        file.st_mtim.tv_sec,
                             file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec,
                             file.st_mode};
    uint64_t sum = XXH3_64bits_withSeed(marks, sizeof marks, g_str_hash(path));
    g_autoptr(GDir) folder = S_ISDIR(file.st_mode) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *below = g_build_filename(path, name, NULL);
        sum += fingerprint_of(below);
    }
    return sum;
}

static uint64_t fingerprint(const Snapshot *snapshot)
{
    uint64_t sum = 0;
    for (guint i = 0; i < snapshot->folders->len; i++)
        sum += fingerprint_of(snapshot->folders->pdata[i]);
    return sum;
}

/* File times move in steps. Once they have, a write cannot leave a file with the time that it has now. */
static bool await_new_file_time(const char *probe)
{
    bool is_touched = utimensat(AT_FDCWD, probe, NULL, 0) == 0;
    GStatBuf first = {0}, now = {0};
    g_stat(probe, &first);
    do {
        g_usleep(CLOCK_LOOK_US);
        is_touched &= utimensat(AT_FDCWD, probe, NULL, 0) == 0 && g_stat(probe, &now) == 0;
    } while (is_touched && memcmp(&first.st_mtim, &now.st_mtim, sizeof now.st_mtim) == 0);
    return is_touched;
}

static bool save(const Snapshot *snapshot)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "cp", "-at", snapshot->copy, "--", NULL);
    for (guint i = 0; i < snapshot->folders->len; i++)
        g_strv_builder_add(words, snapshot->folders->pdata[i]);
    g_auto(GStrv) command = g_strv_builder_end(words);
    return g_mkdir(snapshot->copy, 0700) == 0 && scratch_run_tool((const char **)command, NULL) &&
           await_new_file_time(snapshot->copy);
}

Snapshot *snapshot_take(const char *scratch)
{
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){g_strdup(scratch), g_build_filename(scratch, COPY, NULL),
                           g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GDir) names = g_dir_open(scratch, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(scratch, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(snapshot->folders, g_steal_pointer(&path));
    }
    snapshot->fingerprint = fingerprint(snapshot);
    if (!save(snapshot))
        g_clear_pointer(&snapshot, snapshot_free);
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    g_ptr_array_unref(snapshot->folders);
    g_free(snapshot->copy);
    g_free(snapshot->scratch);
    g_free(snapshot);
}

bool snapshot_restore(Snapshot *snapshot)
{
    if (fingerprint(snapshot) == snapshot->fingerprint)
        return true;
    for (guint i = 0; i < snapshot->folders->len; i++) {
        folder_remove(snapshot->folders->pdata[i]);
        if (g_file_test(snapshot->folders->pdata[i], G_FILE_TEST_EXISTS))
            return false;
    }
    if (!scratch_run_tool((const char *[]){"cp", "-aT", "--", snapshot->copy, snapshot->scratch, NULL}, NULL))
        return false;
    snapshot->fingerprint = fingerprint(snapshot);
    return true;
}
