#include "player/report/merge.h"
#include "player/report/report.h"
#include "tools/retake/command.h"
#include "tools/retake/console.h"
#include "tools/retake/publish.h"
#include "tools/service/upload.h"

static char *given_out;
static gboolean given_upload;

static const GOptionEntry entries[] = {
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &given_out,
     "The merged report's folder (default: " REPORT_DEFAULT_FOLDER ")", "DIR"},
    {"upload", 0, 0, G_OPTION_ARG_NONE, &given_upload, UPLOAD_HELP},
    {NULL},
};

static int run(char **operands, GError **error)
{
    /* The machine that merges may have no project. */
    g_autoptr(Config) config = config_find(".", given_upload ? error : NULL);
    if (given_upload && (!config || !upload_check(config, error)))
        return ERROR_USAGE;
    g_autofree char *out = given_out && *given_out
                               ? g_strdup(given_out)
                               : g_build_filename(config ? config->root : ".", REPORT_DEFAULT_FOLDER, NULL);
    g_autoptr(Results) results = merge_reports(operands, out, error);
    if (!results)
        return ERROR_USAGE;
    if (config)
        publish_results(config, results, out, given_upload);
    g_autoptr(Console) console = console_new(0, out);
    console_show_summary(console, results);
    return results_exit_status(results);
}

const Command merge_command = {
    .name = "merge",
    .operands = "REPORT…",
    .summary = "Join the reports of shards into one",
    .details =
        "Each REPORT is the --out folder of a `retake run --shard`. A test that is in none of them, or in\n"
        "two, is an error. The exit status is the one that a single run would have had.\n\n"
        "Example:\n"
        "  retake merge shard-*/ --out report\n",
    .options = entries,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run,
};
