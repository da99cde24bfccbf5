#include "player/explore/crawl.h"

#include "common/error.h"
#include "player/blackout.h"
#include "player/explore/choose.h"
#include "player/explore/spots.h"

#define LEAST_HANG_SECONDS 1.5
#define ARRIVAL "expect({ no_defect \"crash\" }, { settle = 1 })"

/* In moves. A game that goes on finding new things may be longer. */
enum { LEAST_SCROLLED = 3 };

enum { SHORT_GAME = 60, LONGEST_GAME = 400, STUCK = 14, TRAPPED = 40, MOST_ARRIVAL_WAITS = 8 };

/* One game. */
typedef struct Outing {
    Crawl *crawl;
    Walk walk;
    Trail *trail;
    GHashTable *facts; /* before the move under way */
    GArray *things;    /* the same */
    guint next_line;   /* of walk.last */
    int moves, length;
    int missed_move; /* the number of the last one whose target was not there */
    int arrival_waits;
    bool has_begun, is_closing, is_drawing;
} Outing;

static bool is_spent(const Crawl *crawl)
{
    return crawl->actions >= crawl->max_actions || crawl->problem || session_was_interrupted() ||
           (crawl->deadline_us && g_get_monotonic_time() > crawl->deadline_us);
}

static void on_defect(const Defect *defect, void *user)
{
    Outing *outing = user;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&outing->crawl->atlas->lock);
    sightings_add(outing->crawl->sightings, defect, outing->trail);
    if (outing->walk.screen)
        outing->walk.screen->has_defect = true;
}

/* Counted here, since way_out() is many steps. */
static void on_mark(Session *session, MarkKind kind, int step, void *user)
{
    Outing *outing = user;
    if (kind != MARK_STEP || !outing->has_begun)
        return;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&outing->crawl->atlas->lock);
    outing->crawl->actions++;
}

/* An OpenGL game has a picture only after it has drawn for a while. Running it for that would be a step that
 * no trail has, so it draws during the next move. */
static void photograph(Outing *outing, Session *session, const Scene *scene, Screen *screen)
{
    g_autoptr(Picture) frame = screen->picture ? NULL : session_picture(session, 0, NULL);
    if (frame || !screen->spots) {
        g_clear_pointer(&screen->spots, g_array_unref);
        screen->spots = spots_find(frame, scene->window);
    }
    if (frame) {
        blackout_secrets(session, 0, frame);
        screen->picture = picture_encode(frame);
    }
    uint32_t must_draw = !screen->picture;
    if (must_draw != outing->is_drawing)
        session_send(session, 0, WIRE_DRAW, &must_draw, sizeof must_draw);
    outing->is_drawing = must_draw;
}

static bool was_way(const Screen *screen, const Move *move)
{
    for (guint i = 0; i < screen->ways->len; i++) {
        if (g_str_equal(((Way *)screen->ways->pdata[i])->key, move->key))
            return true;
    }
    return false;
}

/* Whether most of the texts that are still there have moved up or down together. */
static bool has_scrolled(const GArray *before, const Scene *scene)
{
    int shift = 0, moved = 0, others = 0;
    for (guint i = 0; before && !scene->has_widgets && i < before->len; i++) {
        const Thing *was = &g_array_index(before, Thing, i);
        FOR_THINGS (thing, scene) {
            if (g_strcmp0(thing->label, was->label) != 0 || thing->place.x != was->place.x)
                continue;
            int its = thing->place.y - was->place.y;
            shift = moved < 2 && its && abs(its - shift) > 2 ? its : shift;
            *(its && abs(its - shift) <= 2 ? &moved : &others) += 1;
            break;
        }
    }
    return moved >= LEAST_SCROLLED && moved > others;
}

static void learn(Outing *outing, Screen *screen, GHashTable *facts)
{
    Walk *walk = &outing->walk;
    Change change = atlas_compare(walk->atlas, outing->facts, facts);
    bool has_left = screen != walk->screen;
    if (screen->is_rolling && !has_left)
        change = (Change){0};
    Experience *experience = atlas_experience(walk->atlas, walk->last->key);
    experience->effects += change.has_effect || has_left;
    experience->novelties += change.is_novel;
    walk->had_effect = change.has_effect && !has_left;
    walk->was_let_down = !has_left && (walk->was_let_down || was_way(screen, walk->last));
    walk->stay = has_left ? 0 : walk->stay + 1;
    walk->stale = change.is_novel || experience->tries == 1 ? 0 : walk->stale + 1;
    screen_note_way(walk->screen, walk->last->key, screen);
}

