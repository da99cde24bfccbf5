#include "common/plural.h"
#include "player/history/history.h"
#include "player/report/report.h"
#include "player/suite/fetch.h"
#include "player/suite/shard.h"
#include "player/suite/slurm.h"
#include "tools/retake/command.h"
#include "tools/retake/console.h"
#include "tools/retake/publish.h"
#include "tools/retake/stepper.h"
#include "tools/service/upload.h"

#include <stdio.h>

enum { MAX_SLURM_SHARDS = 1000, DEFAULT_SLURM_SHARDS = 8 };

static struct {
    gboolean last_failed, watch, vary_seed, no_shortcuts, fail_fast, no_open, no_video, upload, slurm;
    gboolean pause_on_failure;
    int jobs, repeat, shards, pause_at;
    char **sets;
    char *seed, *game, *build, *out, *shard, *timings;
} given = {.jobs = UNSET, .repeat = 1, .shards = UNSET, .pause_at = UNSET};

/* clang-format off */
static const GOptionEntry entries[] = {
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.sets, "Run a set of retake.yaml, or a JSON list of tests", "NAME|FILE"},
    {"last-failed", 0, 0, G_OPTION_ARG_NONE, &given.last_failed, "Run the tests that did not pass last time"},
    {"watch", 'w', 0, G_OPTION_ARG_NONE, &given.watch, "Show the game in a window, at real speed"},
    {"pause-at", 0, 0, G_OPTION_ARG_INT, &given.pause_at, "Watch, and pause before this step; then go on step by step", "STEP"},
    {"pause-on-failure", 0, 0, G_OPTION_ARG_NONE, &given.pause_on_failure, "Watch, and pause where a test fails"},
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &given.jobs, "Tests at a time (default: one for each core)", "N"},
    {"repeat", 0, 0, G_OPTION_ARG_INT, &given.repeat, "Run each test N times; one that fails and passes is flaky", "N"},
    {"seed", 0, 0, G_OPTION_ARG_STRING, &given.seed, "The seed of the game's luck and date (default: 1)", "N|random"},
    {"vary-seed", 0, 0, G_OPTION_ARG_NONE, &given.vary_seed, "With --repeat, take the next seed each time"},
    {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &given.fail_fast, "Start no test after the first failure"},
    {"game", 0, 0, G_OPTION_ARG_FILENAME, &given.game, "Test the build of the game that is in DIR", "DIR"},
    {"build", 0, 0, G_OPTION_ARG_STRING, &given.build, "Name the build in the report; fetch it if build.fetch is set", "LABEL"},
    {"shard", 0, 0, G_OPTION_ARG_STRING, &given.shard, "Run part I of N; `retake merge` joins their reports", "I/N"},
    {"slurm", 0, 0, G_OPTION_ARG_NONE, &given.slurm, "Run the shards as a Slurm job array, and merge them"},
    {"shards", 0, 0, G_OPTION_ARG_INT, &given.shards, "With --slurm, how many (default: 8)", "N"},
    {"timings", 0, 0, G_OPTION_ARG_FILENAME, &given.timings, "Balance the shards by a file from `retake history --timings`", "FILE"},
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &given.out, "The report's folder (default: " REPORT_DEFAULT_FOLDER ")", "DIR"},
    {"upload", 0, 0, G_OPTION_ARG_NONE, &given.upload, UPLOAD_HELP},
    {"no-open", 0, 0, G_OPTION_ARG_NONE, &given.no_open, "Do not open the report after a failure"},
    {"no-video", 0, 0, G_OPTION_ARG_NONE, &given.no_video, "Do not replay a failure for its video"},
    {"no-shortcuts", 0, 0, G_OPTION_ARG_NONE, &given.no_shortcuts, "Skip nothing for speed: draw and mix everything"},
    {NULL},
};
/* clang-format on */

static bool pauses(void)
{
    return given.pause_at != UNSET || given.pause_on_failure;
}

static bool check_usage(GError **error)
{
    if (given.pause_at != UNSET && given.pause_at < 1)
        return FAIL(error, ERROR_USAGE, "--pause-at must be at least 1");
    if (pauses() && given.jobs > 1)
        return FAIL(error, ERROR_USAGE, "only one test at a time can be paused; leave out --jobs");
    if (given.repeat < 1)
        return FAIL(error, ERROR_USAGE, "--repeat must be at least 1");
    if (given.vary_seed && given.repeat == 1)
        return FAIL(error, ERROR_USAGE,
                    "--vary-seed needs --repeat; for one run with other luck, use --seed random");
    if (given.timings && !given.shard && !given.slurm)
        return FAIL(error, ERROR_USAGE, "--timings needs --shard or --slurm");
    if (given.slurm && (given.shard || given.watch))
        return FAIL(error, ERROR_USAGE, "--slurm goes with neither --shard nor --watch");
    if (given.shards != UNSET && (!given.slurm || given.shards < 1 || given.shards > MAX_SLURM_SHARDS))
        return FAIL(error, ERROR_USAGE, "--shards needs --slurm, and a number from 1 to %d",
                    MAX_SLURM_SHARDS);
    if (given.upload && given.shard)
        return FAIL(error, ERROR_USAGE, "a shard is not uploaded; use `retake merge --upload`");
    if (!check_jobs_option(given.jobs, error) || !check_game_option(given.game, error))
        return false;
    if (given.out && !*given.out)
        return FAIL(error, ERROR_USAGE, "--out is empty");
    return true;
}

