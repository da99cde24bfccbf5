/* Keys and pad buttons that are neither typing nor real-time play. */
#include "recorder/merge/merge.h"

#include <SDL_gamecontroller.h>
#include <SDL_keycode.h>

enum { REPEAT_GAP_MS = 2000, MAX_SELECTION_CHANGES = 2 };

static bool moves_a_selection(const RawGesture *gesture)
{
    static const int32_t keys[] = {SDLK_UP,  SDLK_DOWN,   SDLK_LEFT,    SDLK_RIGHT,
                                   SDLK_TAB, SDLK_PAGEUP, SDLK_PAGEDOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (gesture_is_key(gesture, keys[i]))
            return true;
    return gesture->input.kind == INPUT_PAD_BUTTON && gesture->input.code >= SDL_CONTROLLER_BUTTON_DPAD_UP &&
           gesture->input.code <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
}

/* Whether a text that came or went only gained or lost a marker, as from "Load" to "> Load". */
static bool is_marker_change(const Merge *merge, const Change *change)
{
    const char *text = change_text(change);
    FOR_EACH_CHANGE (other, &merge->changes, change->tick - 1, change->tick)
        if (text && other != change && change_text(other) && change_shows(other) != change_shows(change) &&
            (strstr(text, change_text(other)) || strstr(change_text(other), text)))
            return true;
    return false;
}

static bool changes_by_itself(const Change *change, int from_tick, int to_tick)
{
    return history_count_until(change->history, to_tick) - history_count_until(change->history, from_tick) >
           1;
}

/* A selection is an index or two; nothing comes into view or leaves it. */
static bool only_selection_moved(const Merge *merge, int from_tick, int to_tick)
{
    int values = 0;
    FOR_EACH_CHANGE (change, &merge->changes, from_tick, to_tick) {
        if (changes_by_itself(change, from_tick, to_tick))
            continue;
        if ((change_shows(change) || change_hides(change)) && !is_marker_change(merge, change))
            return false;
        values += change_is_world(change);
    }
    return values <= MAX_SELECTION_CHANGES;
}

/* Holding Backspace is as many presses as it had repeats, which depend on the keyboard and not on time. */
static bool is_press(const Merge *merge, const RawGesture *gesture)
{
    bool counts_repeats = key_erases(&gesture->input) || gesture->typed;
    return merge_duration_ms(merge, gesture) < HOLD_MS || (counts_repeats && gesture->repeats > 0);
}

static bool repeats_previous(const Merge *merge, int index)
{
    const RawGesture *previous = merge_gesture(merge, index - 1), *gesture = merge_unused(merge, index);
    if (!gesture || gesture->repeats || previous->repeats || !is_press(merge, gesture) ||
        merge_elapsed_ms(merge, previous->last_tick, gesture->first_tick) > REPEAT_GAP_MS)
        return false;
    g_autofree char *before = gesture_chord(previous), *chord = gesture_chord(gesture);
    if (g_strcmp0(before, chord) != 0)
        return false;
    return key_erases(&gesture->input) ||
           (moves_a_selection(gesture) &&
            only_selection_moved(merge, previous->first_tick, gesture->first_tick) &&
            only_selection_moved(merge, gesture->first_tick, merge_answered_tick(merge, index)));
}

void merge_key(Merge *merge, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    Range range = {index, index};
    if (!is_press(merge, gesture)) {
        merge_add(merge, ACTION_HOLD, range)->keys = gesture_chord(gesture);
        return;
    }
    while (repeats_previous(merge, range.last + 1))
        range.last++;
    Action *action = merge_add(merge, ACTION_PRESS, range);
    action->keys = gesture_chord(gesture);
    action->count = 1 + range.last - range.first + gesture->repeats;
    action->key_repeat = gesture->repeats > 0;
}
