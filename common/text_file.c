#include "common/text_file.h"
#include "common/error.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* Reads in pieces, since a pipe has no size to ask for. */
static bool read_bounded(const char *path, GString *bytes, size_t limit)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    char piece[16384];
    for (size_t size; file && bytes->len <= limit && (size = fread(piece, 1, sizeof piece, file));)
        g_string_append_len(bytes, piece, (gssize)size);
    return file && !ferror(file);
}

static bool is_larger(const char *path, size_t limit)
{
    struct stat status;
    return stat(path, &status) == 0 && (size_t)status.st_size > limit;
}

/* NULL if a NUL would cut the text short, as in UTF-32. */
static char *decode(const GString *bytes)
{
    size_t size = bytes->len;
    bool is_wide = g_str_has_prefix(bytes->str, "\xff\xfe") || g_str_has_prefix(bytes->str, "\xfe\xff");
    g_autofree char *converted =
        is_wide ? g_convert(bytes->str, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL) : NULL;
    const char *text = is_wide ? converted : bytes->str;
    if (!text || strlen(text) != size)
        return NULL;
    return g_strdup(text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
}

char *text_file_read(const char *path, const char *name, int max_mib, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    size_t limit = (size_t)max_mib << 20;
    char *text = NULL;
    bool is_too_large = is_larger(path, limit);
    if (!is_too_large && !read_bounded(path, bytes, limit))
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s: %s", name, g_strerror(errno));
    else if (is_too_large || bytes->len > limit)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s: larger than the limit of %d MiB", name, max_mib);
    else if (!(text = decode(bytes)))
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s: not a text file; save it as UTF-8", name);
    return text;
}
