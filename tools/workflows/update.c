#include "tools/workflows/update.h"

#include "codegen/edit/blame.h"
#include "common/error.h"
#include "tools/workflows/update_survey.h"

typedef struct UpdateWork {
    UpdateOptions options;
    Plan *plan;
    GPtrArray *surveys;
    GPtrArray *origins;
    GHashTable *origin_of; /* UpdateGroup with edits -> its Origin */
} UpdateWork;

static void group_free(void *element)
{
    UpdateGroup *group = element;
    g_free(group->summary);
    g_ptr_array_unref(group->tests);
    g_free(group->details);
    g_free(group);
}

static UpdateGroup *add_group(Update *update, GroupKind kind, const char *summary)
{
    UpdateGroup *group = g_new(UpdateGroup, 1);
    *group = (UpdateGroup){kind, g_strdup(summary), g_ptr_array_new_with_free_func(g_free), g_strdup("")};
    g_ptr_array_add(update->groups, group);
    return group;
}

static void add_to_group(UpdateGroup *group, const Survey *survey, const char *lines)
{
    g_autofree char *before = group->details;
    group->details = g_strconcat(before, lines, g_str_has_suffix(lines, "\n") ? "" : "\n", NULL);
    if (group->tests->len == 0 || !g_str_equal(group->tests->pdata[group->tests->len - 1], survey->name))
        g_ptr_array_add(group->tests, g_strdup(survey->name));
}

static void describe_edits(UpdateGroup *group, Origin *origin, const Survey *survey)
{
    const Revision *revision = survey->revision;
    g_autoptr(GString) diff = g_string_new(NULL);
    origin->accepted = true;
    g_autofree char *edited = revision_render_accepted(revision);
    origin->accepted = false;
    diff_append(diff, survey->script->file, revision->syntax->source, edited);
    for (guint i = 0; i < revision->proposals->len; i++) {
        const Proposal *proposal = revision->proposals->pdata[i];
        if (proposal->picture && proposal->origin == origin)
            g_string_append_printf(diff, "New picture: %s\n", survey_picture_file(survey, proposal)->name);
    }
    if (diff->len)
        add_to_group(group, survey, diff->str);
}

static void group_edits(Update *update)
{
    static const GroupKind kinds[] = {
        [DOUBT_NONE] = GROUP_CHANGE, [DOUBT_GUESS] = GROUP_RENAME, [DOUBT_NO_EFFECT] = GROUP_NO_EFFECT};
    UpdateWork *work = update->work;
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();
    g_autoptr(GPtrArray) revised = g_ptr_array_new();
    for (guint i = 0; i < work->surveys->len; i++) {
        Survey *survey = work->surveys->pdata[i];
        if (survey->revision && survey->revision->proposals->len) {
            g_ptr_array_add(revisions, survey->revision);
            g_ptr_array_add(revised, survey);
        }
    }
    work->origins = blame_assign(revisions);
    for (guint i = 0; i < work->origins->len; i++) {
        Origin *origin = work->origins->pdata[i];
        UpdateGroup *group = add_group(update, kinds[origin->doubt], origin->summary);
        g_hash_table_insert(work->origin_of, group, origin);
        for (guint j = 0; j < revised->len; j++)
            describe_edits(group, origin, revised->pdata[j]);
    }
}

static UpdateGroup *group_for(Update *update, const Trouble *trouble)
{
    for (guint i = 0; i < update->groups->len; i++) {
        UpdateGroup *group = update->groups->pdata[i];
        if (group->kind == trouble->kind && g_str_equal(group->summary, trouble->summary))
            return group;
    }
    return add_group(update, trouble->kind, trouble->summary);
}

static void group_troubles(Update *update)
{
    for (guint i = 0; i < update->work->surveys->len; i++) {
        const Survey *survey = update->work->surveys->pdata[i];
        for (guint j = 0; j < survey->troubles->len; j++) {
            const Trouble *trouble = &g_array_index(survey->troubles, Trouble, j);
            add_to_group(group_for(update, trouble), survey, trouble->detail);
        }
    }
}

static int compare_groups(const void *left, const void *right)
{
    const UpdateGroup *a = *(UpdateGroup *const *)left, *b = *(UpdateGroup *const *)right;
    return (int)a->kind - (int)b->kind ?: (int)b->tests->len - (int)a->tests->len ?: strcmp(a->summary, b->summary);
}

static void list_red(Update *update)
{
    g_ptr_array_set_size(update->red, 0);
    for (guint i = 0; i < update->work->surveys->len; i++) {
        const Survey *survey = update->work->surveys->pdata[i];
        if (!survey->passes)
            g_ptr_array_add(update->red, g_strdup(survey->name));
    }
}

typedef void SurveyTask(Survey *survey);

static void do_task(void *survey, void *task)
{
    if (!((Survey *)survey)->error)
        (*(SurveyTask **)task)(survey);
}

