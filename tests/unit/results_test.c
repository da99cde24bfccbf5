#include "common/error.h"
#include "player/report/causes.h"
#include "tests/support/unit.h"

static TestResult *add_failure(Results *results, const char *action)
{
    TestResult *test = test_result_new();
    test->name = g_strdup_printf("t%u", results->tests->len);
    test->status = STATUS_FAILED;
    test->step = 1;
    test->kind = g_strdup("mismatch");
    StepResult *step = step_result_new();
    step->action = g_strdup(action);
    g_ptr_array_add(test->steps, step);
    g_ptr_array_add(results->tests, test);
    return test;
}

static TestResult *differs(TestResult *test, const char *subject, const char *expected, const char *actual)
{
    Difference *difference = difference_new();
    *difference = (Difference){3, g_strdup(subject), g_strdup(expected), g_strdup(actual), g_strdup("500")};
    g_ptr_array_add(test->differences, difference);
    return test;
}

static void assert_groups(Results *results, const char *expected)
{
    causes_group(results);
    g_autoptr(GString) groups = g_string_new(NULL);
    for (guint i = 0; i < results->causes->len; i++) {
        const CauseGroup *group = results->causes->pdata[i];
        g_string_append_printf(groups, "%u %s\n", group->tests->len, group->summary);
    }
    ck_assert_str_eq(groups->str, expected);
}

TEST(a_cause_is_the_action_the_path_and_the_difference)
{
    g_autoptr(Results) results = results_new();
    differs(add_failure(results, "click \"Buy\""), "gold", "10", "7");
    differs(add_failure(results, "click \"Buy\""), "gold", "400", "399");
    differs(add_failure(results, "click \"Buy\""), "gold", "0", "-1");
    differs(add_failure(results, "click \"Buy\""), "gold", "changed_by(-20)", "479");
    differs(add_failure(results, "click \"Buy\""), "gems", "400", "399");
    differs(add_failure(results, "click \"Sell\""), "gold", "400", "399");
    assert_groups(results, "3 click \"Buy\": gold is 1 short\n1 click \"Buy\": gold is 3 short\n"
                           "1 click \"Buy\": gems is 1 short\n1 click \"Sell\": gold is 1 short\n");
}

TEST(amounts_slots_and_further_checks_do_not_split_a_cause)
{
    g_autoptr(Results) results = results_new();
    differs(add_failure(results, "gm \"give 5\""), "bag[1].label", "\"5 arrows\"", "\"6 arrows\"");
    TestResult *thorough = differs(add_failure(results, "gm \"give 70\""), "weight", "70", "71");
    differs(thorough, "bag[12].label", "\"70 arrows\"", "\"71 arrows\"");
    assert_groups(results, "2 gm \"give 5\": bag[1].label is 1 over\n");
}

TEST(texts_that_lost_characters_are_one_cause)
{
    g_autoptr(Results) results = results_new();
    differs(add_failure(results, "type_text \"hello\""), "ui.chat.text", "\"hello\"", "\"helo\"");
    differs(add_failure(results, "type_text \"good game\""), "ui.chat.text", "\"good game\"", "\"god game\"");
    differs(add_failure(results, "type_text \"hi\""), "ui.chat.text", "\"hi\"", "\"HI\"");
    assert_groups(results, "2 type_text \"hello\": ui.chat.text is missing characters\n"
                           "1 type_text \"hi\": ui.chat.text: expected \"hi\", was \"HI\"\n");
}

TEST(known_bugs_come_last_and_fail_no_build)
{
    g_autoptr(Results) results = results_new();
    for (int i = 0; i < 2; i++)
        differs(add_failure(results, ""), "hp", "5", "4")->known_bug = g_strdup("BUG-1");
    ck_assert_int_eq(results_exit_status(results), 0);
    differs(add_failure(results, ""), "open", "true", "false");
    ck_assert_int_eq(results_exit_status(results), ERROR_FAILED);
    assert_groups(results, "1 open: expected true, was false\n2 hp is 1 short\n");
}

TEST(results_survive_a_round_trip_through_json)
{
    g_autoptr(Results) results = results_new();
    differs(add_failure(results, "press \"\xff\""), "gold", "2", "1")->attachments.log = g_strdup("log.txt");
    causes_group(results);
    g_autoptr(json_t) written = results_to_json(results);
    g_autoptr(Results) read = results_from_json(written, NULL);
    g_autoptr(json_t) rewritten = results_to_json(read);
    ck_assert(json_equal(written, rewritten));
    ck_assert_str_eq(((TestResult *)read->tests->pdata[0])->attachments.log, "log.txt");
}

static void assert_refused(const char *text, const char *cause)
{
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(results_from_json(json, &error));
    ck_assert_msg(strstr(error->message, cause), "%s", error->message);
}

TEST(newer_or_damaged_results_are_refused)
{
    assert_refused("{\"version\": 2, \"tests\": []}", "a newer Retake");
    assert_refused("[]", "not the results");
    assert_refused("{\"version\": 1, \"tests\": [{\"name\": \"a\"}]}", "\"status\" is missing");
    assert_refused("{\"version\": 1, \"tests\": [{\"name\": \"a\", \"status\": \"fine\"}]}",
                   "\"status\" has a wrong");
}
