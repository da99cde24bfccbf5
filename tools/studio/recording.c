/* Recording from the page. The job's thread owns the game, and carries out the page's orders between ticks.
 */
#include "player/replay.h"
#include "recorder/recorder.h"
#include "tools/studio/job.h"
#include "tools/studio/live.h"
#include "tools/studio/proving.h"
#include "tools/workflows/test_files.h"

/* A frozen game runs for this long to answer a GM command. */
#define GM_ANSWER_NS (2 * NS_PER_SECOND)

/* A pause key that was pressed in the frozen game arrives when it thaws, and must not freeze it again. */
enum { THAW_TICKS = 5, FROZEN_POLL_US = 100000 };

typedef struct Order {
    const char *name;
    const json_t *body;
    GAsyncQueue *done;
    int client; /* whose picture */
    Picture *picture;
    GError *error;
} Order;

typedef struct Recording {
    Job *job;
    const Destination *destination;
    Live *live;
    GAsyncQueue *orders;
    bool is_closed; /* to orders; under the queue's lock */

    /* The job's thread only. */
    Recorder *recorder;
    bool is_paused, is_stopped;
    int thawed_tick;
    int64_t run_until_ns; /* though paused */
} Recording;

static void set_paused(Recording *recording, bool paused)
{
    recording->is_paused = paused;
    recording->thawed_tick = session_tick(recorder_session(recording->recorder));
    job_set(recording->job, "phase", json_string(paused ? "paused" : "recording"));
}

static void on_pause_key(void *user)
{
    Recording *recording = user;
    if (recording->recorder &&
        session_tick(recorder_session(recording->recorder)) > recording->thawed_tick + THAW_TICKS)
        set_paused(recording, true);
}

static void on_event(const Event *event, void *recording)
{
    live_add(((Recording *)recording)->live, event);
}

static void on_warning(const char *message, void *recording)
{
    job_add_item(((Recording *)recording)->job, json_text(message));
}

static bool add_mark(Recording *recording, const Order *order)
{
    static const struct {
        const char *name;
        MarkKind kind;
    } marks[] = {{"note", MARK_NOTE}, {"check", MARK_CHECK}, {"undo", MARK_UNDO}, {"retract", MARK_RETRACT}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (g_str_equal(order->name, marks[i].name)) {
            recorder_mark(recording->recorder, marks[i].kind, MAX(member_int(order->body, "tick"), 0),
                          member_text(order->body, "text"));
            return true;
        }
    }
    return false;
}

static void carry_out(Recording *recording, Order *order)
{
    Session *session = recorder_session(recording->recorder);
    if (g_str_equal(order->name, "picture")) {
        order->picture = session_picture(session, order->client, NULL);
    } else if (g_str_equal(order->name, "pause") || g_str_equal(order->name, "resume")) {
        set_paused(recording, g_str_equal(order->name, "pause"));
    } else if (g_str_equal(order->name, "stop")) {
        recording->is_stopped = true;
    } else if (g_str_equal(order->name, "gm")) {
        if (recorder_gm(recording->recorder, member_text(order->body, "text"), &order->error))
            recording->run_until_ns = session_now_ns(session) + GM_ANSWER_NS;
    } else if (!add_mark(recording, order)) {
        g_set_error(&order->error, HTTP_ERROR, STATUS_NOT_FOUND, "a recording cannot \"%s\"", order->name);
    }
}

static bool fail_for_no_recording(GError **error)
{
    return HTTP_FAIL(error, STATUS_CONFLICT, "nothing is being recorded");
}

static void close_orders(Recording *recording)
{
    g_async_queue_lock(recording->orders);
    recording->is_closed = true;
    for (Order *order; (order = g_async_queue_try_pop_unlocked(recording->orders));) {
        fail_for_no_recording(&order->error);
        g_async_queue_push(order->done, order);
    }
    g_async_queue_unlock(recording->orders);
}

/* Returns false when the recording is over. */
static bool take_turn(Recording *recording)
{
    bool is_frozen = recording->is_paused &&
                     session_now_ns(recorder_session(recording->recorder)) >= recording->run_until_ns;
    if (is_frozen)
        recorder_flush(recording->recorder);
    Order *order = g_async_queue_timeout_pop(recording->orders, is_frozen ? FROZEN_POLL_US : 0);
    if (order) {
        carry_out(recording, order);
        g_async_queue_push(order->done, order);
    }
    return !recording->is_stopped &&
           (is_frozen ? !session_was_interrupted() : recorder_tick(recording->recorder));
}

static void publish(Studio *studio, Recording *recording)
{
    HOLD_LOCK(&studio->lock);
    studio->recording = recording;
}

static void follow(Recording *recording)
{
    publish(recording->job->studio, recording);
    set_paused(recording, false);
    while (take_turn(recording))
        continue;
    close_orders(recording);
    publish(recording->job->studio, NULL);
    const Outcome *outcome = session_outcome(recorder_session(recording->recorder));
    if (outcome->ending && (outcome->ending != ENDING_EXITED || outcome->status != 0))
        job_set(recording->job, "ending", json_text(outcome->reason));
}

