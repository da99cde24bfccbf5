/* A target that is gone may have another name. Each likely one is tried, and the step's checks decide. */
#include "codegen/edit/locate.h"
#include "common/script/syntax_steps.h"
#include "common/script/target.h"
#include "common/script/view.h"
#include "common/suggest.h"
#include "tools/workflows/update_survey.h"

enum { MAX_TRIED = 12, MAX_TARGETS_OF_ACTION = 2 };

static int compare_likeness(const void *left, const void *right, void *name)
{
    const char *a = *(char *const *)left, *b = *(char *const *)right;
    size_t from_a = edit_distance(name, a), from_b = edit_distance(name, b);
    return (from_a > from_b) - (from_a < from_b) ?: strcmp(a, b);
}

/* What could be pointed at instead, the most similar first. */
static GPtrArray *list_candidates(const GArray *things, const char *name)
{
    GPtrArray *names = g_ptr_array_new();
    bool is_id = strchr(name, '.') && !strchr(name, ' ');
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        char *candidate = is_id ? thing->id ?: thing->label : thing->label ?: thing->id;
        if (candidate && thing->enabled &&
            !g_ptr_array_find_with_equal_func(names, candidate, g_str_equal, NULL))
            g_ptr_array_add(names, candidate);
    }
    g_ptr_array_sort_with_data(names, compare_likeness, (void *)name);
    return names;
}

static bool is_similar(const char *a, const char *b)
{
    return edit_distance(a, b) <= MAX(strlen(a), strlen(b)) / 2 || strstr(b, a);
}

static bool has_checks(const Revision *revision, const Node *literal)
{
    g_autoptr(GArray) steps = syntax_steps(revision->syntax);
    for (guint i = 0; i < steps->len; i++) {
        const WrittenStep *step = &g_array_index(steps, WrittenStep, i);
        if (step->action && step->action->span.begin < literal->span.begin &&
            literal->span.end <= step->action->span.end)
            return step->expect != NULL;
    }
    return false;
}

typedef struct Search {
    Survey *survey;
    int case_index, step;
    const Node *literal;
} Search;

static void propose_name(const Search *search, const char *name)
{
    revision_withdraw(search->survey->revision, search->literal, NULL);
    revision_propose(search->survey->revision, (Proposal){search->literal,
                                                          {VALUE_STRING, .string = g_strdup(name)},
                                                          .step = search->step,
                                                          .action = "",
                                                          .doubt = DOUBT_GUESS});
}

typedef enum Fit { FIT_NONE, FIT_USABLE, FIT_PROVEN } Fit;

static Fit try_proposal(const Search *search)
{
    Survey *survey = search->survey;
    g_autoptr(Replay) replay =
        survey_replay(survey, search->case_index, survey->script->header.seed, (ReplayOptions){0});
    if (!replay || replay->steps->len < (guint)search->step)
        return FIT_NONE;
    bool passed = g_array_index(replay->steps, StepRecord, search->step - 1).passed;
    if (passed && (has_checks(survey->revision, search->literal) || replay->status == STATUS_PASSED))
        return FIT_PROVEN;
    return replay->step > search->step || replay->cause == CAUSE_MISMATCH ? FIT_USABLE : FIT_NONE;
}

static bool search_names(const Search *search, const GArray *things)
{
    const char *old = node_string(search->literal), *fallback = NULL;
    g_autoptr(GPtrArray) names = list_candidates(things, old);
    for (guint i = 0; i < MIN(names->len, MAX_TRIED); i++) {
        propose_name(search, names->pdata[i]);
        Fit fit = try_proposal(search);
        if (fit == FIT_PROVEN)
            return true;
        if (fit == FIT_USABLE && !fallback && is_similar(old, names->pdata[i]))
            fallback = names->pdata[i];
    }
    if (fallback)
        propose_name(search, fallback);
    else
        revision_withdraw(search->survey->revision, search->literal, "nothing has taken its place");
    return fallback != NULL;
}

/* -1 unless CALL's last argument is a table that gives KEY a whole number. */
static int option_of(const Node *call, const char *key)
{
    const Node *table = node_child(call, -1), *field;
    for (int i = 0; table->kind == NODE_TABLE && (field = node_child(table, i)); i++)
        if (g_strcmp0(field_key(field), key) == 0 && node_child(field, -1)->value.kind == VALUE_INT)
            return (int)node_child(field, -1)->value.integer;
    return -1;
}

typedef struct Snapshot {
    int client;
    WireRect region;
    Picture *picture;
} Snapshot;

static void snap_at_end(Session *session, MarkKind kind, int step, void *user)
{
    Snapshot *snapshot = user;
    if (kind == MARK_END && step > 0)
        snapshot->picture = session_picture(session, snapshot->client, &snapshot->region);
}

/* Tries what the frame now shows in the place where the picture was. */
static bool search_art(const Search *search, const StepRecord *step)
{
    Survey *survey = search->survey;
    g_autofree char *path =
        g_strconcat(survey->script->side, "/", node_string(search->literal), ".png", NULL);
    g_autoptr(Picture) old = picture_load(path, NULL);
    int x = option_of(search->literal->parent, "x"), y = option_of(search->literal->parent, "y");
    if (!old || x < 0 || y < 0)
        return false;
    Snapshot snapshot = {step->client, {x, y, old->width, old->height}};
    g_autoptr(Replay) replay = survey_replay(survey, search->case_index, survey->script->header.seed,
                                             (ReplayOptions){.on_mark = snap_at_end, .user = &snapshot});
    if (!snapshot.picture)
        return false;
    survey_propose(survey, (Proposal){search->literal, value_copy(&search->literal->value), snapshot.picture,
                                      .step = search->step, .action = g_intern_string(step->action),
                                      .doubt = DOUBT_GUESS});
    if (try_proposal(search) == FIT_PROVEN)
        return true;
    revision_withdraw(survey->revision, search->literal, "nothing has taken its place");
    return false;
}

bool survey_rename(Survey *survey, int case_index, const Replay *replay)
{
    if (!replay->state || replay->step == 0)
        return false;
    const StepRecord *step = &g_array_index(replay->steps, StepRecord, replay->step - 1);
    View view = {replay->state, step->client};
    const char *prefix = process_prefix(view.client);
    for (int i = 0; i < MAX_TARGETS_OF_ACTION; i++) {
        const Node *literal = locate_target(survey->revision, replay->line, i);
        if (!literal || revision_find(survey->revision, literal) ||
            g_hash_table_contains(survey->revision->refusals, literal))
            return false;
        Search search = {survey, case_index, replay->step, literal};
        if (node_call(literal->parent) == CALL_PICTURE)
            return search_art(&search, step);
        g_autofree char *name = view_expand(&view, node_string(literal));
        g_autoptr(GArray) named = things_named(view.state, prefix, name ?: "");
        g_autoptr(GArray) things = things_visible(view.state, prefix);
        if (named->len == 0)
            return search_names(&search, things);
    }
    return false;
}
