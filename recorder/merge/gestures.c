#include "recorder/merge/gestures.h"

#include "common/script/keys.h"
#include "recorder/editor.h"
#include "recorder/facts.h"

#include <SDL_scancode.h>
#include <math.h>

#define LOOK_GAP_NS (250 * NS_PER_MS)
#define TRIGGER_NS (300 * NS_PER_MS)
enum { STICK_DEAD_ZONE = 8000 };

typedef struct Builder {
    const Timeline *timeline;
    Gestures gestures;
    GPtrArray *open;    /* RawGesture: still held */
    RawGesture *typist; /* the key that the next text event would come from */
    RawGesture *paste;  /* the latest key, if it pastes */
    RawGesture *look;
    bool composing;
} Builder;

bool input_holds(const Input *input)
{
    switch (input->kind) {
    case INPUT_KEY:
    case INPUT_BUTTON:
    case INPUT_PAD_BUTTON:
    case INPUT_FINGER:
        return input->down;
    case INPUT_PAD_AXIS:
        return fabsf(input->x) > STICK_DEAD_ZONE;
    case INPUT_PAD_HAT:
        return input->count != 0;
    default:
        return input->kind == INPUT_FINGER_MOVE;
    }
}

static int control_kind(const Input *input)
{
    return input->kind == INPUT_FINGER_MOVE ? INPUT_FINGER : input->kind;
}

bool input_same_control(const Input *a, const Input *b)
{
    bool is_pad = a->kind == INPUT_PAD_BUTTON || a->kind == INPUT_PAD_AXIS || a->kind == INPUT_PAD_HAT;
    return control_kind(a) == control_kind(b) && a->code == b->code && (!is_pad || a->device == b->device);
}

Input input_release(const Input *held)
{
    Input release = *held;
    release.kind = (uint8_t)control_kind(held);
    release.down = 0;
    if (held->kind != INPUT_BUTTON)
        release.count = 0;
    if (held->kind == INPUT_PAD_AXIS)
        release.x = 0;
    return release;
}

static const TimedInput *input_at(const Gestures *gestures, guint index)
{
    return &g_array_index(gestures->inputs, TimedInput, index);
}

static void gesture_free(void *data)
{
    RawGesture *gesture = data;
    g_array_unref(gesture->members);
    g_free(gesture->text);
    g_free(gesture);
}

static void extend(const Gestures *gestures, RawGesture *gesture, guint index)
{
    const TimedInput *timed = input_at(gestures, index);
    g_array_append_val(gesture->members, index);
    gesture->last_tick = timed->tick;
    if (timed->input.kind == INPUT_TEXT || timed->input.kind == INPUT_CLIPBOARD) {
        g_autofree char *before = gesture->text;
        gesture->text = g_strconcat(before ? before : "", timed->input.text, NULL);
    }
}

static RawGesture *begin(Gestures *gestures, guint index)
{
    RawGesture *gesture = g_new0(RawGesture, 1);
    gesture->input = input_at(gestures, index)->input;
    gesture->first_tick = input_at(gestures, index)->tick;
    gesture->members = g_array_new(FALSE, FALSE, sizeof(guint));
    extend(gestures, gesture, index);
    g_ptr_array_add(gestures->owned, gesture);
    return gesture;
}

static int64_t held_ns(const Builder *builder, const RawGesture *held, int tick)
{
    return timeline_time_ns(builder->timeline, tick) - timeline_time_ns(builder->timeline, held->first_tick);
}

static bool is_arrow(const Input *input)
{
    return input->kind == INPUT_KEY && input->code >= SDL_SCANCODE_RIGHT && input->code <= SDL_SCANCODE_UP;
}

static void take_modifiers(Builder *builder, RawGesture *gesture)
{
    for (guint i = 0; i < builder->open->len; i++) {
        RawGesture *held = builder->open->pdata[i];
        int64_t since_ns = held_ns(builder, held, gesture->first_tick);
        if (!keys_is_modifier(&held->input)) {
            /* Ctrl that joins a key which has long been down is a trigger, as in a shooter. */
            gesture->is_trigger |= keys_is_modifier(&gesture->input) && since_ns > TRIGGER_NS;
        } else if (!held->used && is_arrow(&gesture->input) && since_ns > 2 * TRIGGER_NS) {
            held->is_trigger = true;
        } else if (!held->is_trigger && gesture->modifier_count < MAX_MODIFIERS) {
            gesture->modifiers[gesture->modifier_count++] = held;
            held->used = true;
        }
    }
}

