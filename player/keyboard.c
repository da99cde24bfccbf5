/* Actions with keys. */
#include "common/script/keys.h"
#include "common/script/target.h"
#include "player/detectors.h"
#include "player/gesture_kinds.h"
#include "player/trace.h"

#define KEYSTROKE ((Delay){1, 30 * NS_PER_MS})
#define REPEAT_DELAY_NS (500 * NS_PER_MS)
#define REPEAT_INTERVAL_NS (40 * NS_PER_MS)

/* A duration that was rounded for the script must not come out a tick longer. */
#define ROUNDING_NS (2 * NS_PER_MS)

enum { LEAST_ERASED = 32, MOST_ERASED = 256 };

static Input text_input(gunichar character)
{
    Input input = {INPUT_TEXT};
    g_unichar_to_utf8(character, input.text);
    return input;
}

/* A real keyboard sends text along with the last key of a chord such as "Shift+A". */
static void send_chord_text(Gesture *gesture, const GArray *keys)
{
    gunichar character = keys_character(&g_array_index(keys, Input, keys->len - 1));
    if (g_unichar_isprint(character))
        gesture_send(gesture, text_input(character), AT_ONCE);
}

/* A pad is plugged in when it is first used. Returns the delay for what follows. */
static Delay plug_in(Gesture *gesture, const Input *press, Delay delay)
{
    uint32_t *pads = &gesture->player->pads[gesture->client], pad = 1U << press->device;
    if (press->kind == INPUT_KEY || *pads & pad)
        return delay;
    *pads |= pad;
    gesture_send(gesture, (Input){INPUT_PAD_ADDED, press->device, .code = 1, .text = "Gamepad"}, delay);
    return DWELL;
}

void keyboard_send_down(Gesture *gesture, const GArray *keys, Delay delay)
{
    for (guint i = 0; keys && i < keys->len; i++, delay = AT_ONCE) {
        const Input *press = &g_array_index(keys, Input, i);
        gesture_send(gesture, *press, plug_in(gesture, press, delay));
    }
    if (keys)
        send_chord_text(gesture, keys);
}

void keyboard_send_up(Gesture *gesture, const GArray *keys, Delay delay)
{
    for (guint i = keys ? keys->len : 0; i-- > 0; delay = AT_ONCE) {
        Input release = g_array_index(keys, Input, i);
        release.down = false;
        release.x = 0;
        gesture_send(gesture, release, delay);
    }
}

void keyboard_press_chord(Gesture *gesture, const char *chord, Delay delay)
{
    g_autoptr(GArray) keys = keys_parse(chord, NULL);
    keyboard_send_down(gesture, keys, delay);
    keyboard_send_up(gesture, keys, DWELL);
}

static bool can_repeat(const GArray *keys)
{
    const Input *key = &g_array_index(keys, Input, keys->len - 1);
    return key->kind == INPUT_KEY && !keys_is_modifier(key);
}

static void send_repeat(Gesture *gesture, const GArray *keys, Delay delay)
{
    Input key = g_array_index(keys, Input, keys->len - 1);
    key.count = 1;
    gesture_send(gesture, key, delay);
    send_chord_text(gesture, keys);
}

static void press_and_repeat(Gesture *gesture, const GArray *keys, int repeats, Delay delay)
{
    keyboard_send_down(gesture, keys, delay);
    for (int i = 0; i < repeats; i++)
        send_repeat(gesture, keys, (Delay){1, i == 0 ? REPEAT_DELAY_NS : REPEAT_INTERVAL_NS});
    keyboard_send_up(gesture, keys, KEYSTROKE);
}

static void type_character(Gesture *gesture, gunichar character, Delay delay)
{
    Input key;
    bool shifted;
    if (!keys_for_character(character, &key, &shifted)) {
        gesture_send(gesture, text_input(character), delay);
        return;
    }
    g_autoptr(GArray) keys = shifted ? keys_parse("Shift", NULL) : g_array_new(false, false, sizeof(Input));
    g_array_append_val(keys, key);
    for (guint i = 0; i < keys->len; i++)
        gesture_send(gesture, g_array_index(keys, Input, i), i == 0 ? delay : AT_ONCE);
    if (!g_unichar_iscntrl(character))
        gesture_send(gesture, text_input(character), AT_ONCE);
    keyboard_send_up(gesture, keys, KEYSTROKE);
}

void keyboard_type(Gesture *gesture, const char *text, Delay delay)
{
    for (; *text; text = g_utf8_next_char(text), delay = KEYSTROKE) {
        if (g_str_has_prefix(text, "\r\n"))
            text++;
        type_character(gesture, g_utf8_get_char(text), delay);
    }
}

static const Value *widget_field(const View *view, const char *id, const char *field)
{
    g_autofree char *path = g_strconcat(process_prefix(view->client), PATH_WIDGET, id, field, NULL);
    return state_get(view->state, path);
}

