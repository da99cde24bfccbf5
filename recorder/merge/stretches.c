/* Finds the stretches of real-time play: gestures that no step could stand for, and those close to them. */
#include "recorder/merge/merge.h"

#include <SDL_gamecontroller.h>
#include <SDL_keycode.h>

enum {
    PAUSE_MS = 1500,    /* this long with nothing held ends a stretch */
    QUICK_MS = 500,     /* gestures this close together are a run */
    ROLLOVER_MS = 120,  /* taps overlap this much by accident */
    MODIFIER_MS = 1000, /* a modifier that outlasts its held key by this much does something of its own */
    MENU_THINGS = 3,    /* a menu brings or takes this many texts and widgets */
    MIN_QUICK_RUN = 3,  /* a hold and one tap are how one gets down a long menu */
};

static bool is_button(const RawGesture *gesture)
{
    return gesture->input.kind == INPUT_KEY || gesture->input.kind == INPUT_PAD_BUTTON;
}

static bool is_hold(const Merge *merge, const RawGesture *gesture)
{
    return is_button(gesture) && merge_duration_ms(merge, gesture) >= HOLD_MS &&
           !key_erases(&gesture->input) && !gesture->typed;
}

/* What opens and confirms menus, and what only windows do. */
static bool leaves_play(const RawGesture *gesture)
{
    const Input *input = &gesture->input;
    if (input->kind == INPUT_PAD_BUTTON)
        return input->code >= SDL_CONTROLLER_BUTTON_BACK && input->code <= SDL_CONTROLLER_BUTTON_START;
    if (input->kind == INPUT_KEY && input->code >= SDL_SCANCODE_F1 && input->code <= SDL_SCANCODE_F12)
        return true;
    return input->kind == INPUT_CLOSE || input->kind == INPUT_RESIZE ||
           gesture_is_key(gesture, SDLK_ESCAPE) || gesture_is_key(gesture, SDLK_RETURN) ||
           gesture_is_key(gesture, SDLK_KP_ENTER);
}

/* Counters only swap one text for another. */
static bool switches_screen(const Merge *merge, int index)
{
    int shown = 0, hidden = 0, tick = merge_gesture(merge, index)->first_tick;
    FOR_EACH_CHANGE (change, &merge->changes, tick,
                     MIN(merge_answered_tick(merge, index), merge_tick_after(merge, tick, HOLD_MS))) {
        shown += change_shows(change);
        hidden += change_hides(change);
    }
    return abs(shown - hidden) >= MENU_THINGS;
}

static bool is_analogue(const Merge *merge, const RawGesture *gesture)
{
    InputKind kind = gesture->input.kind;
    return kind == INPUT_LOOK || kind == INPUT_MOTION || kind == INPUT_PAD_AXIS || kind == INPUT_PAD_HAT ||
           pointer_is_freehand(merge, gesture);
}

static bool has_busy_modifier(const Merge *merge, const RawGesture *gesture)
{
    for (int i = 0; is_hold(merge, gesture) && i < gesture->modifier_count; i++)
        if (llabs(merge_duration_ms(merge, gesture->modifiers[i]) - merge_duration_ms(merge, gesture)) >
            MODIFIER_MS)
            return true;
    return false;
}

static bool overlap(const Merge *merge, const RawGesture *earlier, const RawGesture *later)
{
    if (later->first_tick >= earlier->last_tick || leaves_play(later))
        return false;
    bool is_long = merge_duration_ms(merge, earlier) >= HOLD_MS;
    bool has_rolled_over = merge_elapsed_ms(merge, later->first_tick, earlier->last_tick) <= ROLLOVER_MS;
    return (is_long || is_hold(merge, later) || later->input.kind == INPUT_FINGER) &&
           (!has_rolled_over || is_hold(merge, later));
}

/* Where there is no state to tell, it is taken to. */
static bool world_moves(const Merge *merge, int from_tick, int to_tick)
{
    int moving_ticks = 0, counted = from_tick;
    FOR_EACH_CHANGE (change, &merge->changes, from_tick, to_tick)
        if (change->tick > counted && change_is_world(change)) {
            counted = change->tick;
            moving_ticks++;
        }
    return !merge->changes.shows_world || 3 * moving_ticks >= to_tick - from_tick;
}

/* Gestures with no pause between them, and within them the part that is surely play. */
typedef struct Chain {
    Range all, core;
    int end_tick;
    int latest;     /* the gesture that ends last */
    int first_hold; /* among the keys that have followed each other quickly so far, or -1 */
    bool looks;
} Chain;

static void add_to_core(Chain *chain, int first, int last)
{
    chain->core.first = MIN(chain->core.first, first);
    chain->core.last = MAX(chain->core.last, last);
}

/* Two holds are play unless the world is seen to stand still; one with taps after it only if it is seen to
 * move. */
static void follow_quick_run(const Merge *merge, Chain *chain, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    if (!is_button(gesture) || merge_elapsed_ms(merge, chain->end_tick, gesture->first_tick) > QUICK_MS)
        chain->first_hold = -1;
    if (chain->first_hold < 0 && is_hold(merge, gesture))
        chain->first_hold = index;
    if (chain->first_hold < 0)
        return;
    bool is_second_hold = index > chain->first_hold && is_hold(merge, gesture);
    bool is_long = merge->changes.shows_world && index - chain->first_hold + 1 >= MIN_QUICK_RUN;
    int since_tick = merge_gesture(merge, MAX(chain->first_hold, index - 1))->first_tick;
    if ((is_second_hold || is_long) && world_moves(merge, since_tick, gesture->last_tick))
        add_to_core(chain, chain->first_hold, index);
}