static bool in_parallel(const Update *update, const GPtrArray *surveys, SurveyTask *task, GError **error)
{
    int jobs = update->work->options.jobs ?: (int)g_get_num_processors();
    GThreadPool *pool = g_thread_pool_new(do_task, &task, jobs, true, NULL);
    for (guint i = 0; i < surveys->len; i++)
        g_thread_pool_push(pool, surveys->pdata[i], NULL);
    g_thread_pool_free(pool, false, true);
    for (guint i = 0; i < surveys->len; i++) {
        Survey *survey = surveys->pdata[i];
        if (survey->error) {
            g_propagate_error(error, g_steal_pointer(&survey->error));
            return false;
        }
    }
    return true;
}

/* The cases of a script share its text, so they are surveyed together. */
static void add_surveys(Update *update)
{
    UpdateWork *work = update->work;
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < work->plan->tests->len; i++) {
        const PlannedTest *test = work->plan->tests->pdata[i];
        if (!g_hash_table_add(files, test->file))
            continue;
        if (test->script && test->script->header.known_bug)
            g_ptr_array_add(update->known_bugs, g_strdup(test->script->name));
        else
            g_ptr_array_add(work->surveys, survey_new(&work->options, test));
    }
    update->tests = (int)work->surveys->len;
}

Update *update_survey(const UpdateOptions *options, GError **error)
{
    Plan *plan = plan_new(options->config, &options->selection, error);
    if (!plan)
        return NULL;
    UpdateWork work = {*options, plan, g_ptr_array_new_with_free_func(survey_free),
                       .origin_of = g_hash_table_new(NULL, NULL)};
    g_autoptr(Update) update = g_new(Update, 1);
    *update = (Update){.groups = g_ptr_array_new_with_free_func(group_free),
                       .known_bugs = g_ptr_array_new_with_free_func(g_free),
                       .edited = g_ptr_array_new_with_free_func(g_free),
                       .red = g_ptr_array_new_with_free_func(g_free),
                       .work = g_memdup2(&work, sizeof work)};
    add_surveys(update);
    if (!in_parallel(update, work.surveys, survey_run, error))
        return NULL;
    group_edits(update);
    group_troubles(update);
    g_ptr_array_sort(update->groups, compare_groups);
    list_red(update);
    return g_steal_pointer(&update);
}

void update_free(Update *update)
{
    if (!update)
        return;
    g_ptr_array_unref(update->work->surveys);
    g_clear_pointer(&update->work->origins, g_ptr_array_unref);
    g_hash_table_unref(update->work->origin_of);
    plan_free(update->work->plan);
    g_free(update->work);
    g_ptr_array_unref(update->groups);
    g_ptr_array_unref(update->known_bugs);
    g_ptr_array_unref(update->edited);
    g_ptr_array_unref(update->red);
    g_free(update);
}

static bool is_accepted(const Survey *survey)
{
    for (guint i = 0; survey->revision && i < survey->revision->proposals->len; i++)
        if (proposal_is_accepted(survey->revision->proposals->pdata[i]))
            return true;
    return false;
}

static bool may_be_written(const Survey *survey, GError **error)
{
    GHashTableIter iterator;
    void *original;
    for (g_hash_table_iter_init(&iterator, survey->originals);
         g_hash_table_iter_next(&iterator, NULL, &original);)
        if (!original_may_be_replaced(original, error))
            return false;
    return true;
}

static bool write_accepted(const Survey *survey, GError **error)
{
    const Revision *revision = survey->revision;
    for (guint i = 0; i < revision->proposals->len; i++) {
        const Proposal *proposal = revision->proposals->pdata[i];
        g_autoptr(GBytes) png =
            proposal->picture && proposal->origin->accepted ? picture_encode(proposal->picture) : NULL;
        if (png && !original_replace(survey_picture_file(survey, proposal), png, error))
            return false;
    }
    g_autofree char *text = revision_render_accepted(revision);
    return g_str_equal(text, revision->syntax->source) ||
           original_replace_text(survey_script_file(survey), text, error);
}

bool update_apply(Update *update, GError **error)
{
    UpdateWork *work = update->work;
    for (guint i = 0; i < update->groups->len; i++) {
        const UpdateGroup *group = update->groups->pdata[i];
        if (group_has_edits(group))
            ((Origin *)g_hash_table_lookup(work->origin_of, group))->accepted |= group->accepted;
    }
    g_autoptr(GPtrArray) edited = g_ptr_array_new();
    for (guint i = 0; i < work->surveys->len; i++) {
        if (!is_accepted(work->surveys->pdata[i]))
            continue;
        if (!may_be_written(work->surveys->pdata[i], error))
            return false;
        g_ptr_array_add(edited, work->surveys->pdata[i]);
    }
    g_ptr_array_set_size(update->edited, 0);
    for (guint i = 0; i < edited->len; i++) {
        if (!write_accepted(edited->pdata[i], error))
            return false;
        g_ptr_array_add(update->edited, g_strdup(((Survey *)edited->pdata[i])->name));
    }
    bool is_checked = in_parallel(update, edited, survey_recheck, error);
    list_red(update);
    return is_checked;
}
