/* The timeline of a test. The studio holds the latest, and the page asks for one step at a time. */
#include "tools/studio/job.h"
#include "tools/workflows/test_files.h"
#include "tools/workflows/walkthrough.h"
#include "tools/workflows/words.h"

enum { MAX_CHANGES = 400, MAX_LOG_LINES = 500 };

typedef struct Tracing {
    char *name;
    Walkthrough *walkthrough;
} Tracing;

void tracing_free(Tracing *tracing)
{
    walkthrough_free(tracing->walkthrough);
    g_free(tracing->name);
    g_free(tracing);
}

/* The index of the case whose result is called RESULT, else 0. */
static int find_case(const Script *script, const char *result)
{
    for (int i = 0; script->header.cases[i]; i++) {
        g_autofree char *name = g_strdup_printf("%s[%s]", script->name, script->header.cases[i]);
        if (g_str_equal(name, result))
            return i;
    }
    return 0;
}

static bool trace(Job *job, GError **error)
{
    Studio *studio = job->studio;
    g_autofree char *name = project_test_name(studio, member_text(job->request, "name"), error);
    g_autofree char *path = name ? test_path(job->config, name, ".lua") : NULL;
    g_autoptr(Script) script = path ? script_load(job->config, path, error) : NULL;
    if (!script)
        return false;
    const json_t *seed = json_object_get(job->request, "seed");
    Conditions conditions = conditions_for_seed((uint64_t)json_integer_value(seed));
    ReplayOptions options = {json_is_integer(seed) ? &conditions : NULL,
                             find_case(script, member_text(job->request, "result")),
                             .secrets = studio->secrets};
    Walkthrough *made =
        walkthrough_make(job->config, script, options, member_int(job->request, "around"), error);
    if (!made)
        return false;
    HOLD_LOCK(&studio->lock);
    g_clear_pointer(&studio->tracing, tracing_free);
    studio->tracing = g_memdup2(&(Tracing){g_steal_pointer(&name), made}, sizeof(Tracing));
    return true;
}

bool tracing_start(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "trace", NEEDS_PROJECT, trace, error);
}

static double seconds_of(int64_t time_ns)
{
    return (double)time_ns / NS_PER_SECOND;
}

static json_t *list_steps(const Walkthrough *made)
{
    json_t *steps = json_array();
    for (guint i = 0; i < made->scenes->len; i++) {
        const StepRecord *step = &g_array_index(made->replay->steps, StepRecord, i);
        json_array_append_new(steps, json_pack("{si so sf sf sb si}", "line", step->line, "words",
                                               json_take_text(words_for_call(step->action)), "begin",
                                               seconds_of(step->begin_ns), "end", seconds_of(step->end_ns),
                                               "passed", step->passed, "client",
                                               g_array_index(made->scenes, Scene, i).client));
    }
    return steps;
}

bool tracing_get(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    HOLD_LOCK(&studio->lock);
    if (!studio->tracing)
        return true;
    const Walkthrough *made = studio->tracing->walkthrough;
    const Replay *replay = made->replay;
    return http_reply_json(request, STATUS_OK,
                           json_pack("{ss so si si s[ii] so}", "name", studio->tracing->name, "reason",
                                     json_text(replay->reason), "failed_step", replay->step, "players",
                                     made->players, "pictured", made->first_pictured,
                                     made->first_pictured + WALKTHROUGH_PICTURED_STEPS - 1, "steps",
                                     list_steps(made)));
}

static guint path_number(const HttpRequest *request, const char *name)
{
    return (guint)g_ascii_strtoull(http_argument(request, name), NULL, 10);
}

static const Scene *find_scene(const Studio *studio, const HttpRequest *request, GError **error)
{
    guint index = path_number(request, "step") - 1;
    if (studio->tracing && index < studio->tracing->walkthrough->scenes->len)
        return &g_array_index(studio->tracing->walkthrough->scenes, Scene, index);
    g_set_error(error, HTTP_ERROR, STATUS_NOT_FOUND, "the timeline has no such step");
    return NULL;
}

static json_t *list_log(const Walkthrough *made, const Scene *scene, bool is_first, bool is_last)
{
    json_t *lines = json_array();
    for (guint i = made->log->len; i-- > 0 && json_array_size(lines) < MAX_LOG_LINES;) {
        const LogLine *line = &g_array_index(made->log, LogLine, i);
        if ((is_first || line->tick >= scene->begin_tick) && (is_last || line->tick < scene->end_tick))
            json_array_insert_new(
                lines, 0,
                json_pack("{sf sb so}", "time", seconds_of(timeline_time_ns(made->timeline, line->tick)),
                          "server", line->process == PROCESS_SERVER, "text", json_text(line->text)));
    }
    return lines;
}

static json_t *list_differences(const Replay *replay, guint step)
{
    json_t *list = json_array();
    for (guint i = 0; i < replay->mismatches->len; i++) {
        const Mismatch *mismatch = &g_array_index(replay->mismatches, Mismatch, i);
        if ((guint)mismatch->step == step)
            json_array_append_new(list, json_pack("{si so so so so}", "line", mismatch->line, "subject",
                                                  json_text(mismatch->subject), "expected",
                                                  json_text(mismatch->expected), "actual",
                                                  json_text(mismatch->actual), "before",
                                                  json_text(mismatch->before)));
    }
    return list;
}

bool tracing_get_step(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    HOLD_LOCK(&studio->lock);
    const Scene *scene = find_scene(studio, request, error);
    if (!scene)
        return false;
    const Walkthrough *made = studio->tracing->walkthrough;
    guint step = path_number(request, "step");
    Place point = {(int)scene->x, (int)scene->y, scene->has_point, scene->has_point};
    return http_reply_json(
        request, STATUS_OK,
        json_pack("{so so so so so}", "changes",
                  changes_describe(made->timeline, scene->acting_tick, scene->end_tick, MAX_CHANGES), "log",
                  list_log(made, scene, step == 1, step == made->scenes->len), "differences",
                  list_differences(made->replay, step), "target",
                  place_as_shares(made->timeline, scene->client, scene->acting_tick, scene->target), "point",
                  place_as_shares(made->timeline, scene->client, scene->acting_tick, point)));
}

bool tracing_get_picture(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    HOLD_LOCK(&studio->lock);
    const Scene *scene = find_scene(studio, request, error);
    if (!scene)
        return false;
    guint client = path_number(request, "client");
    GBytes *const *pictures =
        g_str_equal(http_argument(request, "when"), "before") ? scene->before : scene->after;
    if (client >= MAX_CLIENTS || !pictures[client])
        return HTTP_FAIL(error, STATUS_NOT_FOUND, "there is no picture of that moment");
    return http_reply_bytes(request, ".png", pictures[client]);
}
