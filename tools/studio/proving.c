#include "tools/studio/proving.h"

#include "tools/workflows/prove.h"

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

void proving_owe(Job *job, const char *name, const char *journal)
{
    list_set(job, journal, json_pack("{ss}", "name", name));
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

bool proving_settle(Job *job, const char *name, const char *journal, bool is_fresh, GError **error)
{
    job_set(job, "phase", json_string("proving"));
    ProveOptions options = {
        .config = job->config,
        .journal = journal,
        .name = name,
        .replace = json_is_true(json_object_get(job->request, "replace")),
        .save = true,
        .is_fresh = is_fresh,
        .secrets = job->studio->secrets,
    };
    g_autoptr(Proof) proof = prove_recording(&options, error);
    if (!proof)
        return false;
    list_set(job, journal, NULL);
    show_proof(job, proof);
    return true;
}

static bool recover(Job *job, GError **error)
{
    g_autoptr(json_t) owed = proving_owed(job->studio);
    const char *relative = member_text(job->request, "journal");
    if (!json_object_get(owed, relative))
        return FAIL(error, ERROR_USAGE, "no such recording is waiting for its test");
    g_autofree char *journal = g_build_filename(job->config->root, relative, NULL);
    if (json_is_true(json_object_get(job->request, "discard"))) {
        list_set(job, journal, NULL);
        return true;
    }
    g_autofree char *name = project_test_name(job->studio, member_text(job->request, "name"), error);
    return name && project_check_path(job->studio, journal, error) &&
           proving_settle(job, name, journal, false, error);
}

bool proving_recover(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "recover", NEEDS_PROJECT, recover, error);
}
