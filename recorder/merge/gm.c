/* GM commands that the game reported, each in place of the input that led to it, so that it runs once. */
#include "common/script/keys.h"
#include "recorder/merge/me.h"
#include "recorder/merge/merge.h"

#include <SDL_keycode.h>

enum {
    MAX_LAG_MS = 5000, /* from the submit key to the server's report */
    MAX_OPENERS = 2,   /* a key for the console, a click for its field */
    MAX_LINE_KEYS = 8192,
};

/* A reported command, and the gestures from its first letter to its submit key. */
typedef struct Line {
    const TimedGm *run;
    Range range; /* first is -1 if it was not typed here */
} Line;

static bool ends_with_command(const char *text, const GmRun *gm)
{
    g_autofree char *line = text_normalise(text), *command = text_normalise(gm->command);
    return *command && g_str_has_suffix(line, command);
}

/* Takes in what stands before the command in its line, such as "/". */
static int line_start(const Merge *merge, int first)
{
    for (const RawGesture *before; gesture_may_type(before = merge_gesture(merge, first - 1)); first--) {
        const char *prefix = merge->config->console_prefix;
        bool is_prefix =
            before->text && (g_str_equal(before->text, "/") || (prefix && strstr(prefix, before->text)));
        if (!before->typed && !is_prefix)
            break;
    }
    return first;
}

/* The first of the keys before SUBMIT that spell the command, or -1. */
static int spelt_from(const Merge *merge, int submit, const GmRun *gm)
{
    int first = submit;
    while (first > submit - MAX_LINE_KEYS && gesture_may_type(merge_gesture(merge, first - 1)))
        first--;
    int found = -1;
    for (; first < submit; first++) {
        g_autofree char *text = typing_text(merge, (Range){first, submit - 1});
        if (ends_with_command(text, gm))
            found = first;
        else if (found >= 0 || strlen(text) < strlen(gm->command) / 2)
            break;
    }
    return found < 0 ? -1 : line_start(merge, found);
}

static bool is_return(const RawGesture *gesture)
{
    return gesture_is_key(gesture, SDLK_RETURN) || gesture_is_key(gesture, SDLK_KP_ENTER);
}

/* The history, completion and the clipboard fill a line without spelling it. */
static bool fills_line(const RawGesture *gesture)
{
    return gesture && !gesture->used &&
           (gesture->typed || gesture_is_key(gesture, SDLK_UP) || gesture_is_key(gesture, SDLK_DOWN) ||
            gesture_is_key(gesture, SDLK_TAB) || key_edits(&gesture->input) ||
            key_is_editing_shortcut(&gesture->input));
}

/* The same as spelt_from(), for a line that the state shows to hold the command. */
static int filled_from(const Merge *merge, int submit, const GmRun *gm)
{
    int first = submit, tick = merge_gesture(merge, submit)->first_tick;
    while (fills_line(merge_gesture(merge, first - 1)))
        first--;
    FOR_EACH_CHANGE (change, &merge->changes, merge_gesture(merge, first)->first_tick, tick) {
        const Value *value = change_value_at(change, tick);
        const char *text = value->kind == VALUE_STRING ? value->string : change_text(change);
        if (text && value_is_on(value) && ends_with_command(text, gm))
            return first;
    }
    return -1;
}

/* Looks only at gestures after TAKEN, which earlier commands have. */
static Range find_line(const Merge *merge, const TimedGm *run, int taken)
{
    int latest = merge_last_begun(merge, run->tick);
    for (int submit = taken + 1; submit <= latest; submit++) {
        const RawGesture *gesture = merge_gesture(merge, submit);
        if (gesture_may_type(gesture) || merge_elapsed_ms(merge, gesture->last_tick, run->tick) > MAX_LAG_MS)
            continue;
        int first = spelt_from(merge, submit, &run->gm);
        if (first < 0 && (is_return(gesture) || gesture_is_chord(gesture, merge->config->console_submit)))
            first = filled_from(merge, submit, &run->gm);
        if (first > taken)
            return (Range){first, submit};
    }
    return (Range){-1, -1};
}