static void arrive(Outing *outing, Session *session, const Scene *scene)
{
    Walk *walk = &outing->walk;
    bool is_scrolled = has_scrolled(outing->things, scene);
    Screen *screen = is_scrolled ? walk->screen : atlas_locate(walk->atlas, scene, walk->screen);
    screen->is_rolling |= is_scrolled && walk->was_scrolled && g_str_has_prefix(walk->last->key, "click");
    walk->was_scrolled = is_scrolled;
    g_clear_pointer(&outing->things, g_array_unref);
    outing->things = g_array_ref(scene->things);
    GHashTable *facts = facts_of(scene->state);
    if (walk->screen)
        learn(outing, screen, facts);
    g_clear_pointer(&outing->facts, g_hash_table_unref);
    outing->facts = facts;
    walk->screen = screen;
    photograph(outing, session, scene, screen);
    if (!screen->route || outing->trail->len < screen->route->len) {
        g_clear_pointer(&screen->route, g_array_unref);
        screen->route = trail_copy(outing->trail);
    }
}

static bool seems_shut_in(const Walk *walk)
{
    return walk->screen->number > 0 && (walk->screen->ways->len == 0 || walk->was_let_down);
}

/* Closing the window is tried too, for what goes wrong on the way down. */
static Move *decide(Outing *outing, const Scene *scene)
{
    Walk *walk = &outing->walk;
    Crawl *crawl = outing->crawl;
    Screen *screen = walk->screen;
    Means means = {crawl->config, crawl->dictionary,    screen->spots,
                   walk->luck,    walk->atlas->echoing, walk->atlas->fields};
    bool is_trapped = seems_shut_in(walk) && screen->was_probed && walk->stale >= STUCK;
    bool is_over =
        outing->moves >= (walk->stale < STUCK / 2 && !crawl->is_random ? LONGEST_GAME : outing->length);
    if ((outing->is_closing = is_over || (is_trapped && !crawl->is_random)))
        return move_of_source("close_window()");
    if (crawl->is_random)
        return move_at_random(scene, &means);
    bool is_stuck =
        walk->stay >= (screen->untried ? TRAPPED : STUCK) && walk->stale >= (screen->untried ? STUCK : 0);
    if (seems_shut_in(walk) && !screen->was_probed && is_stuck) {
        screen->was_probed = true;
        if (!scene_has_denied(crawl->config, scene))
            return move_of_source(WAY_OUT_SOURCE);
    }
    GPtrArray *moves = moves_list(scene, &means);
    Move *move = move_ref(choose_move(walk, moves));
    g_clear_pointer(&walk->offered, g_ptr_array_unref);
    walk->offered = moves;
    return move;
}

static void begin_move(Outing *outing, Move *move)
{
    g_clear_pointer(&outing->walk.last, move_unref);
    outing->walk.last = move;
    outing->next_line = 0;
}

static void begin_next_move(Outing *outing, Session *session)
{
    Walk *walk = &outing->walk;
    g_autoptr(Scene) scene = scene_new(session_state(session));
    /* A game that is still loading shows nothing yet. */
    bool is_loading = !walk->screen && (outing->arrival_waits == 0 || scene->things->len == 0);
    if (is_loading && outing->arrival_waits++ < MOST_ARRIVAL_WAITS) {
        begin_move(outing, move_of_source(ARRIVAL));
        return;
    }
    arrive(outing, session, scene);
    begin_move(outing, decide(outing, scene));
    atlas_experience(walk->atlas, walk->last->key)->tries++;
    screen_count_try(walk->screen, walk->last->key);
    walk->screen->moves_made++;
    walk->atlas->moves_made++;
    outing->moves++;
}

static void note_echo(Outing *outing, Session *session)
{
    const Move *move = outing->walk.last;
    const char *typed = move_line(move, outing->next_line - 1)->typed;
    if (!typed || !*typed || g_hash_table_contains(outing->walk.atlas->echoing, move->family))
        return;
    g_autoptr(GArray) things = things_visible(session_state(session), "");
    for (guint i = 0; i < things->len; i++) {
        const char *label = g_array_index(things, Thing, i).label ?: "";
        g_autofree char *path = g_strconcat(PATH_TEXT, label, NULL), *form = text_mask_numbers(path);
        if (strcasestr(label, typed) && (strchr(form, '#') || !g_hash_table_contains(outing->facts, form)))
            g_hash_table_add(outing->walk.atlas->echoing, g_strdup(move->family));
    }
}

/* A move that could not be finished gets another chance. If the next cannot either, this game is wedged. */
static void note_miss(Outing *outing)
{
    Experience *experience = atlas_experience(outing->walk.atlas, outing->walk.last->key);
    bool was_begun = outing->next_line > 1;
    if (was_begun && experience->endings < 2)
        experience->tries--;
    experience->endings++;
    outing->is_closing |= was_begun && outing->missed_move == outing->moves - 1;
    outing->missed_move = outing->moves;
}

