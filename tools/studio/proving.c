#include "tools/studio/proving.h"

#include "player/replay.h"
#include "tools/workflows/test_files.h"

void destination_clear(Destination *destination)
{
    g_free(destination->name);
    g_free(destination->journal);
    splice_free(destination->splice);
}

/* Loops and shared functions take steps too, so only a replay can tell. -1 if it cannot be replayed. */
static int count_steps_before(const Job *job, const char *name, int line, GError **error)
{
    g_autofree char *path = test_path(job->config, name, ".lua");
    g_autoptr(Script) script = script_load(job->config, path, error);
    ReplayOptions options = {.secrets = job->studio->secrets, .lenient = true};
    g_autoptr(Replay) replay = script ? replay_run(job->config, script, &options, error) : NULL;
    if (!replay)
        return -1;
    guint count = 0;
    while (count < replay->steps->len && g_array_index(replay->steps, StepRecord, count).line < line)
        count++;
    return (int)count;
}

bool destination_find(Destination *destination, const Job *job, const json_t *request, GError **error)
{
    const char *name = destination->name =
        project_test_name(job->studio, member_text(job->request, "name"), error);
    int line = member_int(request, "from_line");
    if (!name)
        return false;
    if (line <= 0)
        return test_check_free(job->config, name, json_is_true(json_object_get(job->request, "replace")),
                               NULL) ||
               FAIL(error, ERROR_USAGE, "there is a test called %s already; choose another name", name);
    int from = count_steps_before(job, name, line, error);
    if (from >= 0)
        destination->splice = splice_new(job->config, name, from, STEP_END, job->studio->secrets, error);
    return destination->splice != NULL;
}

static char *list_path(const Studio *studio)
{
    return g_build_filename(studio->root, STUDIO_FOLDER, "unproven.json", NULL);
}

json_t *proving_owed(const Studio *studio)
{
    g_autofree char *path = list_path(studio);
    g_autoptr(json_t) list = project_check_path(studio, path, NULL) ? json_file_load(path, NULL) : NULL;
    return json_is_object(list) ? g_steal_pointer(&list) : json_object();
}

/* Takes ENTRY over; NULL takes JOURNAL off the list. */
static void list_set(const Job *job, const char *journal, json_t *entry)
{
    const char *relative = journal + strlen(job->config->root) + 1;
    g_autoptr(json_t) list = proving_owed(job->studio);
    if (entry)
        json_object_set_new(list, relative, entry);
    else
        json_object_del(list, relative);
    g_autofree char *path = list_path(job->studio);
    json_file_save(list, path, NULL);
}

void proving_owe(const Job *job, const Destination *destination)
{
    list_set(job, destination->journal, json_deep_copy(job->request));
}

static void show_proof(Job *job, const Proof *proof)
{
    static const char *const verdicts[] = {
        [VERDICT_STABLE] = "stable",
        [VERDICT_UNSTABLE] = "unstable",
        [VERDICT_CHECKLESS] = "checkless",
        [VERDICT_UNPROVEN] = "unproven",
    };
    job_set(job, "proof",
            json_pack("{ss ss so so si si si sf}", "name", proof->name, "verdict", verdicts[proof->verdict],
                      "problem", json_text(proof->problem), "notes", json_texts(proof->notes), "steps",
                      proof->steps, "checks", proof->checks, "replays", proof->replays, "seconds",
                      proof->seconds));
}

bool proving_settle(Job *job, const Destination *destination, bool is_fresh, GError **error)
{
    job_set(job, "phase", json_string("proving"));
    ProveOptions options = {
        .config = job->config,
        .journal = destination->journal,
        .name = destination->name,
        .replace = json_is_true(json_object_get(job->request, "replace")),
        .save = true,
        .is_fresh = is_fresh,
        .secrets = job->studio->secrets,
    };
    g_autoptr(Proof) proof = destination->splice
                                 ? splice_finish(destination->splice, destination->journal, error)
                                 : prove_recording(&options, error);
    if (!proof)
        return false;
    list_set(job, destination->journal, NULL);
    show_proof(job, proof);
    return true;
}

static bool recover(Job *job, GError **error)
{
    g_autoptr(json_t) owed = proving_owed(job->studio);
    const char *relative = member_text(job->request, "journal");
    if (!json_object_get(owed, relative))
        return FAIL(error, ERROR_USAGE, "no such recording is waiting for its test");
    g_auto(Destination) destination = {.journal = g_build_filename(job->config->root, relative, NULL)};
    if (json_is_true(json_object_get(job->request, "discard"))) {
        list_set(job, destination.journal, NULL);
        return true;
    }
    return project_check_path(job->studio, destination.journal, error) &&
           destination_find(&destination, job, json_object_get(owed, relative), error) &&
           proving_settle(job, &destination, false, error);
}

bool proving_recover(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "recover", NEEDS_PROJECT, recover, error);
}
