/* The second replay of a failure, which draws. */
#include "player/report/attachment.h"
#include "player/report/evidence.h"
#include "player/report/video.h"

#include <glib/gstdio.h>

enum { PICTURED_STEPS = 20, STEP_PICTURE_WIDTH = 480 };
static const int64_t frame_ns = 1000000000 / VIDEO_FRAMES_PER_SECOND;
static const int64_t video_ns = 30000000000, warm_up_ns = 1000000000;

typedef struct Film {
    Video *video;
    int64_t next_frame_ns, failure_ns;
    Picture *last_frame;
    bool ended;
    int failed_step;
    Picture *steps[PICTURED_STEPS]; /* by how many steps each comes before the failed one */
} Film;

static bool take_frame(Film *film, Session *session)
{
    Picture *frame = session_picture(session, 0, NULL);
    if (!frame)
        return false;
    g_free(film->last_frame);
    film->last_frame = frame;
    return true;
}

/* A long tick fills several frames, so that the video keeps to game time. */
static void on_pause(Session *session, void *user)
{
    Film *film = user;
    int64_t now_ns = session_now_ns(session);
    if (now_ns >= film->next_frame_ns - warm_up_ns)
        session_send(session, 0, WIRE_DRAW, &(uint32_t){true}, sizeof(uint32_t));
    if (film->ended || now_ns < film->next_frame_ns || !take_frame(film, session))
        return;
    film->next_frame_ns = MAX(film->next_frame_ns, now_ns - video_ns);
    for (; film->next_frame_ns <= now_ns; film->next_frame_ns += frame_ns)
        video_add(film->video, film->last_frame);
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
            video_add(film->video, film->last_frame);
    }
    film->ended |= is_end;
}

static Film film_new(const TestResult *test, const char *video_path)
{
    int failed_step = test->step ?: (int)test->steps->len;
    int64_t failure_ns = failed_step ? (int64_t)(test_step(test, failed_step)->end_seconds * 1e9) - 1 : 0;
    return (Film){
        .video = video_new(video_path),
        .next_frame_ns = MAX(failure_ns - video_ns + 2 * frame_ns, 0),
        .failure_ns = failure_ns,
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
        return "the replay for it, with drawing on, passed. The test is flaky, or this game needs "
               "--no-shortcuts";
    bool same = replay->line == test->line && g_str_equal(cause_name(replay->cause), test->kind);
    return same ? NULL : "the replay for it, with drawing on, failed in another way";
}

void evidence_film(TestResult *test, const Config *config, const Script *script, ReplayOptions options,
                   const char *out)
{
    g_autofree char *relative = attachment_path(test, "video.webm");
    g_autofree char *path = g_build_filename(out, relative, NULL);
    Film film = film_new(test, path);
    options.watch = false;
    options.draw = film.next_frame_ns <= warm_up_ns; /* a long test hurries to where the video starts */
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
    for (int distance = 0; distance < PICTURED_STEPS; distance++)
        g_free(film.steps[distance]);
}
