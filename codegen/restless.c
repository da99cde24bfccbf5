/* What changes by itself: clocks, carets, idle animation. */
#include "codegen/stages.h"

#include <math.h>

enum { CLICK_SLIP = 4 };

/* A monster may strike three times while the player idles; a clock or a caret does not stop there. */
enum { CHANGES_IN_ONE_LULL = 4, CHANGES_OF_A_TIMER = 2, LULLS_WITH_A_CHANGE = 3 };

/* Without a slow replay, a lull is where the tester had done nothing for this long. */
#define ANSWER_NS (300 * NS_PER_MS)

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

typedef struct Lull {
    int answered; /* the game has answered the step's action by then, as a rule */
    int first, last;
} Lull;

static GArray *lulls_of(const Take *take, int first_step)
{
    GArray *lulls = g_array_new(FALSE, FALSE, sizeof(Lull));
    /* Idling is evidence even in a take that went another way. */
    for (int i = first_step; i < take->step_count && take->windows[i].whole; i++) {
        const Window *window = &take->windows[i];
        int answered = take_tick_after(take, window->taken, ANSWER_NS);
        int from = take->kind == TAKE_SLOW ? window->quiet : answered;
        if (from < window->end)
            g_array_append_vals(lulls, &(Lull){answered + 1, from + 1, window->end}, 1);
    }
    return lulls;
}

static Restless restlessness_of(const char *family, GArray *ticks, const GArray *lulls)
{
    /* A level's timer, such as 9:57, may run in one lull only, and takes a second or more to tick. */
    bool is_timer = strstr(family, HOLE ":" HOLE);
    g_array_sort(ticks, compare_ints);
    int lulls_with_a_change = 0;
    guint at = 0;
    for (guint i = 0; i < lulls->len && at < ticks->len; i++) {
        Lull lull = g_array_index(lulls, Lull, i);
        int changes = 0;
        for (int last = 0; at < ticks->len && g_array_index(ticks, int, at) <= lull.last; at++) {
            int tick = g_array_index(ticks, int, at);
            changes += tick >= (is_timer ? lull.answered : lull.first) && tick != last;
            last = tick;
        }
        lulls_with_a_change += changes > 0;
        if (changes >= (is_timer ? CHANGES_OF_A_TIMER : CHANGES_IN_ONE_LULL))
            return RESTLESS_TICKS;
    }
    return lulls_with_a_change >= LULLS_WITH_A_CHANGE ? RESTLESS_CREEPS : RESTLESS_NO;
}

/* Family -> the ticks of its changes. A toast that fades is no clock, so going away is not counted. */
static GHashTable *ticks_by_family(const Take *take)
{
    GHashTable *families =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    GHashTableIter iterator;
    const char *path;
    const GArray *history;
    g_hash_table_iter_init(&iterator, take->timeline->histories);
    while (g_hash_table_iter_next(&iterator, (void **)&path, (void **)&history)) {
        if (path_after(path, PATH_LIKE) || path_is_typed(path) || path_after(path, PATH_CELL))
            continue;
        g_autofree char *family = path_family(path);
        GArray *ticks = g_hash_table_lookup(families, family);
        if (!ticks)
            g_hash_table_insert(families, g_steal_pointer(&family),
                                ticks = g_array_new(FALSE, FALSE, sizeof(int)));
        for (guint i = 0; i < history->len; i++) {
            const Sample *sample = &g_array_index(history, Sample, i);
            bool comes_back =
                i + 1 < history->len && take_span_ns(take, sample->tick, sample[1].tick) < NS_PER_SECOND;
            if (sample->value.kind != VALUE_ABSENT || comes_back)
                g_array_append_val(ticks, sample->tick);
        }
    }
    return families;
}

static void note(Draft *draft, const char *family, Restless overall, Restless in_play)
{
    g_hash_table_insert(draft->restless, g_strdup(family), GINT_TO_POINTER(overall));
    g_hash_table_insert(draft->restless_in_play, g_strdup(family), GINT_TO_POINTER(in_play));
}

static bool is_at(const GArray *history, int tick, float place)
{
    const Value *value = history_value(history, tick);
    return value_is_number(value) && fabs(value_number(value) - place) <= CLICK_SLIP;
}

/* Whether HISTORY holds the pointer's place on one axis throughout every click, and not by having begun
 * there. */
static bool mirrors_pointer(const Draft *draft, const GArray *history, bool down)
{
    bool moved = false;
    for (int i = 1; i < draft->step_count; i++) {
        const Action *action = draft->steps[i].action;
        float place = down ? action->y : action->x;
        if (action->kind != ACTION_CLICK)
            continue;
        if (!is_at(history, action->first_tick + 1, place) || !is_at(history, action->last_tick + 1, place))
            return false;
        moved |= !is_at(history, g_array_index(history, Sample, 0).tick, place);
    }
    return moved;
}

/* A game's note of where the pointer is would tie the test to where its buttons are. */
static void add_pointer_mirror(void *path, void *history, void *user)
{
    Draft *draft = user;
    if (mirrors_pointer(draft, history, false) || mirrors_pointer(draft, history, true))
        note(draft, path, RESTLESS_TICKS, RESTLESS_TICKS);
}

/* Variables that are read whole bring their sprites along, which an artist may change at any time. */
static void add_artwork(void *path, void *history, void *user)
{
    Draft *draft = user;
    if (!path_after(path, PATH_TEXT) &&
        g_regex_match_simple("[._](anim|animation|sprite|quad|img)s?([._[A-Z]|$)", path, 0, 0))
        note(draft, path, RESTLESS_TICKS, RESTLESS_TICKS);
}

void restless_find(Draft *draft)
{
    const Take *take = draft_take(draft, TAKE_SLOW) ?: draft->takes->pdata[0];
    g_hash_table_remove_all(draft->restless);
    g_hash_table_remove_all(draft->restless_in_play);
    draft->first_in_play = 1;
    while (draft->first_in_play < draft->step_count &&
           !draft_step_is_real_time(&draft->steps[draft->first_in_play]))
        draft->first_in_play++;
    g_autoptr(GArray) lulls = lulls_of(take, 0);
    /* A slow take that never got to the end has not seen the world idle. */
    bool saw_play = take->kind == TAKE_SLOW && take->windows[take->step_count - 1].whole;
    g_autoptr(GArray) lulls_in_play = lulls_of(take, saw_play ? draft->first_in_play : 0);
    g_autoptr(GHashTable) families = ticks_by_family(take);
    GHashTableIter iterator;
    const char *family;
    GArray *ticks;
    g_hash_table_iter_init(&iterator, families);
    while (g_hash_table_iter_next(&iterator, (void **)&family, (void **)&ticks))
        note(draft, family, restlessness_of(family, ticks, lulls),
             restlessness_of(family, ticks, lulls_in_play));
    g_hash_table_foreach(((Take *)draft->takes->pdata[0])->timeline->histories, add_pointer_mirror, draft);
    if (!draft->has_sdk)
        g_hash_table_foreach(take->timeline->histories, add_artwork, draft);
}

Restless restless_kind(const Draft *draft, const char *path)
{
    g_autofree char *family = path_family(path);
    return GPOINTER_TO_INT(g_hash_table_lookup(draft->restless, family));
}

Restless restless_at(const Draft *draft, int step, const char *path)
{
    g_autofree char *family = path_family(path);
    return GPOINTER_TO_INT(
        g_hash_table_lookup(step < draft->first_in_play ? draft->restless : draft->restless_in_play, family));
}