static bool choose_seed(SuiteOptions *options, GError **error)
{
    options->seed = DEFAULT_SEED;
    if (!given.seed)
        return true;
    if (g_str_equal(given.seed, "random")) {
        options->seed = (uint64_t)g_random_int_range(DEFAULT_SEED + 1, G_MAXINT32);
        return true;
    }
    options->seed_is_forced = true;
    return g_ascii_string_to_unsigned(given.seed, 10, 0, G_MAXUINT64, &options->seed, NULL) ||
           FAIL(error, ERROR_USAGE, "--seed must be a whole number or `random`, not \"%s\"", given.seed);
}

static void announce(const Plan *plan, const SuiteOptions *options)
{
    printf("Running %u test%s", plan->tests->len, plural(plan->tests->len));
    if (options->repeat > 1)
        printf(" %d times", options->repeat);
    if (plan->shard)
        printf(" (shard %s of %u tests)", plan->shard, plan->selected->len);
    printf(" with seed %" G_GUINT64_FORMAT "%s\n", options->seed, options->vary_seed ? " and up" : "");
}

static void print_progress(const char *line)
{
    puts(line);
}

static Results *run_on_slurm(const Config *config, const Plan *plan, SuiteOptions *options, GError **error)
{
    options->jobs = given.jobs != UNSET ? given.jobs : 0;
    const SlurmOptions slurm = {options, given.seed, given.timings,
                                given.shards != UNSET ? given.shards : DEFAULT_SLURM_SHARDS, print_progress};
    return slurm_run(config, plan, &slurm, error);
}

static int run_plan(const Config *config, const Plan *plan, SuiteOptions *options, GError **error)
{
    if (!given.slurm)
        announce(plan, options);
    g_autoptr(Console) console = console_new(given.slurm ? 0 : (int)plan->tests->len, options->out);
    options->on_result = console_show_result;
    options->on_note = console_show_note;
    options->user = console;
    g_autoptr(Results) results =
        given.slurm ? run_on_slurm(config, plan, options, error) : suite_run(config, plan, options, error);
    if (!results)
        return ERROR_MACHINE;
    if (plan->tests->len == 0)
        return FAIL(error, ERROR_USAGE,
                    "no test falls to shard %s; its report is empty, and can be merged with the others",
                    plan->shard);
    publish_results(config, results, options->out, given.upload);
    console_show_summary(console, results);
    Tally tally = results_tally(results);
    if (tally.by_status[STATUS_FAILED] + tally.by_status[STATUS_FLAKY] && !given.no_open &&
        !session_was_interrupted())
        console_offer_report(console);
    /* Tests that are missing there are the farm's fault. */
    int status = results_exit_status(results);
    return given.slurm && g_strcmp0(run_verdict(results), "incomplete") == 0 ? ERROR_MACHINE : status;
}

static Plan *choose_tests(const Config *config, char **operands, GError **error)
{
    g_autoptr(Plan) plan = plan_new(config, &(Selection){operands, given.sets, given.last_failed}, error);
    bool can_run = plan && (!given.upload || upload_check(config, error)) &&
                   (!given.shard || shard_keep(plan, given.shard, given.timings, error));
    return can_run ? g_steal_pointer(&plan) : NULL;
}

/* Whatever reads --out next must not find an earlier run's passes there. */
static int fail_to_start(const GError *problem)
{
    g_autofree char *earlier =
        given.out && *given.out ? g_build_filename(given.out, RESULTS_FILE, NULL) : NULL;
    if (earlier && g_file_test(earlier, G_FILE_TEST_EXISTS))
        report_clear(given.out, given.build, problem->message, NULL);
    return ERROR_USAGE;
}

static int run(char **operands, GError **error)
{
    upload_withhold_token();
    Stepper stepper = {MAX(given.pause_at, 0), given.pause_on_failure};
    given.watch |= pauses();
    SuiteOptions options = {
        .on_mark = pauses() ? stepper_on_mark : NULL,
        .mark_user = &stepper,
        .label = given.build,
        .jobs = given.jobs != UNSET ? given.jobs
                : given.watch       ? 1
                                    : (int)g_get_num_processors(),
        .repeat = given.repeat,
        .vary_seed = given.vary_seed,
        .watch = given.watch,
        .no_shortcuts = given.no_shortcuts,
        .no_video = given.no_video,
        .fail_fast = given.fail_fast,
    };
    g_autoptr(Config) config =
        check_usage(error) && choose_seed(&options, error) ? config_find(".", error) : NULL;
    g_autoptr(Plan) plan = config ? choose_tests(config, operands, error) : NULL;
    if (!plan)
        return fail_to_start(*error);

    g_autofree char *game = given.game ? g_canonicalize_filename(given.game, NULL) : NULL;
    options.game_was_fetched = !game && given.build && *config->fetch && !given.slurm && plan->tests->len;
    if (options.game_was_fetched && !(game = fetch_build(config, given.build, error)))
        return fail_to_start(*error);
    g_autofree char *default_out = g_build_filename(config->root, REPORT_DEFAULT_FOLDER, NULL);
    options.game = game;
    options.out = given.out ?: default_out;
    return run_plan(config, plan, &options, error);
}

const Command run_command = {
    .name = "run",
    .operands = "[NAME|PATH…]",
    .summary = "Replay tests, headless and fast",
    .details =
        "Without a name, every test under tests/ runs. A test whose header has a seed keeps it, unless\n"
        "--seed gives a number.\n\n"
        "Examples:\n"
        "  retake run shop/buy --watch          one test, in a window\n"
        "  retake run shop 'login_*' tag:smoke  a folder, a glob and a tag\n"
        "  retake run --repeat 20 --vary-seed   look for flaky tests\n"
        "  retake run --set nightly --build 812 --out report\n",
    .options = entries,
    .max_operands = ANY_NUMBER,
    .run = run,
};
