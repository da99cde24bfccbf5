#include "tools/workflows/update_survey.h"

#include "codegen/edit/locate.h"
#include "codegen/edit/mend.h"
#include "common/error.h"
#include "common/work_folder.h"
#include "tools/workflows/test_files.h"

/* A value that depends on the toss of a coin gets past this many once in 64 times. */
enum { OTHER_SEEDS = 6 };

#define VARIES "it varies with the seed; allow a range with between(...), or one_of(...)"

static void trouble_clear(void *element)
{
    g_free(((Trouble *)element)->summary);
    g_free(((Trouble *)element)->detail);
}

/* Takes SUMMARY and DETAIL over. */
static void add_trouble(Survey *survey, GroupKind kind, char *summary, char *detail)
{
    g_array_append_vals(survey->troubles, &(Trouble){kind, summary, detail}, 1);
}

static char *script_path(const Survey *survey)
{
    return g_canonicalize_filename(survey->script->file, survey->options->config->root);
}

static char *picture_path(const char *folder, const Proposal *proposal)
{
    return g_strconcat(folder, "/", node_string(proposal->literal), ".png", NULL);
}

Original *survey_script_file(const Survey *survey)
{
    g_autofree char *path = script_path(survey);
    return g_hash_table_lookup(survey->originals, path);
}

Original *survey_picture_file(const Survey *survey, const Proposal *proposal)
{
    g_autofree char *path = picture_path(survey->script->side, proposal);
    return g_hash_table_lookup(survey->originals, path);
}

static bool remember_file(Survey *survey, const char *path)
{
    const char *root = survey->options->config->root;
    if (g_hash_table_contains(survey->originals, path))
        return true;
    Original *original =
        original_read(path, g_str_has_prefix(path, root) ? path + strlen(root) + 1 : path, &survey->error);
    return original && g_hash_table_insert(survey->originals, original->path, original);
}

Survey *survey_new(const UpdateOptions *options, const PlannedTest *test)
{
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){
        options, g_strdup(test->script ? test->script->name : test->name),
        .originals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)original_free),
        .troubles = g_array_new(false, false, sizeof(Trouble))};
    g_array_set_clear_func(survey->troubles, trouble_clear);
    survey->script = test->problem ? NULL : test->script;
    if (test->problem) {
        add_trouble(survey, GROUP_ERROR, g_strdup("The script is broken"), g_strdup(test->problem));
        return survey;
    }
    g_autofree char *path = script_path(survey);
    g_autofree char *source =
        remember_file(survey, path) ? source_read(path, test->file, &survey->error) : NULL;
    survey->revision = source ? revision_new(source, &survey->error) : NULL;
    return survey;
}

void survey_free(void *element)
{
    Survey *survey = element;
    g_clear_pointer(&survey->revision, revision_free);
    g_hash_table_unref(survey->originals);
    g_array_unref(survey->troubles);
    g_clear_error(&survey->error);
    g_free(survey->name);
    g_free(survey);
}

/* Makes *FOLDER a copy of the side files with the proposed pictures, unless there are none. */
static bool stage_pictures(Survey *survey, WorkFolder **folder)
{
    const GPtrArray *proposals = survey->revision->proposals;
    for (guint i = 0; i < proposals->len; i++) {
        const Proposal *proposal = proposals->pdata[i];
        if (!proposal->picture)
            continue;
        *folder = *folder ?: work_folder_new(&survey->error);
        g_autofree char *path = *folder ? picture_path((*folder)->path, proposal) : NULL;
        if (!path || !picture_save(proposal->picture, path, &survey->error))
            return false;
    }
    return !*folder || side_files_link(survey->script->side, (*folder)->path, &survey->error);
}

static Replay *run_script(Survey *survey, const Script *script, ReplayOptions options)
{
    options.draw = survey->draws_all;
    options.build = survey->options->game;
    options.secrets = survey->options->secrets;
    g_autoptr(Replay) replay = replay_run(survey->options->config, script, &options, &survey->error);
    if (!survey->error && session_was_interrupted())
        g_set_error(&survey->error, RETAKE_ERROR, ERROR_MACHINE, "the update was interrupted");
    return survey->error ? NULL : g_steal_pointer(&replay);
}

