#include "tools/workflows/finding_shrink.h"

#define ONE_SECOND "expect({ no_defect \"crash\" }, { settle = 1 })"

/* A step whose target has been cut away is given up sooner than in a test. */
enum { TARGET_SECONDS = 2 };

enum { LUCKY_REPEATS = 20 };

/* Each trial of a hang that succeeds waits for the watchdog. */
enum { MOST_TRIALS = 160, MOST_HANGS = 8, PATIENCE_SECONDS = 3, LONG_PATIENCE_SECONDS = 16, FEW_STEPS = 10 };

typedef struct Shrinker {
    const Crawl *crawl;
    Quarry quarry;
    Shrunk best;
    GHashTable *tried; /* the set of trails, formatted */
    int successes;
    int patience_seconds;
} Shrinker;

typedef struct Trial {
    const Shrinker *shrinker;
    const Trail *trail;
    guint taken;
    Script start;
    int waited;
    bool has_come;
} Trial;

static void on_defect(const Defect *defect, void *user)
{
    Trial *trial = user;
    const Defect *wanted = trial->shrinker->quarry.defect;
    trial->has_come |=
        wanted && defect->kind == wanted->kind && g_str_equal(defect->subject, wanted->subject);
}

static const char *improvise(Session *session, bool missed, void *user)
{
    Trial *trial = user;
    const Screen *screen = trial->shrinker->quarry.screen;
    trial->start.header.timeout_seconds = TARGET_SECONDS;
    if (screen && !missed) {
        g_autoptr(Scene) scene = scene_new(session_state(session));
        trial->has_come = structures_match(screen->structure, scene->structure);
    }
    if (missed || trial->has_come)
        return NULL;
    if (trial->taken < trial->trail->len)
        return trail_source(trial->trail, trial->taken++);
    if (trial->waited == trial->shrinker->patience_seconds)
        return NULL;
    trial->waited++;
    return ONE_SECOND;
}

static bool is_spent(const Shrinker *shrinker)
{
    const Defect *defect = shrinker->quarry.defect;
    return g_hash_table_size(shrinker->tried) >= MOST_TRIALS || session_was_interrupted() ||
           (defect && defect->kind == DEFECT_HANG && shrinker->successes >= MOST_HANGS);
}

/* Takes CANDIDATE, and keeps as much of it as it took for the quarry to come. */
static bool try(Shrinker *shrinker, Trail *candidate)
{
    g_autoptr(Trail) trail = candidate;
    if (is_spent(shrinker) || !g_hash_table_add(shrinker->tried, trail_format(trail)))
        return false;
    const Crawl *crawl = shrinker->crawl;
    const Defect *wanted = shrinker->quarry.defect;
    Trial trial = {shrinker, trail};
    trial.start = wanted && wanted->kind == DEFECT_HANG ? crawl_impatient_start(crawl) : *crawl->start;
    ReplayOptions options = {
        .build = crawl->build, .on_defect = on_defect, .improvise = improvise, .user = &trial};
    g_autoptr(Replay) replay = replay_run(crawl->config, &trial.start, &options, NULL);
    g_autoptr(Defect) ending = replay ? defect_of_ending(replay) : NULL;
    if (ending)
        on_defect(ending, &trial);
    if (!trial.has_come)
        return false;
    g_clear_pointer(&shrinker->best.trail, g_array_unref);
    shrinker->best = (Shrunk){trail_without(trail, trial.taken, trail->len), trial.waited};
    shrinker->successes++;
    return true;
}

static guint start_of_move(const Trail *trail, guint index)
{
    while (index > 0 && trail_stride(trail, index)->line > 0)
        index--;
    return index;
}

/* What comes by luck does not survive a cut, but comes again if the last move is made often enough. */
static Trail *with_last_move_repeated(const Trail *trail)
{
    guint last = start_of_move(trail, trail->len - 1);
    Trail *candidate = trail_without_loops(trail, last);
    for (guint i = 0; i < LUCKY_REPEATS * (trail->len - last); i++)
        trail_add(candidate, *trail_stride(trail, last + i % (trail->len - last)));
    return candidate;
}

