#include "tools/workflows/observe.h"

#include "common/error.h"

/* Drawing is slow, so a replay that lingers looks at the picture only for this long before it goes on. */
#define LOOK_NS (1400 * NS_PER_MS)
#define PACED_LOOK_NS (800 * NS_PER_MS)
/* For a single frame, which takes a few to be drawn again. */
#define GLANCE_NS (350 * NS_PER_MS)
/* Nor does one under another seed wait out a whole timeout, which is three times what the step took. */
#define DRAWN_PATIENCE 0.4

typedef struct Observer {
    const Observation *observation;
    Take *take;
    int step;          /* the draft's, that is under way */
    bool finished;     /* it has settled or missed */
    int looking_at;    /* the client whose cells are watched, or -1 */
    int opening_steps; /* the replay's steps before the draft's; -1 until they are over */
} Observer;

static bool lingers(const Take *take)
{
    return take->kind == TAKE_PACED || take->kind == TAKE_SLOW;
}

/* The last step is its own next. */
static const DraftStep *next_step(const Observer *observer)
{
    const Draft *draft = observer->observation->draft;
    return &draft->steps[MIN(observer->step + 1, draft->step_count - 1)];
}

/* The client whose frames tell of this step's outcome, or of what the next starts from; or -1. */
static int client_to_watch(const Observer *observer)
{
    const DraftStep *step = &observer->observation->draft->steps[observer->step], *next = next_step(observer);
    if (step->wants_picture || observer->take->kind == TAKE_CONTROL)
        return draft_step_client(step);
    return next->wants_picture ? draft_step_client(next) : -1;
}

static void look_at(Observer *observer, Session *session, int client)
{
    if (client == observer->looking_at)
        return;
    if (observer->looking_at >= 0)
        session_send(session, observer->looking_at, WIRE_WATCH_CELLS, &(uint32_t){0}, sizeof(uint32_t));
    if (client >= 0)
        session_send(session, client, WIRE_WATCH_CELLS, &(uint32_t){1}, sizeof(uint32_t));
    observer->looking_at = client;
}

static void run_until(Session *session, int64_t until_ns)
{
    if (until_ns > session_now_ns(session))
        session_run(session, until_ns);
}

static void linger(Observer *observer, Session *session)
{
    const Draft *draft = observer->observation->draft;
    Take *take = observer->take;
    Window *window = &take->windows[observer->step];
    if (!lingers(take))
        return;
    bool idles = take->kind == TAKE_SLOW && draft_idle_ns(draft, observer->step) > 0;
    int from = draft->steps[observer->step].timed ? window->acting : window->taken;
    int64_t quiet_ns = timeline_time_ns(take->timeline, from) + draft_dwell_ns(draft, observer->step) +
                       (idles ? GRACE_NS : 0);
    int64_t end_ns = quiet_ns + (idles ? draft_idle_ns(draft, observer->step) : 0);
    run_until(session, end_ns - (idles ? LOOK_NS : PACED_LOOK_NS));
    look_at(observer, session, client_to_watch(observer));
    if (observer->looking_at < 0 && draft_step_wants_icon(next_step(observer))) {
        run_until(session, end_ns - GLANCE_NS);
        look_at(observer, session, draft_step_client(next_step(observer)));
    }
    run_until(session, end_ns);
    if (idles)
        window->quiet = timeline_tick_at(take->timeline, quiet_ns);
}

static void watch_outcome(Observer *observer, Session *session)
{
    const Observation *observation = observer->observation;
    if (observation->kind != TAKE_CONTROL) {
        look_at(observer, session, lingers(observer->take) ? -1 : client_to_watch(observer));
    } else if (observer->step == observation->omitted_step) {
        look_at(observer, session, client_to_watch(observer));
        run_until(session, session_now_ns(session) + observation->control_ns);
    }
}

static void close_window(Observer *observer, Session *session)
{
    const DraftStep *step = &observer->observation->draft->steps[observer->step];
    Window *window = &observer->take->windows[observer->step];
    window->end = session_tick(session);
    window->quiet = window->quiet ?: window->end;
    window->whole = !session_outcome(session)->ending || (step->exits && !window->missed);
    if (step->wants_picture && (observer->take->kind & (TAKE_PACED | TAKE_PLAIN)))
        window->frame = session_picture(session, draft_step_client(step), NULL);
}

