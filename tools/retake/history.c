#include "player/history/history.h"
#include "common/printable.h"
#include "tools/retake/command.h"
#include "tools/service/upload.h"

#include <stdio.h>

static struct {
    gboolean json, service, troubled;
    char *timings;
} given;

/* clang-format off */
static const GOptionEntry entries[] = {
    {"troubled", 0, 0, G_OPTION_ARG_NONE, &given.troubled, "Only tests that are failing or were flaky of late"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &given.json, "Print JSON instead of a table"},
    {"timings", 0, 0, G_OPTION_ARG_FILENAME, &given.timings, "Write the file for `retake run --shard I/N --timings`", "FILE"},
    {"service", 0, 0, G_OPTION_ARG_NONE, &given.service, "Ask the service at service.url, not this project's history"},
    {NULL},
};
/* clang-format on */

static bool is_named(const char *name, const char *selector)
{
    size_t length = strlen(selector) - g_str_has_suffix(selector, "/");
    return (strncmp(name, selector, length) == 0 && strchr("/[", name[length])) ||
           g_pattern_match_simple(selector, name);
}

static bool is_chosen(const json_t *test, char **selectors)
{
    if (given.troubled && g_strcmp0(row_text(test, "status"), "passed") == 0 &&
        row_real(test, "flake_rate") <= 0)
        return false;
    for (char **selector = selectors; *selector; selector++)
        if (is_named(row_text(test, "name") ?: "", *selector))
            return true;
    return !*selectors;
}

/* What the name of every test that they choose begins with. */
static char *shared_prefix(char **selectors)
{
    size_t length = *selectors ? strcspn(*selectors, "*?") : 0;
    for (char **selector = selectors; *selector; selector++)
        while (strncmp(*selector, *selectors, length) != 0)
            length--;
    return g_strndup(*selectors ?: "", length - (length > 0 && (*selectors)[length - 1] == '/'));
}

static char *ago(int64_t then)
{
    int64_t minutes = MAX(time(NULL) - then, 0) / 60;
    if (!then)
        return g_strdup("never");
    if (minutes < 120)
        return g_strdup_printf("%d min ago", (int)minutes);
    return minutes < 48 * 60 ? g_strdup_printf("%d h ago", (int)(minutes / 60))
                             : g_strdup_printf("%d days ago", (int)(minutes * 60 / SECONDS_PER_DAY));
}

static void print_test(const json_t *test)
{
    enum { RUNS_SHOWN = 10 };
    g_autofree char *marks = g_strndup(row_text(test, "recent") ?: "", RUNS_SHOWN);
    for (char *mark = marks; *mark; mark++)
        *mark = (char)(*mark == 'p' ? '.' : *mark == 'k' ? '~' : g_ascii_toupper(*mark));
    g_autofree char *last_pass = ago(row_integer(test, "last_pass"));
    const char *since = row_text(test, "since_build");
    g_autofree char *line = g_strdup_printf(
        "%10s  %-7s %-8s %7.2f s  %4.0f%%  %-13s %s%s%s", g_strreverse(marks), row_text(test, "status"),
        row_text(test, "stage") ?: "-", row_real(test, "mean_seconds"), 100 * row_real(test, "flake_rate"),
        last_pass, row_text(test, "name"), since ? ", since build " : "", since ?: "");
    g_autofree char *safe = printable(line);
    puts(safe);
}

static void print_table(const json_t *tests)
{
    puts(json_array_size(tests) ? " Last runs  Latest  Stage         Mean  Flaky  Last pass     Test"
                                : "The history has no such test.");
    for (size_t i = 0; i < json_array_size(tests); i++)
        print_test(json_array_get(tests, i));
}

static int run(char **operands, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    g_autofree char *prefix = shared_prefix(operands);
    g_autoptr(json_t) all = config ? past_of_tests(config, given.service, prefix, error) : NULL;
    if (!all)
        return ERROR_USAGE;
    g_autoptr(json_t) tests = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        if (is_chosen(json_array_get(all, i), operands))
            json_array_append(tests, json_array_get(all, i));
    if (given.timings) {
        g_autoptr(json_t) timings = history_timings(tests);
        return json_file_save(timings, given.timings, error) ? 0 : ERROR_MACHINE;
    }
    if (given.json) {
        json_dumpf(tests, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
        putchar('\n');
    } else {
        print_table(tests);
    }
    return *operands && !given.troubled && !json_array_size(tests) ? ERROR_USAGE : 0;
}

const Command history_command = {
    .name = "history",
    .operands = "[NAME…]",
    .summary = "Show how tests have done over time",
    .details = "A NAME may be a folder or a glob. In the last runs, the newest on the right, . is a pass,\n"
               "F a failure, ~ flaky and E an error. The mean is of 10 runs, and the flake rate of 30.\n\n"
               "Examples:\n"
               "  retake history --troubled\n"
               "  retake history --service --timings timings.json\n",
    .options = entries,
    .max_operands = ANY_NUMBER,
    .run = run,
};
