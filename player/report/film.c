/* The second replay of a failure, for its pictures. */
#include "player/blackout.h"
#include "player/report/attachment.h"
#include "player/report/evidence.h"
#include "player/report/video.h"

#include <glib/gstdio.h>

enum { PICTURED_STEPS = 20, STEP_PICTURE_WIDTH = 480 };
static const int64_t frame_ns = 1000000000 / VIDEO_FRAMES_PER_SECOND;
static const int64_t video_ns = 30000000000, warm_up_ns = 1000000000;

/* Most of a failed step is the wait for its timeout. After its beginning, fewer frames will do. */
static const int64_t eventful_ns = 2000000000, waiting_frame_ns = 500000000;

typedef struct Film {
    const TestResult *test;
    Video *video;
    int64_t begin_ns, waiting_ns, failure_ns;
    int64_t next_frame_ns;
    int64_t last_number; /* of the video's frames */
    Picture *last_frame, *last_in_video;
    bool draws_on_demand; /* a frame can be had though its draws were skipped */
    bool is_typing_secret;
    bool ended;
    int failed_step;
    Picture *steps[PICTURED_STEPS]; /* by how many steps each comes before the failed one */
} Film;

static bool take_frame(Film *film, Session *session)
{
    Picture *frame = session_picture(session, 0, NULL);
    film->draws_on_demand &= frame != NULL;
    if (!frame)
        return false;
    blackout_secrets(session, 0, frame);
    g_free(film->last_frame);
    film->last_frame = frame;
    return true;
}

static size_t size_of(const Picture *picture)
{
    return sizeof *picture + sizeof *picture->pixels * picture->width * picture->height;
}

/* A frame stays until the next, so one that repeats the last is left out. */
static void add_to_video(Film *film, int64_t now_ns, bool is_last)
{
    const Picture *frame = film->last_frame, *before = film->last_in_video;
    if (!is_last && before && size_of(before) == size_of(frame) && memcmp(before, frame, size_of(frame)) == 0)
        return;
    film->last_number = before ? MAX((now_ns - film->begin_ns) / frame_ns, film->last_number + 1) : 0;
    video_add(film->video, frame, film->last_number);
    g_free(film->last_in_video);
    film->last_in_video = g_memdup2(frame, size_of(frame));
}

static void on_pause(Session *session, void *user)
{
    Film *film = user;
    int64_t now_ns = session_now_ns(session);
    if (!film->draws_on_demand && now_ns >= film->begin_ns - warm_up_ns)
        session_send(session, 0, WIRE_DRAW, &(uint32_t){true}, sizeof(uint32_t));
    if (film->ended || film->is_typing_secret || now_ns < film->next_frame_ns || !take_frame(film, session))
        return;
    add_to_video(film, now_ns, false);
    int64_t interval_ns = now_ns < film->waiting_ns ? frame_ns : waiting_frame_ns;
    film->next_frame_ns = now_ns - now_ns % frame_ns + interval_ns;
}

/* Its first letters are too few to be known for a secret. */
static bool types_secret(const StepResult *step)
{
    return step && (g_str_has_prefix(step->action, "secret") || strstr(step->action, "{secret:"));
}

static void keep_step_picture(Film *film, int distance)
{
    const Picture *frame = film->last_frame;
    int width = MIN(frame->width, STEP_PICTURE_WIDTH);
    Picture **slot = &film->steps[distance];
    g_free(*slot);
    *slot = picture_scaled(frame, width, MAX(frame->height * width / frame->width, 1));
}

static void on_mark(Session *session, MarkKind kind, int step, void *user)
{
    Film *film = user;
    bool is_retry =
        kind == MARK_STEP && step > film->failed_step && session_now_ns(session) >= film->failure_ns;
    bool is_end = kind == MARK_END || is_retry;
    int distance = is_end ? 0 : film->failed_step - step;
    bool is_pictured = kind == MARK_SETTLED && distance >= 0 && distance < PICTURED_STEPS;
    if (!film->ended && (is_end || is_pictured) && take_frame(film, session)) {
        keep_step_picture(film, distance);
        if (is_end)
            add_to_video(film, session_now_ns(session), true);
    }
    film->ended |= is_end;
    if (step == film->failed_step)
        film->waiting_ns = kind == MARK_ACTING ? NEVER_NS : session_now_ns(session) + eventful_ns;
    film->is_typing_secret = kind == MARK_ACTING && types_secret(test_step(film->test, step));
}

static Film film_new(const TestResult *test, const char *video_path)
{
    int failed_step = test->step ?: (int)test->steps->len;
    const StepResult *step = test_step(test, failed_step);
    int64_t failure_ns = step ? (int64_t)(step->end_seconds * 1e9) - 1 : 0;
    int64_t begin_ns = MAX(failure_ns - video_ns + 2 * frame_ns, 0);
    return (Film){
        .test = test,
        .video = video_new(video_path),
        .begin_ns = begin_ns,
        .waiting_ns = NEVER_NS,
        .failure_ns = failure_ns,
        .next_frame_ns = begin_ns,
        .failed_step = failed_step,
    };
}

static void keep_pictures(const Film *film, TestResult *test, const char *out)
{
    attachment_save_picture(test, &test->attachments.screenshot, out, "screenshot.png", film->last_frame);
    for (int distance = 0; distance < PICTURED_STEPS; distance++) {
        StepResult *step = test_step(test, film->failed_step - distance);
        g_autofree char *name = g_strdup_printf("step-%d.png", film->failed_step - distance);
        if (step)
            attachment_save_picture(test, &step->picture, out, name, film->steps[distance]);
    }
}

/* Why REPLAY's pictures would not show TEST's failure, or NULL. */
static const char *objection(const TestResult *test, const Replay *replay)
{
    if (!replay)
        return "the game did not start again";
    if (replay->cause == CAUSE_INTERRUPTED)
        return "the run was interrupted";
    if (replay->status == STATUS_PASSED)
        return "the replay for it passed. The test is flaky, or this game needs --no-shortcuts";
    bool same = replay->line == test->line && g_str_equal(cause_name(replay->cause), test->kind);
    return same ? NULL : "the replay for it failed in another way";
}

void evidence_film(TestResult *test, const Config *config, const Script *script, ReplayOptions options,
                   const char *out)
{
    g_autofree char *relative = attachment_path(test, "video.webm");
    g_autofree char *path = g_build_filename(out, relative, NULL);
    Film film = film_new(test, path);
    options.watch = false;
    film.draws_on_demand = !options.draw;
    options.draw &= film.begin_ns <= warm_up_ns; /* a long test hurries to where the video starts */
    options.shortcuts_off |= SHORTCUT_SKIP_BLITS;
    options.on_mark = on_mark;
    options.on_pause = on_pause;
    options.pause_every_ns = frame_ns;
    options.user = &film;
    g_autoptr(Replay) replay = replay_run(config, script, &options, NULL);

    g_autoptr(GError) problem = NULL;
    video_close(film.video, &problem);
    const char *why_not = objection(test, replay);
    if (!why_not)
        keep_pictures(&film, test, out);
    if (why_not || problem) {
        g_remove(path);
        g_ptr_array_add(test->notes, g_strdup_printf("No video: %s.", why_not ?: problem->message));
    } else {
        test->attachments.video = g_steal_pointer(&relative);
    }
    g_free(film.last_frame);
    g_free(film.last_in_video);
    for (int distance = 0; distance < PICTURED_STEPS; distance++)
        g_free(film.steps[distance]);
}
