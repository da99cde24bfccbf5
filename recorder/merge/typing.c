/* Turns each run of typing into its final text. */
#include "recorder/merge/merge.h"

/* A widget's text around a run of keys. */
typedef struct Field {
    const char *before, *after;
} Field;

static Reach typing_apply(const Merge *merge, const RawGesture *gesture, Editor *editor, bool keys_type)
{
    Reach furthest = REACH_INSIDE;
    for (guint i = 0; i < gesture->members->len; i++) {
        const Input *input = &merge_input(merge, gesture_member(gesture, i))->input;
        if (gesture->composes && input->kind == INPUT_KEY)
            continue;
        Reach reach = editor_apply(editor, input, keys_type);
        furthest = MAX(furthest, reach);
    }
    return furthest;
}

bool typing_lacks_text_events(const Merge *merge, Range range)
{
    for (int i = range.first; i <= range.last; i++)
        if (merge_gesture(merge, i)->text)
            return false;
    return true;
}

char *typing_text(const Merge *merge, Range range)
{
    g_auto(Editor) editor = editor_new();
    bool keys_type = typing_lacks_text_events(merge, range);
    for (int i = range.first; i <= range.last; i++)
        typing_apply(merge, merge_gesture(merge, i), &editor, keys_type);
    return g_strdup(editor.text->str);
}

static void add_typing(Merge *merge, Range range, const char *text, bool replace)
{
    if (!*text && !replace) {
        merge_use(merge, range);
        return;
    }
    Action *action = merge_add(merge, ACTION_TYPE, range);
    action->text = g_strdup(text);
    action->replace = replace;
    for (int i = range.first; i <= range.last; i++)
        action->key_repeat |=
            merge_gesture(merge, i)->repeats > 0 && gesture_is_key(merge_gesture(merge, i), '\b');
}

static const char *string_or_empty(const Value *value)
{
    return value->kind == VALUE_STRING ? value->string : "";
}

/* False unless exactly one widget's text changed, and the state shows how the last key left it. */
static bool find_field(const Merge *merge, Range range, Field *field)
{
    int start = merge_gesture(merge, range.first)->first_tick, end = merge_answered_tick(merge, range.last);
    if (end <= merge_gesture(merge, range.last)->first_tick)
        return false;
    const Change *found = NULL;
    FOR_EACH_CHANGE (change, &merge->changes, start, end) {
        if (!change_is_widget(change, ".text"))
            continue;
        if (found && found->history != change->history)
            return false;
        found = change;
    }
    if (!found || change_value_at(found, start)->kind != VALUE_STRING)
        return false;
    *field = (Field){change_value_at(found, start)->string, string_or_empty(change_value_at(found, end))};
    return change_value_at(found, end)->kind == VALUE_STRING;
}

static bool corrects(const RawGesture *gesture)
{
    return gesture && !gesture->used && !gesture->composes &&
           (key_edits(&gesture->input) || key_is_editing_shortcut(&gesture->input));
}

static void merge_into_field(Merge *merge, Range range, Field field)
{
    bool corrected = false;
    for (int i = range.first; i <= range.last; i++)
        corrected |= corrects(merge_gesture(merge, i));
    if (!g_str_has_prefix(field.after, field.before)) {
        add_typing(merge, range, field.after, true);
    } else if (corrected) {
        add_typing(merge, range, field.after + strlen(field.before), false);
    } else {
        /* What was typed, not what arrived: a field's limit or filter may be what the test is about. */
        g_autofree char *text = typing_text(merge, range);
        add_typing(merge, range, text, false);
    }
}

/* The end of the longest start of RANGE that one typed text can stand for, or the index before RANGE.
 * ALLOWED is how far its keys may reach without meeting other text. */
static int mergeable_end(const Merge *merge, Range range, Reach allowed)
{
    g_auto(Editor) editor = editor_new();
    bool keys_type = typing_lacks_text_events(merge, range);
    int end = range.first - 1;
    for (int i = range.first; i <= range.last; i++) {
        if (typing_apply(merge, merge_gesture(merge, i), &editor, keys_type) > allowed)
            break;
        if (editor.cursor == editor.text->len || i == range.last)
            end = i;
    }
    return end;
}

/* Keys that may have touched other text are left to be presses. */
static void merge_without_field(Merge *merge, Range range)
{
    Reach allowed = typed_into_empty(merge, range.first)              ? REACH_BEFORE
                    : corrects(merge_gesture(merge, range.first - 1)) ? REACH_INSIDE
                                                                      : REACH_AFTER;
    while (range.first <= range.last) {
        int end = mergeable_end(merge, range, allowed);
        if (end >= range.first) {
            g_autofree char *text = typing_text(merge, (Range){range.first, end});
            add_typing(merge, (Range){range.first, end}, text, false);
        }
        range.first = MAX(end, range.first) + 1;
        allowed = REACH_INSIDE;
    }
}

static bool is_typed(const RawGesture *gesture)
{
    return gesture && gesture->typed && !gesture->used && gesture->input.kind != INPUT_SECRET;
}

static bool is_typed_or_corrects(const RawGesture *gesture)
{
    return is_typed(gesture) || corrects(gesture);
}

static Range run_from(const Merge *merge, int first, bool (*belongs)(const RawGesture *))
{
    Range run = {first, first};
    while (belongs(merge_gesture(merge, run.last + 1)))
        run.last++;
    return run;
}

static bool borders_on_secret(const Merge *merge, Range run)
{
    const RawGesture *before = merge_gesture(merge, run.first - 1),
                     *after = merge_gesture(merge, run.last + 1);
    return (before && before->input.kind == INPUT_SECRET) || (after && after->input.kind == INPUT_SECRET);
}

static void merge_fields(Merge *merge)
{
    for (int i = 0; i < merge_count(merge); i++) {
        if (!is_typed_or_corrects(merge_gesture(merge, i)))
            continue;
        Range run = run_from(merge, i, is_typed_or_corrects);
        Field field;
        if (!borders_on_secret(merge, run) && find_field(merge, run, &field))
            merge_into_field(merge, run, field);
        i = run.last;
    }
}

void merge_typing(Merge *merge)
{
    merge_fields(merge);
    for (int i = 0; i < merge_count(merge); i++) {
        const RawGesture *gesture = merge_unused(merge, i);
        if (gesture && gesture->input.kind == INPUT_SECRET) {
            merge_add(merge, ACTION_SECRET, (Range){i, i})->text = g_strdup(gesture->input.text);
        } else if (is_typed(gesture)) {
            Range run = run_from(merge, i, is_typed);
            merge_without_field(merge, run);
            i = run.last;
        }
    }
}
