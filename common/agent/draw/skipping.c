#include "common/agent/draw/skipping.h"

#include "common/agent/areas.h"

#include <stdatomic.h>

enum {
    STEADY_FRAMES = 3,
    SMALLEST_SCENE = 160 * 120,
    FRAMES_TO_RECOVER = 3,
    PAUSE_TICKS = 12,
    FRAMES_AFTER_A_PAUSE = 64,
    MAX_FRAMES_AFTER_A_PAUSE = 1 << 20,
};

#define READS_BACK "the game reads its pixels back"

bool skipping_draws;
SDL_Rect skipping_region = {0, 0, RECT_MOST, RECT_MOST};

static SDL_Rect wanted;
static bool is_stopped, has_skipped;
static uint64_t frame = 1;
/* What was left out of the last frames, and of this one: all outside the region that each has here. */
static struct {
    bool is_cut;
    SDL_Rect region;
} losses[FRAMES_TO_RECOVER];
static const void *feed;

/* A game that stops presenting to wait for input stays on its last frame, which must then be a drawn one. So
 * skipping starts only after a series of rounds of a game loop, and each such pause doubles its length. */
static atomic_bool has_pumped;
static unsigned idle_ticks;
static uint64_t unbroken_frames;
static uint64_t needed_frames = STEADY_FRAMES;

bool skipping_blits(void)
{
    return skipping_draws && agent_settings.shortcuts & SHORTCUT_SKIP_BLITS;
}

static void decide(void)
{
    bool may_skip =
        agent_settings.shortcuts & SHORTCUT_SKIP_DRAWS && !is_stopped && unbroken_frames >= needed_frames;
    skipping_region = may_skip ? wanted : RECT_OF_ALL;
    skipping_draws = rect_is_empty(skipping_region);
}

void skipping_set_wanted(SDL_Rect region)
{
    wanted = region;
    decide();
}

void skipping_stop(const char *reason)
{
    if (is_stopped)
        return;
    agent_fact("draws.needed", "%s", reason);
    if (has_skipped)
        agent_fact(FACT_DRAWS_MISSED, "yes");
    is_stopped = true;
    decide();
}

void skipping_note_loss(void)
{
    __typeof__(*losses) *loss = &losses[frame % FRAMES_TO_RECOVER];
    loss->region = loss->is_cut ? rect_intersection(loss->region, skipping_region) : skipping_region;
    loss->is_cut = has_skipped = true;
}

SDL_Rect skipping_true_region(void)
{
    SDL_Rect region = RECT_OF_ALL;
    for (size_t i = 0; i < FRAMES_TO_RECOVER; i++)
        if (losses[i].is_cut)
            region = rect_intersection(region, losses[i].region);
    return region;
}

void skipping_note_read(void)
{
    if (!rect_equals(skipping_true_region(), RECT_OF_ALL))
        skipping_stop(READS_BACK);
}

void skipping_note_feed(const void *pixels)
{
    feed = pixels;
}

bool skipping_feeds(const void *pixels)
{
    static Repaints repaints;
    if (!skipping_blits() || pixels != feed)
        return false;
    repaints_note_repaint(&repaints);
    return repaints_skip(&repaints, true);
}

void draw_on_pump(void)
{
    atomic_store_explicit(&has_pumped, true, memory_order_relaxed);
}

void skipping_end_frame(void)
{
    frame++;
    losses[frame % FRAMES_TO_RECOVER].is_cut = false;
    unbroken_frames += atomic_exchange(&has_pumped, false);
    idle_ticks = 0;
    decide();
}

void skipping_end_tick(void)
{
    if (!has_pumped || ++idle_ticks != PAUSE_TICKS)
        return;
    if (unbroken_frames)
        needed_frames = SDL_clamp(2 * needed_frames, FRAMES_AFTER_A_PAUSE, MAX_FRAMES_AFTER_A_PAUSE);
    unbroken_frames = 0;
    decide();
}

void repaints_note_repaint(Repaints *repaints)
{
    if (repaints->last_frame != frame)
        repaints->streak = repaints->last_frame + 1 == frame ? repaints->streak + 1 : 1;
    repaints->last_frame = frame;
    repaints->was_skipped = false;
}

void repaints_note_use(Repaints *repaints)
{
    if (repaints->was_skipped && repaints->last_frame + 1 < frame)
        repaints->is_kept = true;
}

void repaints_note_read(Repaints *repaints, bool is_screen)
{
    if (frame == 1) /* it is trying out the driver */
        return;
    repaints->is_kept = true;
    if (is_screen || repaints->was_skipped)
        skipping_stop(READS_BACK);
}

bool repaints_skip(Repaints *repaints, bool is_large)
{
    if (repaints && !(is_large && repaints_are_steady(repaints)))
        return false;
    if (repaints)
        repaints->was_skipped = true;
    skipping_note_loss();
    return true;
}

bool repaints_are_steady(const Repaints *repaints)
{
    return repaints->last_frame == frame && repaints->streak >= STEADY_FRAMES && !repaints->is_kept;
}

bool skipping_suits_target(int width, int height)
{
    return (int64_t)width * height >= SMALLEST_SCENE;
}
