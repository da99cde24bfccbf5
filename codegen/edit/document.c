#include "codegen/edit/document.h"

#include "common/error.h"
#include "common/files.h"

#include <glib/gstdio.h>
#include <stdlib.h>

Original *original_read(const char *path, const char *name, GError **error)
{
    char *bytes;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    Original *original = g_new(Original, 1);
    *original = (Original){g_strdup(path), g_strdup(name), g_bytes_new_take(bytes, size)};
    return original;
}

void original_free(Original *original)
{
    if (!original)
        return;
    g_free(original->path);
    g_free(original->name);
    g_bytes_unref(original->bytes);
    g_free(original);
}

bool original_may_be_replaced(const Original *original, GError **error)
{
    g_autoptr(Original) now = original_read(original->path, original->name, NULL);
    GStatBuf status;
    if (!now || !g_bytes_equal(now->bytes, original->bytes) || g_stat(original->path, &status) != 0)
        return FAIL(error, ERROR_USAGE, "%s has changed since it was read, so it is left as it is",
                    original->name);
    return (status.st_mode & S_IWUSR) ||
           FAIL(error, ERROR_USAGE, "%s is read-only, so it is left as it is", original->name);
}

bool original_replace(Original *original, GBytes *bytes, GError **error)
{
    if (!original_may_be_replaced(original, error))
        return false;
    g_autofree char *target = realpath(original->path, NULL);
    GStatBuf status;
    if (!target || g_stat(target, &status) != 0)
        return FAIL(error, ERROR_MACHINE, "cannot save %s: %s", original->name, g_strerror(errno));
    int mode = (int)(status.st_mode & ALLPERMS);
    if (!file_save_with_mode(target, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), mode,
                             error))
        return false;
    g_chmod(target, mode);
    g_bytes_unref(original->bytes);
    original->bytes = g_bytes_ref(bytes);
    return true;
}

static const char *marked_encoding(GBytes *bytes)
{
    static const char *const marks[][2] = {
        {"\xef\xbb\xbf", "UTF-8"}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        size_t length = strlen(marks[i][0]);
        if (g_bytes_get_size(bytes) >= length && !memcmp(g_bytes_get_data(bytes, NULL), marks[i][0], length))
            return marks[i][1];
    }
    return NULL;
}

bool original_replace_text(Original *original, const char *text, GError **error)
{
    const char *encoding = marked_encoding(original->bytes);
    g_autofree char *marked = g_strconcat(encoding ? "\uFEFF" : "", text, NULL);
    size_t size;
    char *encoded = g_convert(marked, -1, encoding ?: "UTF-8", "UTF-8", NULL, &size, error);
    g_autoptr(GBytes) bytes = encoded ? g_bytes_new_take(encoded, size) : NULL;
    return bytes && original_replace(original, bytes, error);
}

typedef struct Edit {
    size_t begin, end;
    char *text;
} Edit;

static void edit_clear(void *edit)
{
    g_free(((Edit *)edit)->text);
}

GArray *edits_new(void)
{
    GArray *edits = g_array_new(false, false, sizeof(Edit));
    g_array_set_clear_func(edits, edit_clear);
    return edits;
}

void edits_add(GArray *edits, size_t begin, size_t end, char *text)
{
    g_array_append_vals(edits, &(Edit){begin, end, text}, 1);
}

static int compare_edits(const void *left, const void *right)
{
    const Edit *a = left, *b = right;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

char *edits_apply(GArray *edits, const char *source)
{
    GString *text = g_string_new(NULL);
    size_t copied = 0;
    g_array_sort(edits, compare_edits);
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);
        g_string_append_len(text, source + copied, (gssize)(edit->begin - copied));
        g_string_append(text, edit->text);
        copied = edit->end;
    }
    return g_string_free(g_string_append(text, source + copied), false);
}

void diff_append(GString *diff, const char *name, const char *before, const char *after)
{
    g_auto(GStrv) old = g_strsplit(before, "\n", -1);
    g_auto(GStrv) new = g_strsplit(after, "\n", -1);
    if (!g_str_equal(before, after))
        g_string_append_printf(diff, "--- %s\n+++ %s\n", name, name);
    for (int i = 0; old[i] && new[i]; i++) {
        if (!g_str_equal(old[i], new[i]))
            g_string_append_printf(diff, "@@ -%d +%d @@\n-%s\n+%s\n", i + 1, i + 1, g_strchomp(old[i]),
                                   g_strchomp(new[i]));
    }
}
