#include "common/files.h"
#include "common/journal.h"
#include "tests/support/unit.h"
#include "tools/workflows/lint.h"

static void record_paths(const char *root, const char *const *paths)
{
    g_autofree char *folder = g_build_filename(root, ".retake", "recordings", NULL);
    g_autofree char *path = g_build_filename(folder, "shop.journal", NULL);
    ck_assert(folder_make(folder, NULL));
    JournalWriter *journal = journal_create(path, NULL);
    for (; *paths; paths++)
        journal_write(&(Event){EVENT_CHANGE, .change = {*paths, &(Value){VALUE_INT}}}, journal);
    ck_assert(journal_close(journal, NULL));
}

TEST(only_a_near_miss_of_a_recorded_path_is_a_warning)
{
    g_autofree char *root = g_dir_make_tmp(NULL, NULL),
                    *script = g_build_filename(root, "tests", "a.lua", NULL);
    record_paths(root, (const char *[]){"player.gold", "bag[1].name", "server.players[77].hp", NULL});
    ck_assert(
        file_save(script,
                  "guard 'player.*'\n"
                  "expect { ['bag[12].name'] = 1, ['server.players[{me}].hp'] = 1, ['client2.bag'] = 1 }\n"
                  "expect { quest = state 'palyer', ['player.glod'] = 1 }",
                  -1, NULL));
    g_autoptr(Config) config = config_parse(root, "game: {command: [game]}", NULL);
    g_autoptr(Catalog) catalog = catalog_new(config);
    g_autoptr(GArray) diagnostics = lint_tests(config, catalog, catalog_entries(catalog));
    folder_remove(root);
    const Diagnostic *diagnostic = (const Diagnostic *)diagnostics->data;
    ck_assert_uint_eq(diagnostics->len, 2);
    ck_assert_contains(diagnostic[0].message, "did you mean \"player\"?");
    ck_assert_contains(diagnostic[1].message, "did you mean \"player.gold\"?");
    ck_assert(diagnostic[1].line == 3 && diagnostic[1].column == 35 && !diagnostic[1].is_error);
}
