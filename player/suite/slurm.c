#include "player/suite/slurm.h"
#include "common/error.h"
#include "common/files.h"
#include "common/nap.h"
#include "player/history/history.h"
#include "player/report/merge.h"
#include "player/report/report.h"
#include "player/suite/sets.h"

enum { ROUNDS = 3, LONGEST_POLL_SECONDS = 10, MAX_SILENT_POLLS = 60 };

typedef struct Farm {
    const Config *config;
    const SlurmOptions *options;
    char *folder; /* the job's script, inputs, logs and reports */
    char *name;   /* of its jobs in the queue */
    int shards, finished;
} Farm;

/* A user's defaults for squeue and scancel, such as SQUEUE_PARTITION, would hide the farm's jobs. */
static char **environment_without_filters(void)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    g_auto(GStrv) all = g_get_environ();
    for (char **variable = all; *variable; variable++)
        if (!g_str_has_prefix(*variable, "SQUEUE_") && !g_str_has_prefix(*variable, "SCANCEL_"))
            g_strv_builder_add(kept, *variable);
    return g_strv_builder_end(kept);
}

/* Runs one of Slurm's commands in the farm's folder, and returns what it printed. */
static char *ask_slurm(const Farm *farm, char **words, GError **error)
{
    g_autofree char *output = NULL, *complaint = NULL;
    g_auto(GStrv) environment = environment_without_filters();
    int status;
    if (!g_spawn_sync(farm->folder, words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint,
                      &status, NULL))
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "cannot run %s; is Slurm's client installed?",
                    words[0]);
    else if (status != 0)
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "%s failed: %s", words[0], g_strstrip(complaint));
    else
        return g_strstrip(g_steal_pointer(&output));
    return NULL;
}

G_GNUC_PRINTF(2, 3) static void say(const Farm *farm, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    farm->options->on_progress(line);
}

static bool save_input(const Farm *farm, const char *name, json_t *json, GError **error)
{
    g_autoptr(json_t) owned = json;
    g_autofree char *path = g_build_filename(farm->folder, name, NULL);
    return owned && json_file_save(owned, path, error);
}

static json_t *selectors_of(const Plan *plan)
{
    json_t *selectors = json_array();
    for (guint i = 0; i < plan->tests->len; i++)
        json_array_append_new(selectors, json_text(planned_test_selector(plan->tests->pdata[i])));
    return selectors;
}

/* Without a history that can be read, the shards are only less even. */
static json_t *timings_of(const Farm *farm, GError **error)
{
    if (farm->options->timings)
        return json_file_load(farm->options->timings, error);
    g_autoptr(Database) database = database_open(farm->config->history_file, NULL);
    g_autoptr(json_t) tests = database ? history_tests(database, "") : NULL;
    return history_timings(tests);
}

static void append_quoted(GString *script, const char *before, const char *word)
{
    g_autofree char *quoted = word ? g_shell_quote(word) : NULL;
    if (quoted)
        g_string_append_printf(script, "%s%s", before, quoted);
}

static void append_options(GString *script, const SlurmOptions *options)
{
    const SuiteOptions *suite = options->suite;
    append_quoted(script, " --seed=", options->seed);
    append_quoted(script, " --build=", suite->label);
    append_quoted(script, " --game=", suite->game);
    g_string_append_printf(script, " --repeat=%d%s%s%s%s", suite->repeat,
                           suite->vary_seed ? " --vary-seed" : "",
                           suite->no_shortcuts ? " --no-shortcuts" : "", suite->no_video ? " --no-video" : "",
                           suite->fail_fast ? " --fail-fast" : "");
    if (suite->jobs)
        g_string_append_printf(script, " --jobs=%d", suite->jobs);
    else
        g_string_append(script, " --jobs=\"$SLURM_CPUS_ON_NODE\"");
}

/* Each try has a folder of its own, since a node that Slurm has lost may still be writing. Only a whole
 * report gets the shard's name. The script's argument is the worst exit status that counts as whole. */
static bool save_script(const Farm *farm, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    g_autoptr(GString) script = g_string_new("#!/bin/sh\ntry=try-$SLURM_JOB_ID-${SLURM_RESTART_COUNT:-0}\n"
                                             "echo \"On $SLURMD_NODENAME:\"\n");
    append_quoted(script, "", self);
    g_string_append_printf(
        script,
        " run --set=./tests.json --timings=timings.json --shard=\"$SLURM_ARRAY_TASK_ID/%d\" --out=\"$try\"",
        farm->shards);
    append_options(script, farm->options);
    g_string_append(script, "\n[ $? -le \"$1\" ] && mv -T \"$try\" \"shard-$SLURM_ARRAY_TASK_ID\"\n");
    g_autofree char *path = g_build_filename(farm->folder, "job.sh", NULL);
    return self && file_save(path, script->str, -1, error);
}

