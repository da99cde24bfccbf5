#include "common/journal.h"
#include "common/timeline.h"
#include "common/work_folder.h"
#include "tests/support/unit.h"

#include <glib/gstdio.h>

static void write_change(JournalWriter *writer, const char *path, Value value)
{
    journal_write(&(Event){EVENT_CHANGE, .change = {path, &value}}, writer);
}

static void write_tick(JournalWriter *writer, int number)
{
    journal_write(&(Event){EVENT_TICK, .tick = {number * NS_PER_SECOND}}, writer);
}

static GBytes *three_ticks(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "journal", NULL);
    JournalWriter *writer = journal_create(path, NULL);
    write_change(writer, "gold", (Value){VALUE_INT, .integer = INT64_MIN});
    write_change(writer, "name", (Value){VALUE_STRING, .string = "Zoë"});
    journal_write(&(Event){EVENT_FACT, .fact = {FACT_TEST_HOME, "/home/zo\xeb"}}, writer);
    write_tick(writer, 1);
    write_change(writer, "name", value_absent);
    write_change(writer, "speed", (Value){VALUE_FLOAT, .real = 0.1});
    journal_write(&(Event){EVENT_INPUT, .input = {INPUT_TEXT, .text = "ß"}}, writer);
    write_tick(writer, 2);
    write_change(writer, "name", (Value){VALUE_BOOL, .integer = 1});
    write_tick(writer, 3);
    ck_assert(journal_close(writer, NULL));
    char *bytes;
    gsize size;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    g_unlink(path);
    g_rmdir(folder);
    return g_bytes_new_take(bytes, size);
}

TEST(values_come_back_as_written_though_ids_are_reused)
{
    g_autoptr(GBytes) bytes = three_ticks();
    g_autoptr(Timeline) timeline = timeline_new();
    ck_assert(journal_parse("", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), timeline_add,
                            timeline, NULL));
    ck_assert(timeline_value(timeline, "gold", 3)->integer == INT64_MIN);
    ck_assert_str_eq(timeline_value(timeline, "name", 1)->string, "Zoë");
    ck_assert_int_eq(timeline_value(timeline, "name", 2)->kind, VALUE_ABSENT);
    ck_assert_int_eq(timeline_value(timeline, "name", 3)->kind, VALUE_BOOL);
    ck_assert(timeline_value(timeline, "speed", 3)->real == 0.1);
    ck_assert_str_eq(g_array_index(timeline->inputs, TimedInput, 0).input.text, "ß");
}

TEST(what_is_taken_back_leaves_nothing_behind)
{
    g_autoptr(WorkFolder) folder = work_folder_new(NULL);
    g_autofree char *path = g_build_filename(folder->path, "journal", NULL);
    JournalWriter *writer = journal_create(path, NULL);
    write_change(writer, "gold", (Value){VALUE_INT, .integer = 1});
    journal_begin_tentative(writer);
    write_change(writer, "gold", value_absent);
    write_change(writer, "hidden", (Value){VALUE_INT, .integer = 2});
    write_change(writer, "level", (Value){VALUE_INT, .integer = 3});
    journal_take_back(writer);
    write_change(writer, "level", (Value){VALUE_INT, .integer = 4});
    write_change(writer, "gold", (Value){VALUE_INT, .integer = 5});
    write_tick(writer, 1);
    ck_assert(journal_close(writer, NULL));
    g_autoptr(Timeline) timeline = timeline_load(path, NULL);
    ck_assert_uint_eq(g_hash_table_size(timeline->histories), 2);
    ck_assert_int_eq(timeline_value(timeline, "level", 1)->integer, 4);
    ck_assert_int_eq(timeline_value(timeline, "gold", 1)->integer, 5);
}

TEST(a_journal_cut_anywhere_gives_the_ticks_before_the_cut)
{
    g_autoptr(GBytes) bytes = three_ticks();
    int ticks_before = 0;
    for (size_t size = strlen("retake journal 1\n"); size < g_bytes_get_size(bytes); size++) {
        g_autoptr(Timeline) timeline = timeline_new();
        ck_assert(journal_parse("", g_bytes_get_data(bytes, NULL), size, timeline_add, timeline, NULL));
        ck_assert_int_ge(timeline_last_tick(timeline), ticks_before);
        ticks_before = timeline_last_tick(timeline);
    }
    ck_assert_int_eq(ticks_before, 2);
}

TEST(patterns_cover_what_they_name_and_all_under_it)
{
    ck_assert(path_matches("hero", "hero.bag[2].count"));
    ck_assert(path_matches("hero.{gold,level}", "hero.level"));
    ck_assert(path_matches("bag[*].count", "bag[12].count"));
    ck_assert(path_matches("*.frame", "hero.sprite.frame"));
    ck_assert(!path_matches("hero", "heroes"));
    ck_assert(!path_matches("hero.{gold,level}", "hero.golden"));
    g_autofree char *many = g_strnfill(4000, 'a');
    ck_assert(!path_matches("*a*a*a*a*a*a*a*a*a*a*b", many));
}