static RawGesture *find_open(const Builder *builder, const Input *input)
{
    for (guint i = 0; i < builder->open->len; i++) {
        RawGesture *held = builder->open->pdata[i];
        if (input_same_control(&held->input, input))
            return held;
    }
    return NULL;
}

/* Returns the gesture that the input belongs to; NULL for a stray release, or a stick at rest. */
static RawGesture *add_control(Builder *builder, guint index, const Input *input)
{
    RawGesture *gesture = find_open(builder, input);
    if (gesture) {
        extend(&builder->gestures, gesture, index);
        gesture->repeats += input->kind == INPUT_KEY && input->down;
        if (!input_holds(input))
            g_ptr_array_remove(builder->open, gesture);
    } else if (input_holds(input) && input->kind != INPUT_FINGER_MOVE) {
        gesture = begin(&builder->gestures, index);
        gesture->composes = builder->composing && input->kind == INPUT_KEY;
        if (input->kind == INPUT_KEY || input->kind == INPUT_BUTTON)
            take_modifiers(builder, gesture);
        g_ptr_array_add(builder->open, gesture);
    }
    return gesture;
}

static void add_text(Builder *builder, guint index)
{
    RawGesture *key = g_steal_pointer(&builder->typist);
    if (key && key->last_tick == input_at(&builder->gestures, index)->tick)
        extend(&builder->gestures, key, index);
    else
        begin(&builder->gestures, index);
    builder->composing = false;
}

static void add_motion(Builder *builder, guint index)
{
    for (guint i = 0; i < builder->open->len; i++) {
        RawGesture *held = builder->open->pdata[i];
        if (held->input.kind == INPUT_BUTTON)
            extend(&builder->gestures, held, index);
    }
}

static void add_look(Builder *builder, guint index)
{
    int64_t now_ns = timeline_time_ns(builder->timeline, input_at(&builder->gestures, index)->tick);
    if (builder->look && now_ns - timeline_time_ns(builder->timeline, builder->look->last_tick) < LOOK_GAP_NS)
        extend(&builder->gestures, builder->look, index);
    else
        builder->look = begin(&builder->gestures, index);
}

/* Modifiers that are down at TICK were meant for Retake's hotkey, or for switching windows. */
static void drop_modifiers_at(Gestures *gestures, int tick)
{
    for (guint i = 0; i < gestures->owned->len; i++) {
        RawGesture *gesture = gestures->owned->pdata[i];
        if (keys_is_modifier(&gesture->input) && gesture->first_tick <= tick && tick <= gesture->last_tick)
            gesture->used = true;
    }
}

static void drop_foreign_modifiers(Gestures *gestures, const Timeline *timeline)
{
    for (guint i = 0; i < gestures->inputs->len; i++)
        if (input_at(gestures, i)->input.kind == INPUT_FOCUS)
            drop_modifiers_at(gestures, input_at(gestures, i)->tick);
    GHashTableIter facts;
    void *key;
    g_hash_table_iter_init(&facts, timeline->facts);
    while (g_hash_table_iter_next(&facts, &key, NULL))
        if (g_str_has_prefix(key, FACT_HOTKEY_TICK))
            drop_modifiers_at(gestures,
                              (int)g_ascii_strtoll((char *)key + strlen(FACT_HOTKEY_TICK), NULL, 10));
}

static void add_input(Builder *builder, const TimedInput *timed)
{
    guint index = builder->gestures.inputs->len;
    g_array_append_vals(builder->gestures.inputs, timed, 1);
    const Input *input = &timed->input;
    switch ((InputKind)input->kind) {
    case INPUT_KEY: {
        RawGesture *key = add_control(builder, index, input);
        if (input->down) {
            builder->typist = key->composes || key_is_printable(input) ? key : NULL;
            builder->paste = key_pastes(input) ? key : NULL;
        }
        break;
    }
    case INPUT_TEXT:
        add_text(builder, index);
        break;
    case INPUT_CLIPBOARD:
        if (builder->paste) {
            builder->paste->composes = true;
            extend(&builder->gestures, builder->paste, index);
        }
        break;
    case INPUT_COMPOSE:
        builder->composing = input->text[0] != '\0';
        if (builder->typist && builder->composing)
            builder->typist->composes = true;
        break;
    case INPUT_MOTION:
        add_motion(builder, index);
        break;
    case INPUT_LOOK:
        add_look(builder, index);
        break;
    case INPUT_WHEEL:
        take_modifiers(builder, begin(&builder->gestures, index));
        break;
    case INPUT_RESIZE:
    case INPUT_CLOSE:
    case INPUT_SECRET:
        begin(&builder->gestures, index);
        break;
    default:
        add_control(builder, index, input);
    }
}