static void open_window(Observer *observer, Session *session, int step)
{
    close_window(observer, session);
    observer->step = step;
    observer->finished = false;
    const DraftStep *opened = &observer->observation->draft->steps[step];
    if (lingers(observer->take) && draft_step_wants_icon(opened))
        observer->take->windows[step].frame_before =
            session_picture(session, draft_step_client(opened), NULL);
}

static void on_mark(Session *session, MarkKind kind, int number, void *user)
{
    Observer *observer = user;
    if (observer->opening_steps < 0)
        return;
    number -= observer->opening_steps;
    const GArray *steps = observer->observation->rendering->draft_steps;
    int step = number > 0 && (guint)number < steps->len ? g_array_index(steps, int, number) : -1;
    /* A play waits for its tick after its step has begun, and that time is the step's before it. */
    bool is_play = step > 0 && observer->observation->draft->steps[step].is_play;
    if (kind == MARK_STEP && step > 0)
        linger(observer, session);
    if (step > 0 && kind == (is_play ? MARK_ACTING : MARK_STEP))
        open_window(observer, session, step);

    Window *window = &observer->take->windows[observer->step];
    if (kind == MARK_ACTING && step > 0) {
        window->acting = session_tick(session);
        look_at(observer, session, -1);
    } else if ((kind == MARK_TAKEN && step > 0) || (kind == MARK_STEP && step == 0)) {
        window->taken = session_tick(session);
        watch_outcome(observer, session);
    } else if (kind == MARK_SETTLED || kind == MARK_MISSED) {
        observer->finished = true;
        window->missed |= kind == MARK_MISSED;
    } else if (kind == MARK_END && observer->finished) {
        linger(observer, session);
        close_window(observer, session);
        if (!window->whole)
            observer->take->failure = g_strdup(session_outcome(session)->reason);
    }
}

static void on_event(const Event *event, void *user)
{
    Observer *observer = user;
    take_add(event, observer->take);
    if (event->kind == EVENT_MARK && event->mark.kind == MARK_NOTE &&
        g_str_equal(event->mark.text, HANDOVER_NOTE)) {
        Window *window = &observer->take->windows[0];
        window->acting = window->taken = timeline_last_tick(observer->take->timeline);
        observer->opening_steps = event->mark.step;
    }
}

static void conclude(Take *take, const Observer *observer, const Replay *replay)
{
    take_finish(take);
    for (int i = take->usable_steps; i >= 0; i--)
        if (i < take->step_count && (take->windows[i].missed || i == take->usable_steps))
            take->failed_step = i;
    take->lost_target = replay->cause == CAUSE_TARGET && !observer->finished;
    if (replay->status != STATUS_PASSED) {
        g_free(take->failure);
        take->failure = g_strdup(replay->reason);
    }
}

static void observe_drawing(Observation *observation, bool draws_all)
{
    const Draft *draft = observation->draft;
    Take *take = take_new(observation->kind, observation->conditions.seed, draft->step_count);
    take->windows[0].taken = 1;
    Observer observer = {observation, take, .finished = true, .looking_at = -1,
                         .opening_steps = draft->opening ? -1 : 0};
    ReplayOptions options = {
        .conditions = &observation->conditions,
        .secrets = observation->secrets,
        .draw = draws_all,
        .lenient = true,
        .lenient_timeout_share =
            draft_wants_pictures(draft) && observation->kind == TAKE_VARIED ? DRAWN_PATIENCE : 1,
        .on_event = on_event,
        .on_mark = on_mark,
        .user = &observer,
    };
    g_autoptr(Replay) replay = replay_run(draft->config, observation->script, &options, &observation->error);
    /* Such as a secret that is not set: no evidence about the game. */
    if (replay && replay->status == STATUS_ERROR)
        g_set_error_literal(&observation->error, RETAKE_ERROR, ERROR_USAGE, replay->reason);
    if (observation->error) {
        take_free(take);
        return;
    }
    if (replay->missed_draws) {
        take_free(take);
        observe_drawing(observation, true);
        return;
    }
    conclude(take, &observer, replay);
    observation->take = take;
}

void observe(Observation *observation)
{
    observe_drawing(observation, false);
}