/* A RecordingTask whose user data is the recording. */
static bool follow_to_end(const RecordOptions *options, GError **error)
{
    Recording *recording = options->user;
    if (!(recording->recorder = recorder_start(options, error)))
        return false;
    proving_owe(recording->job, recording->destination);
    follow(recording);
    return recorder_finish(g_steal_pointer(&recording->recorder), error);
}

/* A test that is recorded again, or added to, keeps its players. */
static int count_players(const Job *job, const Destination *destination)
{
    g_autofree char *path = test_path(job->config, destination->name, ".lua");
    g_autoptr(Script) script = script_load(job->config, path, NULL);
    int asked = member_int(job->request, "players");
    return asked > 0 ? MIN(asked, MAX_CLIENTS) : script ? script->header.players : 1;
}

static bool play(Job *job, const Destination *destination, GError **error)
{
    Recording recording = {job, destination, live_new(job->config), g_async_queue_new()};
    RecordOptions options = {
        .config = job->config,
        .journal_path = destination->journal,
        .title = destination->name,
        .seed = DEFAULT_SEED,
        .players = count_players(job, destination),
        .secrets = job->studio->secrets,
        .on_event = on_event,
        .on_warning = on_warning,
        .on_pause_key = on_pause_key,
        .user = &recording,
    };
    job_set(job, "players", json_integer(options.players));
    bool is_whole = destination->splice ? splice_record(destination->splice, options, follow_to_end, error)
                                        : follow_to_end(&options, error);
    live_free(recording.live);
    g_async_queue_unref(recording.orders);
    project_refresh_secrets(job->studio, NULL);
    return is_whole;
}

static bool record(Job *job, GError **error)
{
    g_auto(Destination) destination = {0};
    job_set(job, "from_line", json_integer(member_int(job->request, "from_line")));
    if (!destination_find(&destination, job, job->request, error) ||
        !(destination.journal = recording_path_new(job->config, destination.name, error)) ||
        !project_check_path(job->studio, destination.journal, error) || !play(job, &destination, error))
        return false;
    return session_was_interrupted() || proving_settle(job, &destination, true, error);
}

bool recording_start(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "record", NEEDS_PROJECT, record, error);
}

/* Waits until it is carried out. The studio's lock is held. */
static bool give_order(Recording *recording, Order *order, GError **error)
{
    if (!recording)
        return fail_for_no_recording(error);
    g_autoptr(GAsyncQueue) done = order->done = g_async_queue_new();
    g_async_queue_lock(recording->orders);
    bool is_open = !recording->is_closed;
    if (is_open)
        g_async_queue_push_unlocked(recording->orders, order);
    g_async_queue_unlock(recording->orders);
    if (!is_open)
        return fail_for_no_recording(error);
    g_async_queue_pop(done);
    if (order->error)
        g_propagate_error(error, order->error);
    return !order->error;
}

/* Whether a check can be made shows only at the tick that it was given. */
static bool confirm_check(Recording *recording, const json_t *body, GError **error)
{
    int tick;
    if (live_check_last_mark(recording->live, &tick, error))
        return true;
    g_autoptr(json_t) retraction = json_pack("{si ss}", "tick", tick, "text", member_text(body, "text"));
    give_order(recording, &(Order){"retract", retraction}, NULL);
    return false;
}

bool recording_order(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    Order order = {http_argument(request, "order"), http_json(request, error)};
    HOLD_LOCK(&studio->lock);
    if (!order.body || !give_order(studio->recording, &order, error))
        return false;
    g_free(order.picture);
    return !g_str_equal(order.name, "check") || confirm_check(studio->recording, order.body, error);
}

bool recording_get_picture(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    Order order = {"picture"};
    g_mutex_lock(&studio->lock);
    order.client = studio->recording ? live_client(studio->recording->live) : 0;
    bool was_done = give_order(studio->recording, &order, error);
    g_mutex_unlock(&studio->lock);
    g_autoptr(Picture) picture = order.picture;
    if (!picture)
        return was_done && HTTP_FAIL(error, STATUS_NOT_FOUND, "the game has drawn nothing yet");
    g_autoptr(GBytes) png = picture_encode(picture);
    return http_reply_bytes(request, ".png", png);
}

bool recording_get(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    HOLD_LOCK(&studio->lock);
    return studio->recording ? http_reply_json(request, STATUS_OK, live_steps(studio->recording->live))
                             : fail_for_no_recording(error);
}

bool recording_get_state(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    HOLD_LOCK(&studio->lock);
    return studio->recording
               ? http_reply_json(request, STATUS_OK,
                                 live_state(studio->recording->live, http_argument(request, "filter") ?: ""))
               : fail_for_no_recording(error);
}