/* Most bugs need only the way to their screen and the last few moves. */
static bool try_shortcuts(Shrinker *shrinker, const Trail *trail)
{
    for (guint kept = 1; kept < trail->len; kept = kept < 3 ? kept + 1 : kept * 2) {
        if (try(shrinker, trail_without_loops(trail, start_of_move(trail, trail->len - kept))))
            return true;
        if (kept == 3 && try(shrinker, with_last_move_repeated(trail)))
            return true;
    }
    return try(shrinker, trail_copy(trail));
}

/* Cuts out stretches of SIZE steps, widened to whole moves if need be, from the end to the start. */
static bool cut_stretches(Shrinker *shrinker, guint size, bool whole_moves)
{
    bool has_cut = false;
    for (guint end = shrinker->best.trail->len; end > 0;) {
        const Trail *trail = shrinker->best.trail;
        guint first = end > size ? end - size : 0;
        first = whole_moves ? start_of_move(trail, first) : first;
        bool is_cut = try(shrinker, trail_without(trail, first, end));
        has_cut |= is_cut;
        end = MIN(is_cut || whole_moves ? first : end - 1, shrinker->best.trail->len);
    }
    return has_cut;
}

/* There and back again: neither way can be cut alone. */
static bool cut_round_trips(Shrinker *shrinker)
{
    const Trail *trail = shrinker->best.trail;
    for (guint first = 0; first < trail->len; first++) {
        for (guint end = trail->len - 1; end > first + 1; end--) {
            const Stride *leaving = trail_stride(trail, first), *back = trail_stride(trail, end);
            if (leaving->screen == back->screen && trail_stride(trail, end - 1)->screen != back->screen &&
                (first == 0 || trail_stride(trail, first - 1)->move != leaving->move || leaving->line == 0) &&
                try(shrinker, trail_without(trail, first, end)))
                return true;
        }
    }
    return false;
}

static void tame_values(Shrinker *shrinker)
{
    for (guint i = 0; i < shrinker->best.trail->len; i++) {
        const Stride *stride = trail_stride(shrinker->best.trail, i);
        if (!move_line(stride->move, stride->line)->tame)
            continue;
        Trail *candidate = trail_copy(shrinker->best.trail);
        trail_stride(candidate, i)->is_tame = true;
        try(shrinker, candidate);
    }
}

/* Waits at the end become one, which the test's own check does. */
static void absorb_last_waits(Shrinker *shrinker)
{
    const Trail *trail = shrinker->best.trail;
    guint end = trail->len;
    while (end > 0 && g_str_has_prefix(trail_source(trail, end - 1), "expect"))
        end--;
    shrinker->patience_seconds = LONG_PATIENCE_SECONDS;
    g_hash_table_remove_all(shrinker->tried);
    if (end < trail->len)
        try(shrinker, trail_without(trail, end, trail->len));
}

Shrunk shrink(const Crawl *crawl, Quarry quarry, const Trail *trail)
{
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Shrinker shrinker = {crawl, quarry, .tried = tried, .patience_seconds = PATIENCE_SECONDS};
    if (!try_shortcuts(&shrinker, trail))
        return shrinker.best;
    shrinker.patience_seconds = shrinker.best.wait_seconds + 1;
    for (guint size = shrinker.best.trail->len / 2; size > 1 && shrinker.best.trail->len > FEW_STEPS;
         size /= 2)
        cut_stretches(&shrinker, size, true);
    for (bool has_cut = true; has_cut;) {
        has_cut = cut_stretches(&shrinker, 1, true) || cut_round_trips(&shrinker) ||
                  cut_stretches(&shrinker, 1, false) || cut_stretches(&shrinker, 2, false);
    }
    tame_values(&shrinker);
    absorb_last_waits(&shrinker);
    return shrinker.best;
}