Replay *survey_replay(Survey *survey, int case_index, uint64_t seed, ReplayOptions options)
{
    g_autofree char *source = revision_render(survey->revision);
    g_autoptr(WorkFolder) side = NULL;
    Replay *replay = NULL;
    if (!survey->error && stage_pictures(survey, &side)) {
        Script script = *survey->script;
        script.source = source;
        script.side = side ? side->path : script.side;
        Conditions conditions = conditions_for_seed(seed);
        options.conditions = &conditions;
        options.case_index = case_index;
        options.lenient = true;
        replay = run_script(survey, &script, options);
    }
    return replay;
}

static int count_cases(const Script *script)
{
    return MAX((int)g_strv_length(script->header.cases), 1);
}

static const char *action_of(const Replay *replay, int step)
{
    return step > 0 ? g_array_index(replay->steps, StepRecord, step - 1).action : "";
}

static void add_missed_check(Survey *survey, const Replay *replay, const Mismatch *mismatch,
                             const char *obstacle)
{
    const char *action = action_of(replay, mismatch->step), *subject = mismatch->subject;
    GroupKind kind = mismatch->cause == CAUSE_GUARD ? GROUP_GUARD : obstacle ? GROUP_BY_HAND : GROUP_FAILURE;
    char *summary =
        kind == GROUP_BY_HAND
            ? g_strdup_printf("%s: %s", subject, obstacle)
            : g_strdup_printf("%s%s%s %s", action, *action ? ": " : "", subject,
                              mismatch->check ? "does not hold" : "changed, though it is guarded");
    const Trouble *last =
        survey->troubles->len ? &g_array_index(survey->troubles, Trouble, survey->troubles->len - 1) : NULL;
    /* A step that went wrong is one cause, however many things it left wrong. */
    if (kind != GROUP_BY_HAND && last && last->red_step && last->red_step == mismatch->step) {
        g_free(summary);
        summary = g_strdup(last->summary);
        kind = last->kind;
    }
    Location place = mismatch->check ? mismatch->check->location : (Location){0};
    add_trouble(survey, kind, summary,
                g_strdup_printf("%s:%d: %s   expected %s, was %s", place.file ?: survey->script->file,
                                place.line ?: mismatch->line, subject, mismatch->expected, mismatch->actual));
    g_array_index(survey->troubles, Trouble, survey->troubles->len - 1).red_step =
        kind == GROUP_BY_HAND ? 0 : mismatch->step;
}

static void add_failure(Survey *survey, const Replay *replay)
{
    /* Without the place, the step's number and the time, so that it is the same in every test. */
    g_autoptr(GRegex) particulars =
        g_regex_new("^.*?:\\d+: (step \\d+, )?| after \\S+ s of game time", 0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(particulars, replay->reason, -1, 0, "", 0, NULL);
    g_auto(GStrv) lines = g_strsplit(words ?: "It fails", "\n  ", 3);
    bool is_broken = replay->status == STATUS_ERROR;
    add_trouble(survey, is_broken ? GROUP_ERROR : GROUP_FAILURE,
                is_broken ? g_strdup("The script is broken") : g_strjoin(": ", lines[0], lines[1], NULL),
                g_strdup(replay->reason));
}

static bool is_in_script(const Survey *survey, const Mismatch *mismatch)
{
    return g_strcmp0(mismatch->check->location.file, survey->script->file) == 0;
}

static Miss miss_of(const Survey *survey, const Mismatch *mismatch, const Timeline *timeline)
{
    double settle = survey->script->header.settle_seconds;
    return (Miss){mismatch->check,
                  sighting_of(timeline, mismatch->step, mismatch->client,
                              settle >= 0 ? settle : survey->options->config->settle_seconds),
                  mismatch->seen};
}

/* Proposals wait in MADE until the round is over, since its replays ran the rendering without them. */
static void digest(Survey *survey, const Replay *replay, const Timeline *timeline, GArray *made)
{
    for (guint i = 0; i < replay->mismatches->len; i++) {
        const Mismatch *mismatch = &g_array_index(replay->mismatches, Mismatch, i);
        Miss miss = miss_of(survey, mismatch, timeline);
        bool may_mend = mismatch->cause == CAUSE_MISMATCH && !miss_is_innocent(&miss);
        const char *obstacle =
            may_mend && !is_in_script(survey, mismatch) ? "it is checked in a module" : NULL;
        Proposal proposal;
        if (may_mend && !obstacle && mend(survey->revision, &miss, &proposal, &obstacle))
            g_array_append_val(made, proposal);
        else
            add_missed_check(survey, replay, mismatch, obstacle);
    }
}

void survey_propose(Survey *survey, Proposal proposal)
{
    g_autofree char *picture = proposal.picture ? picture_path(survey->script->side, &proposal) : NULL;
    if (picture && !survey->error)
        remember_file(survey, picture);
    revision_propose(survey->revision, proposal);
}

/* A check in a loop or in several cases may miss many times, which counts as one version of its literal. */
static void make_proposals(Survey *survey, const GArray *made)
{
    g_autoptr(GHashTable) literals = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < made->len; i++) {
        Proposal *proposal = &g_array_index(made, Proposal, i);
        if (!g_hash_table_add(literals, (void *)proposal->literal)) {
            proposal_clear(proposal);
            continue;
        }
        survey_propose(survey, *proposal);
    }
}