typedef enum Effects { EFFECTS_UNSEEN, EFFECTS_UNDONE, EFFECTS_FOCUS, EFFECTS_LAST } Effects;

static gboolean is_widget_path(void *path, void *history, void *user)
{
    return g_str_has_prefix(path, PATH_WIDGET);
}

static bool has_widgets(const Merge *merge)
{
    return g_hash_table_find(merge->timeline->histories, is_widget_path, NULL) != NULL;
}

/* What is left at END_TICK of what the gesture at INDEX did to the interface. Widgets tell best. */
static Effects effects_at(const Merge *merge, int index, int end_tick)
{
    int start = merge_gesture(merge, index)->first_tick, answered = merge_answered_tick(merge, index);
    Effects widgets = EFFECTS_UNSEEN, texts = EFFECTS_UNSEEN;
    FOR_EACH_CHANGE (change, &merge->changes, start, answered) {
        bool was_on = value_is_on(change_value_at(change, start));
        if (was_on == value_is_on(change_value_at(change, answered)))
            continue;
        bool is_undone = was_on == value_is_on(change_value_at(change, end_tick));
        if (change_is_widget(change, ".focused"))
            widgets = MAX(widgets, is_undone ? EFFECTS_UNDONE : EFFECTS_FOCUS);
        else if (change_is_widget(change, ".visible"))
            widgets = MAX(widgets, is_undone ? EFFECTS_UNDONE : EFFECTS_LAST);
        else if (change_text(change) && !was_on)
            texts = MAX(texts, is_undone ? EFFECTS_UNDONE : EFFECTS_LAST);
    }
    /* A toast that the command's reply replaces is undone too, and the click or key behind it must stay. */
    bool text_tells = merge_gesture(merge, index)->input.kind == INPUT_KEY && !has_widgets(merge);
    return widgets == EFFECTS_UNSEEN && text_tells ? texts : widgets;
}

static bool is_tap_or_click(const Merge *merge, const RawGesture *gesture)
{
    return gesture && (gesture->input.kind == INPUT_KEY || gesture->input.kind == INPUT_BUTTON) &&
           merge_duration_ms(merge, gesture) < 2 * HOLD_MS && !gesture->typed;
}

/* Whether the gesture at INDEX did no more than make way for the lines that end with the gesture LAST. */
static bool only_opened(const Merge *merge, int index, int last)
{
    const RawGesture *opener = merge_unused(merge, index), *next = merge_gesture(merge, last + 1);
    if (!is_tap_or_click(merge, opener))
        return false;
    if (gesture_is_chord(opener, merge->config->console_open))
        return !merge->config->console_close || !next ||
               gesture_is_chord(merge_gesture(merge, last), merge->config->console_close);
    Effects effects = effects_at(merge, index, merge_answered_tick(merge, last));
    if (effects == EFFECTS_FOCUS)
        return !next || next->input.kind != INPUT_KEY;
    if (effects == EFFECTS_UNSEEN)
        return opener->input.kind == INPUT_KEY &&
               input_same_control(&opener->input, &merge_gesture(merge, last)->input);
    return effects == EFFECTS_UNDONE;
}

static Range with_openers(const Merge *merge, Range lines, int last)
{
    Range range = {lines.first, last};
    while (lines.first - range.first < MAX_OPENERS && only_opened(merge, range.first - 1, last))
        range.first--;
    return range;
}

/* The next gesture closed the console if, with it, more of what came before is undone. */
static Range with_opening_and_closing(const Merge *merge, Range lines)
{
    Range open = with_openers(merge, lines, lines.last);
    const RawGesture *closer = merge_unused(merge, lines.last + 1);
    if (!is_tap_or_click(merge, closer))
        return open;
    Range closed = with_openers(merge, lines, lines.last + 1);
    bool is_closing_key = closer->input.kind == INPUT_KEY;
    if (!is_closing_key && closed.first < lines.first)
        is_closing_key = effects_at(merge, lines.last + 1, merge_gesture(merge, closed.first)->first_tick) ==
                         EFFECTS_UNDONE;
    return closed.first < open.first && is_closing_key ? closed : open;
}

