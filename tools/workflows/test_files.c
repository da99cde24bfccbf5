#include "tools/workflows/test_files.h"

#include "common/error.h"
#include "common/files.h"
#include "common/session/scratch.h"

#include <errno.h>
#include <glib/gstdio.h>

char *test_name_clean(const char *name, GError **error)
{
    const char *start = name + (g_str_has_prefix(name, "tests/") ? strlen("tests/") : 0);
    g_autofree char *clean =
        g_strndup(start, strlen(start) - (g_str_has_suffix(start, ".lua") ? strlen(".lua") : 0));
    if (g_utf8_validate(clean, -1, NULL) && !g_str_has_prefix(clean, "lib/") &&
        !g_regex_match_simple("(^|/)(\\.|/|$)|[[:cntrl:]]|\\.files/", clean, 0, 0))
        return g_steal_pointer(&clean);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                "\"%s\" cannot be a test's name; use one like buy_potion or shop/buy_potion, outside lib/",
                name);
    return NULL;
}

char *test_title(const char *name)
{
    g_autofree char *words = g_strdelimit(g_path_get_basename(name), "_", ' ');
    GString *title = g_string_append_unichar(g_string_new(NULL), g_unichar_totitle(g_utf8_get_char(words)));
    return g_string_free(g_string_append(title, g_utf8_next_char(words)), FALSE);
}

char *test_path(const Config *config, const char *name, const char *suffix)
{
    return g_strconcat(config->root, "/tests/", name, suffix, NULL);
}

bool test_check_free(const Config *config, const char *name, bool replace, GError **error)
{
    g_autofree char *path = test_path(config, name, ".lua");
    return replace || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           FAIL(error, ERROR_USAGE, "tests/%s.lua exists; choose another name, or replace it with --force",
                name);
}

/* .retake/FOLDER/NAME-TIME, such that nothing is there with SUFFIX. */
static char *dated_stem(const Config *config, const char *folder, const char *name, const char *suffix,
                        GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_autoptr(GString) stem = g_string_new(NULL);
    g_string_printf(stem, "%s/.retake/%s/%s-%s", config->root, folder, name, time);
    for (;; g_string_append_c(stem, '_')) {
        g_autofree char *path = g_strconcat(stem->str, suffix, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return folder_make(parent, error) ? g_strdup(stem->str) : NULL;
    }
}

char *recording_path_new(const Config *config, const char *name, GError **error)
{
    g_autofree char *stem = dated_stem(config, "recordings", name, ".journal", error);
    return stem ? g_strconcat(stem, ".journal", NULL) : NULL;
}

bool side_files_save(const char *folder, GHashTable *side_files, GError **error)
{
    GHashTableIter iterator;
    const char *name;
    GBytes *bytes;
    g_hash_table_iter_init(&iterator, side_files);
    while (g_hash_table_iter_next(&iterator, (void **)&name, (void **)&bytes)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!file_save(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error))
            return false;
    }
    return true;
}

bool side_files_link(const char *from, const char *folder, GError **error)
{
    g_autoptr(GDir) side = g_dir_open(from, 0, NULL);
    for (const char *name; side && (name = g_dir_read_name(side));) {
        g_autofree char *real = g_build_filename(from, name, NULL),
                        *link = g_build_filename(folder, name, NULL);
        if (symlink(real, link) != 0 && errno != EEXIST)
            return FAIL(error, ERROR_MACHINE, "cannot link %s: %s", link, g_strerror(errno));
    }
    return true;
}

char *test_keep_version(const Config *config, const char *name, const char *source, GError **error)
{
    g_autofree char *stem = dated_stem(config, "replaced", name, ".lua", error);
    g_autofree char *path = stem ? g_strconcat(stem, ".lua", NULL) : NULL;
    return path && file_save(path, source, -1, error) ? g_steal_pointer(&path) : NULL;
}

bool test_set_aside(const Config *config, const char *name, GError **error)
{
    static const char *const suffixes[] = {".lua", ".files"};
    g_autofree char *stem = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = test_path(config, name, suffixes[i]);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (!stem && !(stem = dated_stem(config, "replaced", name, ".lua", error)))
            return false;
        g_autofree char *kept = g_strconcat(stem, suffixes[i], NULL);
        if (g_rename(path, kept) != 0)
            return FAIL(error, ERROR_MACHINE, "cannot move %s to %s: %s", path, kept, g_strerror(errno));
    }
    return true;
}

/* The script comes last, so that it is never there without what it names. */
static bool move_in(const Config *config, const char *name, const char *stem, GError **error)
{
    static const char *const suffixes[] = {".files", ".lua"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *from = g_strconcat(stem, suffixes[i], NULL),
                        *to = test_path(config, name, suffixes[i]);
        if (g_rename(from, to) != 0 && errno != ENOENT)
            return FAIL(error, ERROR_MACHINE, "cannot save %s: %s", to, g_strerror(errno));
    }
    return true;
}

/* All is written to a hidden folder first, so that a full disk or a kill leaves the old test in its place. */
bool test_save(const Config *config, const char *name, const Rendering *rendering, const char *saves,
               GError **error)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    g_autofree char *folder = g_strdup_printf("%s/tests/.%.8s.new", config->root, digest);
    g_autofree char *stem = g_build_filename(folder, "test", NULL);
    g_autofree char *script = g_strconcat(stem, ".lua", NULL), *side = g_strconcat(stem, ".files", NULL);
    g_autofree char *home = g_strconcat(stem, SAVES_SUFFIX, NULL);
    g_autofree char *path = test_path(config, name, ".lua"), *parent = g_path_get_dirname(path);
    folder_remove(folder);
    bool is_saved = side_files_save(side, rendering->side_files, error) &&
                    (!saves || (folder_make(side, error) && saves_copy(saves, home, error))) &&
                    file_save(script, rendering->source, -1, error) && folder_make(parent, error) &&
                    test_set_aside(config, name, error) && move_in(config, name, stem, error);
    folder_remove(folder);
    return is_saved;
}