static void release_all(Builder *builder, int client)
{
    while (builder->open->len > 0) {
        const RawGesture *held = builder->open->pdata[builder->open->len - 1];
        const TimedInput *last = input_at(&builder->gestures, gesture_last_member(held));
        TimedInput release = {MAX(last->tick, timeline_last_tick(builder->timeline)), client,
                              input_release(&held->input)};
        if (held->input.kind == INPUT_BUTTON || held->input.kind == INPUT_FINGER) {
            release.input.x = last->input.x;
            release.input.y = last->input.y;
        }
        add_input(builder, &release);
    }
}

Gestures gestures_new(const Timeline *timeline, int client)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    Builder builder = {timeline, .open = open};
    Gestures *gestures = &builder.gestures;
    gestures->inputs = g_array_new(FALSE, FALSE, sizeof(TimedInput));
    gestures->owned = g_ptr_array_new_with_free_func(gesture_free);
    gestures->list = g_ptr_array_new();
    for (guint i = 0; i < timeline->inputs->len; i++)
        if (g_array_index(timeline->inputs, TimedInput, i).process == client)
            add_input(&builder, &g_array_index(timeline->inputs, TimedInput, i));
    release_all(&builder, client);
    drop_foreign_modifiers(gestures, timeline);
    for (guint i = 0; i < gestures->owned->len; i++)
        if (!((RawGesture *)gestures->owned->pdata[i])->used)
            g_ptr_array_add(gestures->list, gestures->owned->pdata[i]);
    return *gestures;
}

void gestures_clear(Gestures *gestures)
{
    g_array_unref(gestures->inputs);
    g_ptr_array_unref(gestures->list);
    g_ptr_array_unref(gestures->owned);
}

void gestures_add_motion(Gestures *gestures, guint first, guint last)
{
    RawGesture *motion = begin(gestures, first);
    for (guint i = first + 1; i <= last; i++)
        if (input_at(gestures, i)->input.kind == INPUT_MOTION)
            extend(gestures, motion, i);
    guint position = gestures->list->len;
    while (position > 0 && gesture_member(gestures->list->pdata[position - 1], 0) > first)
        position--;
    g_ptr_array_insert(gestures->list, (gint)position, motion);
}

char *gesture_chord(const RawGesture *gesture)
{
    Input presses[MAX_MODIFIERS + 1];
    size_t count = 0;
    for (int i = 0; i < gesture->modifier_count; i++)
        presses[count++] = gesture->modifiers[i]->input;
    if (gesture->input.kind == INPUT_KEY || gesture->input.kind == INPUT_PAD_BUTTON)
        presses[count++] = gesture->input;
    return count ? keys_format(presses, count) : NULL;
}

bool gesture_is_chord(const RawGesture *gesture, const char *chord)
{
    g_autoptr(GArray) presses = chord ? keys_parse(chord, NULL) : NULL;
    if (!presses || (int)presses->len != gesture->modifier_count + 1)
        return false;
    for (int i = 0; i < gesture->modifier_count; i++) {
        bool found = false;
        /* SDL numbers the right-hand modifiers four after the left ones. */
        for (int j = 0; j < gesture->modifier_count; j++)
            found |= (gesture->modifiers[j]->input.code - g_array_index(presses, Input, i).code) % 4 == 0;
        if (!found)
            return false;
    }
    return keys_same(&gesture->input, &g_array_index(presses, Input, presses->len - 1));
}

bool gesture_is_key(const RawGesture *gesture, int32_t keycode)
{
    return gesture->input.kind == INPUT_KEY && keys_keycode(&gesture->input) == keycode;
}