static void chain_add(const Merge *merge, Chain *chain, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    follow_quick_run(merge, chain, index);
    if (is_analogue(merge, gesture) || has_busy_modifier(merge, gesture))
        add_to_core(chain, index, index);
    if (index != chain->latest && overlap(merge, merge_gesture(merge, chain->latest), gesture))
        add_to_core(chain, chain->latest, index);
    if (gesture->last_tick > chain->end_tick) {
        chain->end_tick = gesture->last_tick;
        chain->latest = index;
    }
    chain->looks |= gesture->input.kind == INPUT_LOOK;
    chain->all.last = index;
}

static bool is_for_a_menu(const Merge *merge, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    return leaves_play(gesture) ||
           (is_button(gesture) && !is_hold(merge, gesture) && switches_screen(merge, index));
}

static bool ends_chain(const Merge *merge, const Chain *chain, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    if (merge_elapsed_ms(merge, chain->end_tick, gesture->first_tick) > PAUSE_MS)
        return true;
    if (gesture->input.kind == INPUT_BUTTON && !chain->looks && gesture->first_tick >= chain->end_tick) {
        g_autoptr(GArray) things = merge_things_at(merge, gesture->first_tick, &gesture->input);
        for (guint i = 0; i < things->len; i++)
            if (g_array_index(things, Thing, i).kind != THING_ENTITY && g_array_index(things, Thing, i).label)
                return true;
    }
    return is_for_a_menu(merge, index) &&
           merge_elapsed_ms(merge, gesture->first_tick, chain->end_tick) <= HOLD_MS;
}

static Chain chain_from(const Merge *merge, int first)
{
    Chain chain = {{first, first}, {G_MAXINT, -1}, merge_gesture(merge, first)->first_tick, first, -1};
    chain_add(merge, &chain, first);
    bool stands_alone = is_for_a_menu(merge, first);
    for (int i = first + 1; !stands_alone && i < merge_count(merge); i++) {
        const RawGesture *gesture = merge_unused(merge, i);
        if (gesture && ends_chain(merge, &chain, i))
            break;
        if (gesture)
            chain_add(merge, &chain, i);
    }
    return chain;
}

static bool core_uses(const Merge *merge, Range core, const Input *control)
{
    for (int i = core.first; i <= core.last; i++)
        if (input_same_control(&merge_gesture(merge, i)->input, control))
            return true;
    return false;
}

/* A tap before the core may still be in a menu, and a click on either side of it. */
static bool joins_core(const Merge *merge, const Chain *chain, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    bool is_after = index > chain->core.last;
    if (gesture->used || is_hold(merge, gesture))
        return true;
    if (!is_button(gesture))
        return is_after && chain->looks;
    int from_tick = is_after ? gesture->first_tick : merge_tick_after(merge, gesture->first_tick, -HOLD_MS);
    if (merge->changes.shows_world)
        return (is_after || core_uses(merge, chain->core, &gesture->input)) &&
               world_moves(merge, from_tick, merge_tick_after(merge, from_tick, HOLD_MS));
    return is_after && (chain->looks || core_uses(merge, chain->core, &gesture->input) ||
                        merge_elapsed_ms(merge, merge_gesture(merge, index - 1)->last_tick,
                                         gesture->first_tick) <= QUICK_MS);
}

static Range stretch_of(const Merge *merge, const Chain *chain)
{
    Range stretch = chain->core;
    int end_tick = 0;
    for (int i = stretch.first; i <= chain->all.last; i++) {
        const RawGesture *gesture = merge_gesture(merge, i);
        if (i > stretch.last && gesture->first_tick >= end_tick && !joins_core(merge, chain, i))
            break;
        stretch.last = MAX(stretch.last, i);
        end_tick = MAX(end_tick, gesture->last_tick);
    }
    while (stretch.first > chain->all.first && joins_core(merge, chain, stretch.first - 1))
        stretch.first--;
    return stretch;
}

/* A modifier that is held through two stretches makes them one. */
static void add_stretch(GPtrArray *stretches, GArray *members)
{
    while (stretches->len > 0) {
        const GArray *last = stretches->pdata[stretches->len - 1];
        if (g_array_index(last, guint, last->len - 1) < g_array_index(members, guint, 0))
            break;
        indexes_sort_uniquely(g_array_append_vals(members, last->data, last->len));
        g_ptr_array_remove_index(stretches, stretches->len - 1);
    }
    g_ptr_array_add(stretches, members);
}

GPtrArray *stretches_find(Merge *merge)
{
    GPtrArray *stretches = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int i = 0; i < merge_count(merge); i++) {
        if (!merge_unused(merge, i))
            continue;
        Chain chain = chain_from(merge, i);
        if (chain.core.last >= 0) {
            Range stretch = stretch_of(merge, &chain);
            add_stretch(stretches, merge_members(merge, stretch));
            merge_use(merge, stretch);
        }
        i = chain.all.last;
    }
    return stretches;
}
