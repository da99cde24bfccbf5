/* What holds for any script or recording, tried on seeded ones, and the cases that tools/fuzz found.
 * That merged input ends where raw input did is in merge_typing_test.c and merge_pointer_test.c. */
#include "codegen/draft.h"
#include "codegen/edit/seam.h"
#include "common/journal.h"
#include "tests/support/rewriting.h"
#include "tests/support/stage.h"

#include <math.h>
#include <unistd.h>

enum { TICKS_A_STEP = 100 };

static const char SCRIPT[] =
    "#!/usr/bin/lua\n"
    "test('Shop', { timeout = 20 }) -- 20 is \"enough\"\n"
    "local price = 50\r\n"
    "click \"Buy 3\" expect { shows 'Gold: 007', gold = -5; rate = 0x1p-2 }\n"
    "expect {\n"
    "\t['bag[2].name'] = \"\\65\\x42 \\u{31} 12\\z\n   3\", --[[ 4 ]] sold = true,\r\n"
    "  note = [==[\r\nline 1\r\nline ]] 2]==], shows[[Lv. 9]], x = near(1.50, .5),\n"
    "  debt = -\n7, who = '{player2} has 2', left = price - 5,\n"
    "}";

TEST(an_update_changes_nothing_but_its_literals)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autofree char *fault = rewriting_find_fault(SCRIPT, random);
        ck_assert_msg(!fault, "round %d gave:\n%s", round, fault);
    }
}

static JournalWriter *begin_journal(const char *path)
{
    unlink(path);
    return journal_create(path, NULL);
}

static void write_ticks(JournalWriter *journal, int first)
{
    for (int tick = first; tick < first + TICKS_A_STEP; tick++)
        journal_write(&(Event){EVENT_TICK, .tick = {(tick + 1) * NS_PER_SECOND / 60}}, journal);
}

/* The script of a recording in which each of TEXTS is typed, and the field shows it. */
static char *generate_typing(char **texts)
{
    g_autofree char *path = g_strdup(stage_file("journal", ""));
    JournalWriter *journal = begin_journal(path);
    GPtrArray *actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    g_autoptr(GString) field = g_string_new(NULL);
    write_ticks(journal, 0);
    for (int tick = TICKS_A_STEP; *texts; texts++, tick += TICKS_A_STEP) {
        Action action = {ACTION_TYPE, .first_tick = tick, .last_tick = tick, .text = g_strdup(*texts),
                         .inputs = g_array_new(false, false, sizeof(TimedInput))};
        g_ptr_array_add(actions, g_memdup2(&action, sizeof action));
        Value shown = {VALUE_STRING, .string = g_string_append(field, *texts)->str};
        journal_write(&(Event){EVENT_CHANGE, .change = {"typed", &shown}}, journal);
        write_ticks(journal, tick);
    }
    ck_assert(journal_close(journal, NULL));
    g_autoptr(Timeline) timeline = timeline_load(path, NULL);
    g_autoptr(Draft) draft = draft_new(stage_config(), path, timeline, actions, NULL, NULL);
    g_autoptr(Rendering) rendering = draft_render(draft, "Typing", NULL, false);
    return g_strdup(rendering->source);
}

TEST(a_generated_script_loads_and_types_the_same_text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 8; round++) {
        g_auto(GStrv) texts = g_new0(char *, 16);
        for (int i = 0; i < 15; i++)
            texts[i] = g_strdelimit(awkward_text(random), "\t\r\a", '_');
        g_autofree char *source = generate_typing(texts), *typed = g_strjoinv("", texts);
        /* Compared in hexadecimal, so that the check owes nothing to the generator's quoting. */
        g_autoptr(GString) script = g_string_append(g_string_new(source), "\nlocal wanted = \"");
        for (const char *byte = typed; *byte; byte++)
            g_string_append_printf(script, "\\x%02x", (guchar)*byte);
        g_string_append(script,
                        "\"\nexpect { holds('same', function() return state 'typed' == wanted end) }");
        ck_assert_passes(stage_replay(script->str, ""));
    }
}

TEST(steps_go_in_below_a_first_line_that_names_an_interpreter)
{
    g_autoptr(Syntax) syntax = syntax_parse("#!/usr/bin/lua\npress 'B'\n", &(Span){0}, NULL);
    g_autoptr(GArray) seams = seams_find(syntax);
    size_t first = g_array_index(seams, size_t, 0);
    g_autofree char *spliced = seam_splice(syntax, first, first, "press 'A'\n");
    ck_assert_str_eq(spliced, "#!/usr/bin/lua\n\npress 'A'\npress 'B'\n");
}

TEST(a_journal_ends_at_input_that_is_nowhere)
{
    const float positions[] = {NAN, -4e22F};
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        const char *path = stage_file("journal", "");
        JournalWriter *journal = begin_journal(path);
        journal_write(&(Event){EVENT_INPUT, .input = {INPUT_MOTION, .x = 5}}, journal);
        journal_write(&(Event){EVENT_INPUT, .input = {INPUT_BUTTON, .y = positions[i]}}, journal);
        ck_assert(journal_close(journal, NULL));
        g_autoptr(Timeline) timeline = timeline_load(path, NULL);
        ck_assert_uint_eq(timeline->inputs->len, 1);
    }
}

TEST(a_path_may_hold_the_mark_for_a_number)
{
    const char *path = "hero." HOLE;
    Take *take = take_new(TAKE_RECORDING, 1, 1);
    take_add(&(Event){EVENT_CHANGE, .change = {path, &(Value){VALUE_STRING, .string = "Ada"}}}, take);
    take_add(&(Event){EVENT_TICK}, take);
    take->windows[0] = (Window){.end = 1, .whole = true};
    take_finish(take);
    ck_assert_str_eq(take->changes[0]->pdata[0], path);
    ck_assert_str_eq(timeline_value(take->timeline, path, 1)->string, "Ada");
    take_free(take);
}

TEST(a_widget_as_large_as_can_be_covers_what_is_under_it)
{
    const Replay *replay =
        stage_run("widget buy Buy 20 20 40 20;widget veil Veil 10 10 2147483647 2147483647",
                  "click 'Buy' expect { ['saw.presses'] = 1 }");
    ck_assert_int_eq(replay->status, STATUS_FAILED);
    ck_assert_contains(replay->reason, "covered");
}
