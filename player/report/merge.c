#include "player/report/merge.h"
#include "common/error.h"
#include "common/files.h"
#include "player/report/report.h"

typedef struct Merging {
    Results *merged;
    GHashTable *source_of; /* a test's name -> the folder of its report */
    GHashTable *expected;  /* names */
    const char *out;
} Merging;

static bool is_same_file(const char *a, const char *b)
{
    g_autofree char *real_a = realpath(a, NULL), *real_b = realpath(b, NULL);
    return real_a && g_strcmp0(real_a, real_b) == 0;
}

static void take_run_facts(Results *merged, Results *part)
{
    if (!merged->project)
        merged->project = g_steal_pointer(&part->project);
    if (!merged->stopped)
        merged->stopped = g_steal_pointer(&part->stopped);
    if (part->started && (!merged->started || strcmp(part->started, merged->started) < 0)) {
        g_free(merged->started);
        merged->started = g_steal_pointer(&part->started);
    }
    merged->wall_seconds = MAX(merged->wall_seconds, part->wall_seconds);
}

static bool take_tests(Merging *merging, Results *part, const char *folder, GError **error)
{
    for (guint i = 0; i < part->selected->len; i++)
        g_hash_table_add(merging->expected, g_steal_pointer(&part->selected->pdata[i]));
    for (guint i = 0; i < part->tests->len; i++) {
        TestResult *test = part->tests->pdata[i];
        const char *other = g_hash_table_lookup(merging->source_of, test->name);
        if (other)
            return FAIL(error, ERROR_USAGE, "the test %s is in both %s and %s", test->name, other, folder);
        g_hash_table_insert(merging->source_of, test->name, g_strdup(folder));
        g_ptr_array_add(merging->merged->tests, g_steal_pointer(&part->tests->pdata[i]));
    }
    return true;
}

static bool take_report(Merging *merging, const char *path, bool is_first, GError **error)
{
    g_autofree char *folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
    if (is_same_file(folder, merging->out))
        return FAIL(error, ERROR_USAGE,
                    "%s cannot be both a part and the merged report; choose another --out", folder);
    g_autoptr(Results) part = results_load(path, error);
    if (!part)
        return false;
    Results *merged = merging->merged;
    if (is_first)
        merged->build = g_strdup(part->build);
    if (g_strcmp0(merged->build, part->build) != 0)
        return FAIL(error, ERROR_USAGE, "%s is of build %s, but the reports before it are of build %s", path,
                    part->build ?: "(none)", merged->build ?: "(none)");
    take_run_facts(merged, part);
    return take_tests(merging, part, folder, error);
}

static void add_missing_tests(Merging *merging)
{
    GHashTableIter names;
    g_hash_table_iter_init(&names, merging->expected);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);) {
        if (g_hash_table_contains(merging->source_of, name))
            continue;
        TestResult *test = test_result_new();
        test->name = g_strdup(name);
        test->status = STATUS_ERROR;
        test->kind = g_strdup(KIND_MISSING);
        test->reason = g_strdup("missing from the merged reports: was a shard left out?");
        g_ptr_array_add(merging->merged->tests, test);
    }
}

/* A report comes from another machine, so its paths may lead only to regular files among its attachments. */
GBytes *attachment_load(const char *from, const char *relative)
{
    g_autofree char *base = realpath(from, NULL);
    g_autofree char *source = g_build_filename(base ?: from, relative, NULL);
    g_autofree char *real_source = realpath(source, NULL);
    if (!g_str_has_prefix(relative, REPORT_ATTACHMENTS "/") || g_strcmp0(source, real_source) != 0)
        return NULL;
    g_autoptr(GMappedFile) file =
        g_file_test(source, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(source, false, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool copy_attachment(const char *from, const char *to, const char *relative)
{
    g_autoptr(GBytes) bytes = attachment_load(from, relative);
    g_autofree char *target = g_build_filename(to, relative, NULL);
    return bytes &&
           file_save(target, g_bytes_get_data(bytes, NULL) ?: "", (gssize)g_bytes_get_size(bytes), NULL);
}

static void copy_attachments(const Merging *merging, TestResult *test)
{
    const char *from = g_hash_table_lookup(merging->source_of, test->name);
    g_autoptr(GPtrArray) paths = test_attachment_paths(test);
    for (guint i = 0; i < paths->len; i++) {
        char **path = paths->pdata[i];
        if (copy_attachment(from, merging->out, *path))
            continue;
        g_ptr_array_add(test->notes, g_strdup_printf("%s could not be copied from %s.", *path, from));
        g_clear_pointer(path, g_free);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(TestResult *const *)a)->name, (*(TestResult *const *)b)->name);
}

Results *merge_reports(char *const *folders, const char *out, GError **error)
{
    g_autoptr(Results) merged = results_new();
    g_autoptr(GHashTable) source_of = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Merging merging = {merged, source_of, expected, out};
    for (int i = 0; folders[i]; i++)
        if (!take_report(&merging, folders[i], i == 0, error))
            return NULL;
    add_missing_tests(&merging);
    if (!merged->tests->len) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "the reports hold no test");
        return NULL;
    }
    if (!report_prepare(out, error))
        return NULL;
    g_ptr_array_sort(merged->tests, compare_names);
    for (guint i = 0; i < merged->tests->len; i++)
        copy_attachments(&merging, merged->tests->pdata[i]);
    return report_write(merged, out, error) ? g_steal_pointer(&merged) : NULL;
}