/* Replays each case. Returns whether that changed the revision; if not, the troubles are final. */
static bool take_round(Survey *survey)
{
    g_autoptr(GArray) made = g_array_new(false, false, sizeof(Proposal));
    bool is_renamed = false;
    g_array_set_size(survey->troubles, 0);
    for (int i = 0; i < count_cases(survey->script) && !is_renamed; i++) {
        g_autoptr(Timeline) timeline = timeline_new();
        g_autoptr(Replay) replay = survey_replay(survey, i, survey->script->header.seed,
                                                 (ReplayOptions){.on_event = timeline_add, .user = timeline});
        if (!replay)
            break;
        if (replay->missed_draws) {
            survey->draws_all = true;
            return take_round(survey);
        }
        digest(survey, replay, timeline, made);
        if (replay->cause == CAUSE_TARGET && made->len == 0)
            is_renamed = survey_rename(survey, i, replay);
        if (replay->cause && replay->cause != CAUSE_MISMATCH && replay->cause != CAUSE_GUARD)
            add_failure(survey, replay);
    }
    make_proposals(survey, made);
    return !survey->error && (made->len > 0 || is_renamed);
}

/* Returns whether a check that missed in REPLAY had a proposal, which is then withdrawn. */
static bool withdraw_missed(Survey *survey, const Replay *replay)
{
    enum { MAX_ARGUMENTS = 2 };
    bool has_withdrawn = false;
    for (guint i = 0; i < replay->mismatches->len; i++) {
        const Mismatch *mismatch = &g_array_index(replay->mismatches, Mismatch, i);
        for (int argument = 1; argument <= MAX_ARGUMENTS && mismatch->check && is_in_script(survey, mismatch);
             argument++) {
            const Node *literal = locate_expected(survey->revision, mismatch->check, argument);
            if (!revision_find(survey->revision, literal))
                continue;
            revision_withdraw(survey->revision, literal, VARIES);
            has_withdrawn = true;
        }
    }
    return has_withdrawn;
}

/* A test that names its seed is meant to depend on it. */
static bool depends_on_luck(Survey *survey)
{
    const Header *header = &survey->script->header;
    if (header->has_seed || survey->revision->proposals->len == 0)
        return false;
    for (int i = 0; i < MAX(OTHER_SEEDS, count_cases(survey->script)); i++) {
        g_autoptr(Replay) replay = survey_replay(survey, i % count_cases(survey->script),
                                                 header->seed + 1 + (uint64_t)i, (ReplayOptions){0});
        if (replay && withdraw_missed(survey, replay))
            return true;
    }
    return false;
}

void survey_run(Survey *survey)
{
    if (!survey->revision)
        return;
    do {
        while (take_round(survey))
            continue;
        revision_drop_idle(survey->revision);
    } while (depends_on_luck(survey));
    survey->passes = survey->troubles->len == 0 && survey->revision->proposals->len == 0;
}

void survey_recheck(Survey *survey)
{
    g_autoptr(Script) script =
        script_load(survey->options->config, survey_script_file(survey)->path, &survey->error);
    survey->passes = script != NULL;
    for (int i = 0; survey->passes && i < count_cases(script); i++) {
        g_autoptr(Replay) replay = run_script(survey, script, (ReplayOptions){.case_index = i});
        survey->passes = replay && replay->status == STATUS_PASSED;
    }
}
