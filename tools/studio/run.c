/* Running tests, and accepting the changes that were intended. */
#include "player/history/history.h"
#include "player/report/report.h"
#include "player/suite/suite.h"
#include "tools/studio/job.h"
#include "tools/workflows/update.h"

typedef struct Review {
    Config *config;
    Update *update;
    int number; /* so that a page cannot accept a group of an earlier one */
} Review;

/* The request's `names`, or its `set`. */
typedef struct Choice {
    Selection selection;
    Plan *plan;
} Choice;

static void choice_clear(Choice *choice)
{
    g_strfreev(choice->selection.selectors);
    g_strfreev(choice->selection.sets);
    g_clear_pointer(&choice->plan, plan_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)

static bool choose(const Job *job, Choice *choice, GError **error)
{
    const json_t *names = json_object_get(job->request, "names");
    const char *set = member_text(job->request, "set");
    if (*set ? !g_hash_table_contains(job->config->sets, set) : !json_array_size(names))
        return FAIL(error, ERROR_USAGE, "choose some tests, or a set of " CONFIG_FILE);
    char **selectors = choice->selection.selectors = g_new0(char *, json_array_size(names) + 1);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (!(selectors[i] =
                  project_test_name(job->studio, json_string_value(json_array_get(names, i)) ?: "", error)))
            return false;
    choice->selection.sets = g_strdupv((char *[]){*set ? (char *)set : NULL, NULL});
    choice->plan = plan_new(job->config, &choice->selection, error);
    for (guint i = 0; choice->plan && i < choice->plan->tests->len; i++) {
        const PlannedTest *test = choice->plan->tests->pdata[i];
        g_autofree char *path = g_canonicalize_filename(test->file, job->config->root);
        if (!project_check_path(job->studio, path, error))
            return false;
    }
    return choice->plan != NULL;
}

static void on_result(const TestResult *test, void *job)
{
    if (g_strcmp0(test->kind, KIND_NOT_RUN) != 0)
        job_add_item(
            job, json_pack("{so ss}", "file", json_text(test->file), "status", status_name(test->status)));
}

static bool run(Job *job, GError **error)
{
    g_auto(Choice) choice = {0};
    if (!choose(job, &choice, error))
        return false;
    job_set(job, "total", json_integer(choice.plan->tests->len));
    bool watch = json_is_true(json_object_get(job->request, "watch"));
    g_autofree char *out = library_next_run(job->studio);
    SuiteOptions options = {
        .out = out,
        .jobs = watch ? 1 : (int)g_get_num_processors(),
        .repeat = 1,
        .seed = DEFAULT_SEED,
        .watch = watch,
        .secrets = job->studio->secrets,
        .on_result = on_result,
        .user = job,
    };
    g_autoptr(Results) results = suite_run(job->config, choice.plan, &options, error);
    /* As for `retake run`, the verdicts stand without their history. */
    if (results && history_record(job->config, results, NULL) && results->causes->len)
        report_write(results, out, NULL);
    return results != NULL;
}

void review_free(Review *review)
{
    update_free(review->update);
    config_free(review->config);
    g_free(review);
}

static void show_review(Job *job, const Review *review)
{
    const Update *update = review->update;
    json_t *groups = json_array();
    for (guint i = 0; i < update->groups->len; i++) {
        const UpdateGroup *group = update->groups->pdata[i];
        json_array_append_new(groups,
                              json_pack("{so so so sb sb sb}", "summary", json_text(group->summary), "tests",
                                        json_texts(group->tests), "details", json_text(group->details),
                                        "acceptable", group_has_edits(group), "routine",
                                        group_is_routine(group), "accepted", group->accepted));
    }
    job_set(job, "review",
            json_pack("{si so so so}", "number", review->number, "groups", groups, "edited",
                      json_texts(update->edited), "red", json_texts(update->red)));
}

static bool survey(Job *job, GError **error)
{
    Studio *studio = job->studio;
    g_auto(Choice) choice = {0};
    if (!choose(job, &choice, error))
        return false;
    Update *update =
        update_survey(&(UpdateOptions){job->config, choice.selection, .secrets = studio->secrets}, error);
    if (!update)
        return false;
    Review review = {g_steal_pointer(&job->config), update, studio->review ? studio->review->number + 1 : 1};
    g_clear_pointer(&studio->review, review_free);
    studio->review = g_memdup2(&review, sizeof review);
    show_review(job, studio->review);
    return true;
}

static bool accept_group(Job *job, GError **error)
{
    const Review *review = job->studio->review;
    guint index = (guint)member_int(job->request, "group");
    if (!review || review->number != member_int(job->request, "review") ||
        index >= review->update->groups->len)
        return FAIL(error, ERROR_USAGE, "that review is out of date; review the changes again");
    UpdateGroup *group = review->update->groups->pdata[index];
    if (!group_has_edits(group))
        return FAIL(error, ERROR_USAGE, "this is no change that can be accepted: %s", group->summary);
    group->accepted = true;
    group->accepted = update_apply(review->update, error);
    show_review(job, review);
    return group->accepted;
}

bool run_start(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "run", NEEDS_PROJECT, run, error);
}

bool review_start(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "review", NEEDS_PROJECT, survey, error);
}

bool review_accept(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "accept", NEEDS_PROJECT, accept_group, error);
}