/* The folders of the shards that have finished, NULL-terminated. The numbers of the others go to MISSING. */
static char **finished_shards(const Farm *farm, GString *missing)
{
    g_autoptr(GStrvBuilder) finished = g_strv_builder_new();
    /* Opening the folder makes a network drive forget that a name was absent. */
    g_autoptr(GDir) refreshed = g_dir_open(farm->folder, 0, NULL);
    for (int shard = 1; shard <= farm->shards; shard++) {
        g_autofree char *path = g_strdup_printf("%s/shard-%d", farm->folder, shard);
        if (refreshed && g_file_test(path, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(finished, path);
        else if (missing)
            g_string_append_printf(missing, "%s%d", missing->len ? "," : "", shard);
    }
    return g_strv_builder_end(finished);
}

static bool submit(const Farm *farm, const char *shards, bool is_last_round, GError **error)
{
    g_autofree char *array = g_strconcat("--array=", shards, NULL),
                    *name = g_strconcat("--job-name=", farm->name, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sbatch", "--requeue", NULL);
    g_strv_builder_addv(builder, (const char **)farm->config->slurm_options);
    g_strv_builder_add_many(builder, "--parsable", "--chdir", farm->folder, "--output=shard-%a.log",
                            "--open-mode=append", array, name, "job.sh", is_last_round ? "3" : "2", NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *job = ask_slurm(farm, words, error);
    if (job)
        say(farm, "Slurm job %s has shards %s of %d", job, shards, farm->shards);
    return job != NULL;
}

/* A controller that restarts is silent for a while, and loses no job. */
static bool wait_for_queue(Farm *farm, GError **error)
{
    for (int poll = 1, silent = 0; nap(MIN(poll, LONGEST_POLL_SECONDS)); poll++) {
        g_auto(GStrv) finished = finished_shards(farm, NULL);
        if ((int)g_strv_length(finished) > farm->finished)
            say(farm, "%d of %d shards have finished", farm->finished = (int)g_strv_length(finished),
                farm->shards);
        if (farm->finished == farm->shards)
            break;
        g_autofree char *jobs =
            ask_slurm(farm, (char *[]){"squeue", "--all", "--noheader", "--name", farm->name, NULL},
                      silent == MAX_SILENT_POLLS ? error : NULL);
        if (jobs ? !*jobs : silent == MAX_SILENT_POLLS)
            return jobs != NULL;
        silent = jobs ? 0 : silent + 1;
    }
    return true;
}

static bool run_rounds(Farm *farm, GError **error)
{
    for (int round = 1; round <= ROUNDS && !session_was_interrupted(); round++) {
        g_autoptr(GString) missing = g_string_new(NULL);
        g_strfreev(finished_shards(farm, missing));
        if (!missing->len)
            break;
        if (!submit(farm, missing->str, round == ROUNDS, error) || !wait_for_queue(farm, error))
            return false;
    }
    return true;
}

static Results *merge_shards(const Farm *farm, GError **error)
{
    g_auto(GStrv) finished = finished_shards(farm, NULL);
    const char *out = farm->options->suite->out;
    if (!*finished) {
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "no shard has finished; their logs are in %s",
                    farm->folder);
        return NULL;
    }
    g_autoptr(Results) results = merge_reports(finished, out, error);
    if (!results)
        return NULL;
    last_failed_save(farm->config, results);
    if ((int)g_strv_length(finished) == farm->shards) {
        folder_remove(farm->folder);
        return g_steal_pointer(&results);
    }
    g_free(results->stopped);
    results->stopped = g_strdup_printf(
        "%s; the shards' logs are in %s",
        session_was_interrupted() ? "the run was interrupted" : "some shards were lost", farm->folder);
    return report_write(results, out, error) ? g_steal_pointer(&results) : NULL;
}

Results *slurm_run(const Config *config, const Plan *plan, const SlurmOptions *options, GError **error)
{
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *name = g_strdup_printf("retake-%.8s", id);
    g_autofree char *folder = g_build_filename(config->root, ".retake", "slurm", name, NULL);
    Farm farm = {config, options, folder, name, MIN(options->shards, (int)plan->tests->len)};
    if (!save_input(&farm, "timings.json", timings_of(&farm, error), error) ||
        !save_input(&farm, "tests.json", selectors_of(plan), error) || !save_script(&farm, error) ||
        !report_clear(options->suite->out, options->suite->label, "the run has not finished", error))
        return NULL;
    g_autoptr(GError) problem = NULL;
    run_rounds(&farm, &problem);
    if (farm.finished < farm.shards)
        g_free(ask_slurm(&farm, (char *[]){"scancel", "--name", name, NULL}, NULL));
    if (problem && !farm.finished) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return NULL;
    }
    if (problem)
        say(&farm, "%s", problem->message);
    return merge_shards(&farm, error);
}