static void describe(const Merge *merge, Action *action, const GmRun *gm)
{
    const Value *ids[MAX_CLIENTS];
    for (int i = 0; i < MAX_CLIENTS; i++) {
        g_autofree char *path = g_strconcat(process_prefix(i), PATH_ME, NULL);
        ids[i] = timeline_value(merge->timeline, path, action->last_tick);
    }
    action->kind = gm->is_code ? ACTION_GM_FUNCTION : ACTION_GM;
    action->text =
        gm->is_code ? me_in_code(merge->timeline->facts, gm) : me_in_command(merge->timeline->facts, gm, ids);
}

/* LINES follow each other directly, as in one opening of a console. */
static void merge_lines(Merge *merge, const Line *lines, guint count)
{
    Range all = with_opening_and_closing(merge, (Range){lines[0].range.first, lines[count - 1].range.last});
    for (guint i = 0; i < count; i++) {
        Range range = {i == 0 ? all.first : lines[i].range.first,
                       i == count - 1 ? all.last : lines[i].range.last};
        if (lines[i].run->gm.accepted)
            describe(merge, merge_add(merge, ACTION_GM, range), &lines[i].run->gm);
        merge_use(merge, range);
    }
}

/* One that a click or a key set off, as on a debug panel, runs again when that is replayed. */
static void merge_untyped(Merge *merge, const TimedGm *run)
{
    const RawGesture *cause = merge_unused(merge, merge_last_begun(merge, run->tick));
    bool was_set_off = is_tap_or_click(merge, cause) &&
                       merge_elapsed_ms(merge, cause->last_tick, run->tick) < 2 * ANSWER_MS &&
                       !merge_follows_sent_command(merge, cause->last_tick, run->tick);
    if (!run->gm.accepted || was_set_off)
        return;
    describe(merge, merge_add_empty(merge, ACTION_GM, run->tick, AFTER_ALL_INPUT - 1), &run->gm);
}

static int client_of(const Merge *merge, const TimedGm *run)
{
    for (int client = 1; run->process == PROCESS_SERVER && client < MAX_CLIENTS; client++) {
        g_autofree char *path = g_strconcat(process_prefix(client), PATH_ME, NULL);
        if (value_equal(timeline_value(merge->timeline, path, run->tick),
                        &(Value){VALUE_INT, .integer = run->gm.player}))
            return client;
    }
    return run->process == PROCESS_SERVER ? 0 : run->process;
}

void merge_gm(Merge *merge)
{
    g_autoptr(GArray) typed = g_array_new(FALSE, FALSE, sizeof(Line));
    g_autoptr(GPtrArray) untyped = g_ptr_array_new();
    int taken = -1;
    for (guint i = 0; i < merge->timeline->gms->len; i++) {
        Line line = {&g_array_index(merge->timeline->gms, TimedGm, i)};
        if (client_of(merge, line.run) != merge->client)
            continue;
        line.range = find_line(merge, line.run, taken);
        taken = MAX(taken, line.range.last);
        if (line.range.first >= 0)
            g_array_append_val(typed, line);
        else
            g_ptr_array_add(untyped, (void *)line.run);
    }
    const Line *lines = (const Line *)typed->data;
    for (guint first = 0, end; first < typed->len; first = end) {
        for (end = first + 1; end < typed->len && lines[end].range.first == lines[end - 1].range.last + 1;)
            end++;
        merge_lines(merge, lines + first, end - first);
    }
    for (guint i = 0; i < untyped->len; i++)
        merge_untyped(merge, untyped->pdata[i]);
}
