#include "tools/studio/job.h"

#include "common/session/session.h"

enum { WAIT_SECONDS = 20 };

struct Jobs {
    GMutex lock;
    GCond changed;
    int id, revision;
    bool is_running, is_closed;
    json_t *view, *items;
    GThread *thread;
    Job job;
    JobWork *work;
};

Jobs *jobs_new(void)
{
    Jobs *jobs = g_new(Jobs, 1);
    *jobs = (Jobs){.view = json_object(), .items = json_array()};
    return jobs;
}

static void announce(Jobs *jobs)
{
    jobs->revision++;
    g_cond_broadcast(&jobs->changed);
}

void job_set(Job *job, const char *key, json_t *value)
{
    Jobs *jobs = job->studio->jobs;
    HOLD_LOCK(&jobs->lock);
    json_object_set_new(jobs->view, key, value);
    announce(jobs);
}

void job_add_item(Job *job, json_t *item)
{
    Jobs *jobs = job->studio->jobs;
    HOLD_LOCK(&jobs->lock);
    json_array_append_new(jobs->items, item);
    announce(jobs);
}

static void *run_job(void *data)
{
    Jobs *jobs = data;
    Job *job = &jobs->job;
    g_autoptr(GError) error = NULL;
    if (job->config)
        project_refresh_secrets(job->studio, job->config);
    if (!jobs->work(job, &error))
        job_set(job, "error", json_text(error->message));
    g_clear_pointer(&job->config, config_free);
    g_clear_pointer(&job->request, json_decref);
    HOLD_LOCK(&jobs->lock);
    jobs->is_running = false;
    announce(jobs);
    return NULL;
}

static bool check_idle(const Jobs *jobs, GError **error)
{
    return (!jobs->is_running && !jobs->is_closed) ||
           HTTP_FAIL(error, STATUS_CONFLICT, "the game is in use; wait for that to end, or stop it");
}

bool job_start(Studio *studio, HttpRequest *request, const char *kind, JobNeeds needs, JobWork *work,
               GError **error)
{
    const json_t *body = http_json(request, error);
    g_autoptr(Config) config = body && needs == NEEDS_PROJECT ? project_config(studio, error) : NULL;
    if (!body || (needs == NEEDS_PROJECT && !config))
        return false;
    Jobs *jobs = studio->jobs;
    HOLD_LOCK(&jobs->lock);
    if (!check_idle(jobs, error))
        return false;
    g_clear_pointer(&jobs->thread, g_thread_join);
    session_clear_interrupt();
    json_decref(jobs->view);
    jobs->view = json_pack("{si ss ss}", "id", ++jobs->id, "kind", kind, "test", member_text(body, "name"));
    json_array_clear(jobs->items);
    jobs->job = (Job){studio, g_steal_pointer(&config), json_deep_copy(body)};
    jobs->work = work;
    jobs->is_running = true;
    jobs->thread = g_thread_new(kind, run_job, jobs);
    announce(jobs);
    return http_reply_json(request, STATUS_OK, json_pack("{si}", "id", jobs->id));
}

bool jobs_while_idle(Studio *studio, void (*act)(Studio *, const json_t *), const json_t *request,
                     GError **error)
{
    HOLD_LOCK(&studio->jobs->lock);
    if (!check_idle(studio->jobs, error))
        return false;
    act(studio, request);
    return true;
}

static int query_int(const HttpRequest *request, const char *name, int otherwise)
{
    const char *text = http_argument(request, name);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : otherwise;
}

/* Waits for a revision other than `after`. Of job `id` it leaves out the first `have` items. */
bool job_get(HttpRequest *request, void *studio, GError **error)
{
    Jobs *jobs = ((Studio *)studio)->jobs;
    int64_t deadline_us = g_get_monotonic_time() + (int64_t)WAIT_SECONDS * G_USEC_PER_SEC;
    HOLD_LOCK(&jobs->lock);
    while (jobs->revision == query_int(request, "after", -1) && !jobs->is_closed &&
           g_cond_wait_until(&jobs->changed, &jobs->lock, deadline_us))
        continue;
    json_t *view = json_copy(jobs->view), *items = json_array();
    size_t first = query_int(request, "id", 0) == jobs->id ? (size_t)query_int(request, "have", 0) : 0;
    for (size_t i = first; i < json_array_size(jobs->items); i++)
        json_array_append(items, json_array_get(jobs->items, i));
    json_object_update_new(view, json_pack("{si sb so}", "revision", jobs->revision, "running",
                                           jobs->is_running, "items", items));
    return http_reply_json(request, STATUS_OK, view);
}

bool job_cancel(HttpRequest *request, void *studio, GError **error)
{
    Jobs *jobs = ((Studio *)studio)->jobs;
    HOLD_LOCK(&jobs->lock);
    if (jobs->is_running) {
        json_object_set_new(jobs->view, "cancelled", json_true());
        session_interrupt_all();
        announce(jobs);
    }
    return true;
}

void jobs_close(Jobs *jobs)
{
    g_mutex_lock(&jobs->lock);
    jobs->is_closed = true;
    session_interrupt_all();
    announce(jobs);
    g_mutex_unlock(&jobs->lock);
    g_clear_pointer(&jobs->thread, g_thread_join);
}

void jobs_free(Jobs *jobs)
{
    json_decref(jobs->view);
    json_decref(jobs->items);
    g_free(jobs);
}