static const char *improvise(Session *session, bool missed, void *user)
{
    Outing *outing = user;
    Walk *walk = &outing->walk;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&walk->atlas->lock);
    outing->has_begun = true;
    if (missed) {
        g_array_set_size(outing->trail, outing->trail->len - 1);
        note_miss(outing);
    } else if (walk->last) {
        note_echo(outing, session);
    }
    if (outing->is_closing || is_spent(outing->crawl))
        return NULL;
    if (missed || !walk->last || outing->next_line == walk->last->lines->len)
        begin_next_move(outing, session);
    trail_add(outing->trail,
              (Stride){walk->last, outing->next_line++, walk->screen ? walk->screen->number : -1});
    return trail_source(outing->trail, outing->trail->len - 1);
}

/* A defect that comes before the first move comes in every game, so there is nothing more to see. */
static void conclude(Outing *outing, const Replay *replay)
{
    Crawl *crawl = outing->crawl;
    g_autoptr(Defect) defect = defect_of_ending(replay);
    crawl->game_seconds += replay->game_seconds;
    crawl->load_seconds = MAX(crawl->load_seconds, replay->load_seconds);
    if (defect)
        sightings_add(crawl->sightings, defect, outing->trail);
    if (outing->moves > 0 && (defect || replay->quit_cleanly))
        atlas_experience(crawl->atlas, outing->walk.last->key)->endings++;
    if (outing->moves > 0 || is_spent(crawl))
        return;
    if (defect)
        crawl->max_actions = 0;
    else
        g_set_error(&crawl->problem, RETAKE_ERROR, ERROR_USAGE, "there is nothing to explore: %s",
                    replay->reason ?: "the game ends before the first move");
}

static bool has_hung(const Crawl *crawl)
{
    for (guint i = 0; i < crawl->sightings->len; i++) {
        if (((Sighting *)crawl->sightings->pdata[i])->defect->kind == DEFECT_HANG)
            return true;
    }
    return false;
}

Script crawl_impatient_start(const Crawl *crawl)
{
    Script start = *crawl->start;
    double usual = start.header.hang_seconds > 0 ? start.header.hang_seconds : crawl->config->hang_seconds;
    start.header.hang_seconds = MIN(usual, MAX(LEAST_HANG_SECONDS, 4 * crawl->load_seconds));
    return start;
}

/* With the atlas locked, but not while the game runs. */
static void play_game(Crawl *crawl)
{
    guint32 seeds[] = {(guint32)crawl->seed, (guint32)(crawl->seed >> 32), (guint32)crawl->games++};
    g_autoptr(GRand) luck = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    g_autoptr(Trail) trail = trail_new();
    Outing outing = {
        crawl, {crawl->atlas, luck}, trail, .length = SHORT_GAME << g_rand_int_range(luck, 0, 3)};
    Script start = has_hung(crawl) ? crawl_impatient_start(crawl) : *crawl->start;
    ReplayOptions options = {.build = crawl->build,
                             .on_mark = on_mark,
                             .on_defect = on_defect,
                             .improvise = improvise,
                             .user = &outing};
    g_autoptr(GError) error = NULL;
    g_mutex_unlock(&crawl->atlas->lock);
    g_autoptr(Replay) replay = replay_run(crawl->config, &start, &options, &error);
    g_mutex_lock(&crawl->atlas->lock);
    if (replay)
        conclude(&outing, replay);
    else if (!is_spent(crawl))
        crawl->problem = g_steal_pointer(&error);
    g_clear_pointer(&outing.walk.last, move_unref);
    g_clear_pointer(&outing.walk.offered, g_ptr_array_unref);
    g_clear_pointer(&outing.facts, g_hash_table_unref);
    g_clear_pointer(&outing.things, g_array_unref);
}

static void *work(void *data)
{
    Crawl *crawl = data;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&crawl->atlas->lock);
    while (!is_spent(crawl))
        play_game(crawl);
    return NULL;
}

bool crawl_run(Crawl *crawl, GError **error)
{
    crawl->atlas = atlas_new();
    crawl->sightings = sightings_new();
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (int job = 0; job < crawl->jobs; job++)
        g_ptr_array_add(threads, g_thread_new("crawl", work, crawl));
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    if (!crawl->problem)
        return true;
    g_propagate_error(error, g_steal_pointer(&crawl->problem));
    return false;
}

void crawl_clear(Crawl *crawl)
{
    g_clear_pointer(&crawl->atlas, atlas_free);
    g_clear_pointer(&crawl->sightings, g_ptr_array_unref);
}
