#include "tools/workflows/explore.h"
#include "common/plural.h"
#include "common/printable.h"
#include "player/report/report.h"
#include "tools/retake/command.h"

#include <stdio.h>

#define DEFAULT_FOLDER ".retake/last-exploration"

enum { DEFAULT_ACTIONS = 2000 };

static struct {
    gboolean is_random, smoke, no_suite;
    int actions, seconds, jobs;
    char *seed, *game, *out;
    char **fields;
} given = {.actions = UNSET, .jobs = UNSET};

/* clang-format off */
static const GOptionEntry entries[] = {
    {"seed", 0, 0, G_OPTION_ARG_STRING, &given.seed, "The seed of the explorer's choices (default: 1)", "N"},
    {"actions", 0, 0, G_OPTION_ARG_INT, &given.actions, "Stop playing after N steps (default: 2000)", "N"},
    {"seconds", 0, 0, G_OPTION_ARG_INT, &given.seconds, "Stop playing after N seconds", "N"},
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &given.jobs, "Games at a time (default: one for each core); with 1, a seed repeats", "N"},
    {"game", 0, 0, G_OPTION_ARG_FILENAME, &given.game, "Explore the build of the game that is in DIR", "DIR"},
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &given.out, "The report's folder (default: " DEFAULT_FOLDER ")", "DIR"},
    {"smoke", 0, 0, G_OPTION_ARG_NONE, &given.smoke, "Also save a passing test for each screen, in tests/smoke"},
    {"no-suite", 0, 0, G_OPTION_ARG_NONE, &given.no_suite, "Do not replay the tests to see which screens they miss"},
    {"random", 0, 0, G_OPTION_ARG_NONE, &given.is_random, "Click and press blindly"},
    {"field", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.fields, "Correct the type of a text field, and do not play", "FIELD=TYPE"},
    {NULL},
};
/* clang-format on */

static bool check_usage(uint64_t *seed, GError **error)
{
    if (given.actions != UNSET && given.actions < 1)
        return FAIL(error, ERROR_USAGE, "--actions must be at least 1");
    if (given.seconds < 0)
        return FAIL(error, ERROR_USAGE, "--seconds cannot be negative");
    if (!check_jobs_option(given.jobs, error) || !check_game_option(given.game, error))
        return false;
    if (given.out && !*given.out)
        return FAIL(error, ERROR_USAGE, "--out is empty");
    return g_ascii_string_to_unsigned(given.seed ?: "1", 10, 0, G_MAXUINT64, seed, NULL) ||
           FAIL(error, ERROR_USAGE, "--seed must be a whole number, not \"%s\"", given.seed);
}

static void print_after(const char *lead, const char *words)
{
    g_autofree char *safe = printable(words);
    printf("%s%s\n", lead, safe);
}

static void print_progress(const char *words)
{
    print_after("", words);
    fflush(stdout);
}

static void print_results(const Results *results, const char *out)
{
    for (guint i = 0; i < results->tests->len; i++) {
        const TestResult *test = results->tests->pdata[i];
        print_after("\nFOUND   ", test->title);
        for (guint j = 0; j < test->notes->len; j++)
            print_after("  ", test->notes->pdata[j]);
        print_after("  Saved as:  ", test->file);
        print_after("  To see it again:  ", test->reproduce);
    }
    for (guint i = 0; i < results->warnings->len; i++)
        print_after(i ? "warning: " : "\nwarning: ", results->warnings->pdata[i]);
    if (results->stopped)
        print_after("\nIncomplete: ", results->stopped);
    g_autofree char *page = g_build_filename(out, REPORT_PAGE, NULL);
    print_after("\nReport: ", page);
    guint found = results->tests->len;
    printf("%u error%s found in %.1f s\n", found, plural(found), results->wall_seconds);
}

static int correct_fields(const Config *config, GError **error)
{
    for (char **correction = given.fields; *correction; correction++) {
        if (!explore_correct_field(config, *correction, error))
            return ERROR_USAGE;
    }
    puts("Adjusted the weights in fields.yaml");
    return 0;
}

static int run(char **operands, GError **error)
{
    ExploreOptions options = {
        .from = operands[0],
        .actions = given.actions != UNSET ? given.actions
                   : given.seconds        ? G_MAXINT
                                          : DEFAULT_ACTIONS,
        .seconds = given.seconds,
        .jobs = given.jobs != UNSET ? given.jobs : (int)g_get_num_processors(),
        .is_random = given.is_random,
        .saves_smoke_tests = given.smoke,
        .skips_suite = given.no_suite,
        .on_progress = print_progress,
    };
    g_autoptr(Config) config = check_usage(&options.seed, error) ? config_find(".", error) : NULL;
    if (!config)
        return ERROR_USAGE;
    if (given.fields)
        return correct_fields(config, error);
    g_autofree char *game = given.game ? g_canonicalize_filename(given.game, NULL) : NULL;
    g_autofree char *default_out = g_build_filename(config->root, DEFAULT_FOLDER, NULL);
    options.build = game;
    options.out = given.out ?: default_out;
    g_autoptr(Results) results = explore(config, &options, error);
    if (!results)
        return ERROR_MACHINE;
    print_results(results, options.out);
    return results->tests->len ? ERROR_FAILED : results->stopped ? ERROR_MACHINE : 0;
}

const Command explore_command = {
    .name = "explore",
    .operands = "[TEST]",
    .summary = "Play by itself, and save each bug as a test",
    .details =
        "It starts from a new game, or from the end of TEST. Each error becomes a script in tests/found.\n\n"
        "Examples:\n"
        "  retake explore --actions 500              a quick look\n"
        "  retake explore shop/rich --seconds 600    from the end of a test\n"
        "  retake explore --field trade.sum=price    correct a field's type\n",
    .options = entries,
    .max_operands = 1,
    .run = run,
};