/* The focused field's length if the game tells it, else enough for any text on screen. */
static long count_to_erase(const View *view)
{
    g_autoptr(GArray) things = things_visible(view->state, process_prefix(view->client));
    long longest = LEAST_ERASED;
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        const Value *text =
            thing->kind == THING_WIDGET ? widget_field(view, thing->id, ".text") : &value_absent;
        if (text->kind == VALUE_STRING && widget_field(view, thing->id, ".focused")->integer)
            return g_utf8_strlen(text->string, -1);
        longest = MAX(longest, g_utf8_strlen(text->kind == VALUE_STRING ? text->string : thing->label ?: "", -1));
    }
    return MIN(longest, MOST_ERASED);
}

static bool type_load(Gesture *gesture)
{
    detectors_allow_typed(gesture->player->detectors, term_string(gesture->action, "text"));
    return true;
}

/* Leaves the field as it was, if the game takes a key's repeats. */
static void try_key_repeat(Gesture *gesture, const char *text)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 2));
    g_autoptr(GArray) backspace = keys_parse("Backspace", NULL);
    keyboard_type(gesture, start, KEYSTROKE);
    if (*start)
        press_and_repeat(gesture, backspace, (int)g_utf8_strlen(start, -1) - 1, KEYSTROKE);
}

static bool type_perform(Gesture *gesture)
{
    bool replaces = term_flag(gesture->action, "replace");
    if (replaces) {
        View view = player_view(gesture->player, gesture->client);
        keyboard_press_chord(gesture, "End", AT_ONCE);
        for (long left = count_to_erase(&view); left > 0; left--)
            keyboard_press_chord(gesture, "Backspace", KEYSTROKE);
    }
    const char *text = term_string(gesture->action, "text");
    bool repeats = term_flag(gesture->action, "key_repeat");
    if (repeats)
        try_key_repeat(gesture, text);
    keyboard_type(gesture, text, replaces || repeats ? KEYSTROKE : AT_ONCE);
    return true;
}

const GestureKind type_gesture = {type_load, .perform = type_perform};

static const char *secret_value(const Gesture *gesture)
{
    return player_secret(gesture->player, term_string(gesture->action, "name"), gesture->action->location);
}

static bool secret_load(Gesture *gesture)
{
    const char *value = secret_value(gesture);
    if (value)
        detectors_allow_typed(gesture->player->detectors, value);
    return value != NULL;
}

static bool secret_perform(Gesture *gesture)
{
    trace_begin_secret(gesture->player->trace, gesture->client, term_string(gesture->action, "name"));
    keyboard_type(gesture, secret_value(gesture), AT_ONCE);
    return true;
}

const GestureKind secret_gesture = {secret_load, .perform = secret_perform};

static bool press_perform(Gesture *gesture)
{
    if (term_flag(gesture->action, "key_repeat") && can_repeat(gesture->keys)) {
        press_and_repeat(gesture, gesture->keys, term_int(gesture->action, "times", 1) - 1, AT_ONCE);
        return true;
    }
    for (int i = 0; i < term_int(gesture->action, "times", 1); i++) {
        keyboard_send_down(gesture, gesture->keys, i == 0 ? AT_ONCE : DWELL);
        keyboard_send_up(gesture, gesture->keys, DWELL);
    }
    return true;
}

const GestureKind press_gesture = {.perform = press_perform};

/* Returns when the next repeat is due. */
static int64_t send_due_repeat(Gesture *gesture)
{
    Progress *progress = &gesture->progress;
    if (!can_repeat(gesture->keys))
        return NEVER_NS;
    int64_t due_ns = progress->pressed_ns + REPEAT_DELAY_NS + progress->count * REPEAT_INTERVAL_NS;
    if (player_now_ns(gesture->player) < due_ns)
        return due_ns;
    send_repeat(gesture, gesture->keys, AT_ONCE);
    progress->count++;
    return due_ns + REPEAT_INTERVAL_NS;
}

static bool hold_perform(Gesture *gesture)
{
    Progress *progress = &gesture->progress;
    int64_t duration_ns = seconds_to_ns(term_number(gesture->action, "seconds", 0)) - ROUNDING_NS;
    if (progress->stage++ == 0) {
        keyboard_send_down(gesture, gesture->keys, AT_ONCE);
        gesture_note_press(gesture);
        return false;
    }
    if (gesture_has_dwelt(gesture, duration_ns)) {
        keyboard_send_up(gesture, gesture->keys, AT_ONCE);
        return true;
    }
    if (progress->press_is_taken) {
        int64_t repeat_ns = send_due_repeat(gesture);
        progress->last_ns = progress->pressed_ns + duration_ns;
        progress->wake_ns = MIN(progress->pressed_ns + duration_ns, repeat_ns);
    }
    return false;
}

const GestureKind hold_gesture = {.perform = hold_perform};
