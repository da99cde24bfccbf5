/* Pointer motion that steers something, such as a paddle, as opposed to wandering between clicks. */
#include "recorder/merge/merge.h"

#include <math.h>

enum {
    MOTION_GAP_MS = 700,
    MIN_STEERING_MS = 1000,
    UNSEEN_STEERING_MS = 4000, /* where no value can show it, it takes this long... */
    UNSEEN_TURNS = 4,          /* ...and this many turns */
    TURN_PIXELS = 40,
};

/* Inputs by index; both ends are motion. */
typedef struct Sweep {
    guint first, last;
} Sweep;

static bool is_motion(const Merge *merge, guint index)
{
    return merge_input(merge, index)->input.kind == INPUT_MOTION;
}

static int count_turns(const Merge *merge, Sweep sweep)
{
    int turns = 0;
    Input from = merge_input(merge, sweep.first)->input;
    float dx = 0, dy = 0;
    for (guint i = sweep.first; i <= sweep.last; i++) {
        const Input *to = &merge_input(merge, i)->input;
        if (!is_motion(merge, i) || pointer_distance(&from, to) < TURN_PIXELS)
            continue;
        turns += dx * (to->x - from.x) + dy * (to->y - from.y) < 0;
        dx = to->x - from.x;
        dy = to->y - from.y;
        from = *to;
    }
    return turns;
}

/* Whether CHANGE only says where the pointer is, or was. */
static bool echoes(const Change *change, const Input *motion)
{
    return value_is_number(change->after) && (fabs(value_number(change->after) - motion->x) < 1 ||
                                              fabs(value_number(change->after) - motion->y) < 1);
}

/* A frame counter or an animation changes while the pointer is still, too. */
static bool is_still_around(const Merge *merge, const Change *change, Sweep sweep)
{
    int start = merge_input(merge, sweep.first)->tick, end = merge_input(merge, sweep.last)->tick;
    int before = MAX(1, merge_tick_after(merge, start, -HOLD_MS));
    int after = merge_tick_after(merge, end, HOLD_MS), later = merge_tick_after(merge, end, 2 * HOLD_MS);
    return (before < start &&
            history_count_until(change->history, before) == history_count_until(change->history, start)) ||
           (after < later &&
            history_count_until(change->history, after) == history_count_until(change->history, later));
}

/* Whether some value of the world changed on at least half of the ticks with motion. */
static bool world_follows(const Merge *merge, Sweep sweep)
{
    g_autoptr(GHashTable) scores = g_hash_table_new(NULL, NULL);
    int motion_ticks = 0, best = 0;
    for (guint i = sweep.first; i <= sweep.last; i++) {
        const TimedInput *motion = merge_input(merge, i);
        if (!is_motion(merge, i) ||
            (i < sweep.last && is_motion(merge, i + 1) && motion[1].tick == motion->tick))
            continue;
        motion_ticks++;
        FOR_EACH_CHANGE (change, &merge->changes, motion->tick, motion->tick + 1) {
            if (!change_is_world(change) || echoes(change, &motion->input) ||
                !is_still_around(merge, change, sweep))
                continue;
            int score = GPOINTER_TO_INT(g_hash_table_lookup(scores, change->history)) + 1;
            g_hash_table_insert(scores, (void *)change->history, GINT_TO_POINTER(score));
            best = MAX(best, score);
        }
    }
    return 2 * best >= motion_ticks;
}

static bool anything_changed(const Merge *merge, Sweep sweep)
{
    ChangeSpan span = changes_between(&merge->changes, merge_input(merge, sweep.first)->tick,
                                      merge_input(merge, sweep.last)->tick);
    return span.begin < span.end;
}

static bool steers(const Merge *merge, Sweep sweep)
{
    int64_t duration_ms =
        merge_elapsed_ms(merge, merge_input(merge, sweep.first)->tick, merge_input(merge, sweep.last)->tick);
    if (duration_ms < MIN_STEERING_MS)
        return false;
    if (merge->changes.shows_world)
        return count_turns(merge, sweep) > 0 && world_follows(merge, sweep);
    return duration_ms >= UNSEEN_STEERING_MS && count_turns(merge, sweep) >= UNSEEN_TURNS &&
           (!merge->changes.shows_text || anything_changed(merge, sweep));
}

/* A button ends a sweep, so that one cannot reach back over the click that started the game. */
static Sweep sweep_from(const Merge *merge, guint first)
{
    Sweep sweep = {first, first};
    for (guint i = first + 1; i < merge->gestures.inputs->len; i++) {
        const TimedInput *timed = merge_input(merge, i);
        if (timed->input.kind == INPUT_BUTTON ||
            merge_elapsed_ms(merge, merge_input(merge, sweep.last)->tick, timed->tick) > MOTION_GAP_MS)
            break;
        if (is_motion(merge, i))
            sweep.last = i;
    }
    return sweep;
}

void steering_find(Merge *merge)
{
    int buttons_down = 0;
    for (guint i = 0; i < merge->gestures.inputs->len; i++) {
        const Input *input = &merge_input(merge, i)->input;
        if (input->kind == INPUT_BUTTON)
            buttons_down = MAX(0, buttons_down + (input->down ? 1 : -1));
        if (input->kind != INPUT_MOTION || buttons_down)
            continue;
        Sweep sweep = sweep_from(merge, i);
        if (steers(merge, sweep))
            gestures_add_motion(&merge->gestures, sweep.first, sweep.last);
        i = sweep.last;
    }
}
