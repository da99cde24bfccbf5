#include "tests/support/unit.h"

#include <glib.h>
#include <stdbool.h>

/* Generous, since a busy machine must change no verdict. */
enum { TIMEOUT_SECONDS = 120 };

static SRunner *runner;

void unit_register(const char *file, const TTest *test)
{
    static const char *suite_file;
    static Suite *suite;
    if (!runner)
        runner = srunner_create(NULL);
    if (g_strcmp0(file, suite_file) != 0) {
        g_autofree char *name = g_path_get_basename(file);
        name[strcspn(name, ".")] = '\0';
        suite = suite_create(g_intern_string(name));
        suite_file = file;
        srunner_add_suite(runner, suite);
    }
    TCase *test_case = tcase_create(test->name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    tcase_add_test(test_case, test);
    suite_add_tcase(suite, test_case);
}

/* Each test is a process of its own, which need not free its fixtures. Leaks show end to end. */
int __lsan_is_turned_off(void)
{
    return 1;
}

int main(void)
{
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? 0 : 1;
}
