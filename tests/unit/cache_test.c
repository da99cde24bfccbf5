#include "common/files.h"
#include "common/session/cache.h"
#include "tests/support/probe.h"
#include "tests/support/unit.h"

#include <glib/gstdio.h>
#include <utime.h>

static char *use_new_cache(void)
{
    char *home = g_dir_make_tmp("retake-cache-XXXXXX", NULL);
    g_setenv("XDG_CACHE_HOME", home, true);
    return home;
}

static int64_t digest(const char *arguments, bool is_cached)
{
    g_autofree char *yaml = g_strdup_printf("game: {command: ./decoding %s}\nreplay: {cache_decoding: %s}",
                                            arguments, is_cached ? "true" : "false");
    g_autoptr(Config) config = probe_config(yaml);
    SessionOptions options = probe_options(config);
    g_autoptr(Session) session = probe_start_with(&options);
    return probe_await(session, "digest")->integer;
}

/* Cuts CUT bytes off each entry and flips its last ones. Returns how many entries there are. */
static int spoil_entries(size_t cut)
{
    g_autofree char *folder = cache_prepare(UINT64_MAX);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(names)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *bytes = NULL;
        size_t size;
        ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
        bytes[size - cut - 8] ^= 0x55;
        ck_assert(g_file_set_contents(path, bytes, (gssize)(size - cut), NULL));
    }
    return count;
}

TEST(a_game_gets_the_same_from_the_cache_as_from_its_decoders)
{
    g_autofree char *home = use_new_cache();
    const char *const variants[] = {"1 44100", "2 44100", "1 48000"};
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        int64_t decoded = digest(variants[i], false);
        ck_assert_int_eq(digest(variants[i], true), decoded);
        ck_assert_int_eq(digest(variants[i], true), decoded);
    }
    folder_remove(home);
}

TEST(a_whole_entry_is_used_and_one_cut_short_is_not)
{
    g_autofree char *home = use_new_cache();
    int64_t decoded = digest("1 44100", true);
    ck_assert_int_eq(spoil_entries(0), 8);
    ck_assert_int_ne(digest("1 44100", true), decoded);
    ck_assert_int_eq(digest("1 44100", false), decoded);
    spoil_entries(1);
    ck_assert_int_eq(digest("1 44100", true), decoded);
    folder_remove(home);
}

TEST(a_full_cache_loses_what_was_used_longest_ago)
{
    g_autofree char *home = use_new_cache();
    g_autofree char *folder = cache_prepare(25);
    ck_assert_int_eq(g_chdir(folder), 0);
    const char *const names[] = {"old", "newer", "newest"};
    for (int i = 0; i < 3; i++) {
        ck_assert(g_file_set_contents(names[i], "ten bytes.", -1, NULL));
        g_utime(names[i], &(struct utimbuf){.actime = 1000 + i});
    }
    g_free(cache_prepare(25));
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(g_file_test(names[i], G_FILE_TEST_EXISTS), i > 0);
    folder_remove(home);
}
