#include "recorder/keystrokes.h"

#include "common/script/keys.h"
#include "recorder/likeness.h"

#include <SDL_keycode.h>

enum {
    TYPO_BYTES = 4,   /* a typo is noticed within this many */
    PREFIX_BYTES = 3, /* fewer than this match by chance */

};

bool keystroke_continues_line(const Input *input)
{
    if (input->kind != INPUT_KEY)
        return input->kind == INPUT_TEXT || input->kind == INPUT_COMPOSE || input->kind == INPUT_CLIPBOARD;
    return input->down && (key_is_printable(input) || key_edits(input) || key_pastes(input) ||
                           keys_is_modifier(input) || keys_keycode(input) == SDLK_CAPSLOCK);
}

bool keystroke_ends_line(const Input *input)
{
    bool is_press = input->kind == INPUT_KEY || input->kind == INPUT_BUTTON || input->kind == INPUT_FINGER ||
                    input->kind == INPUT_PAD_BUTTON;
    return is_press && input->down && !keystroke_continues_line(input);
}

static const Input *stroke_at(const GArray *strokes, guint index)
{
    return &g_array_index(strokes, Input, index);
}

static bool lacks_text_events(const GArray *strokes)
{
    for (guint i = 0; i < strokes->len; i++)
        if (stroke_at(strokes, i)->kind == INPUT_TEXT)
            return false;
    return true;
}

static size_t common_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* Raises READING for what TEXT holds of SECRET. Returns the length of the longest start of it there. */
static size_t look_for(const char *secret, const char *text, Reading *reading)
{
    size_t longest = 0;
    for (const char *at = strchr(text, *secret); at; at = strchr(at + 1, *secret)) {
        size_t length = common_length(secret, at);
        if (length < PREFIX_BYTES && secret[length])
            continue;
        reading->risk = MAX(reading->risk, secret[length] ? RISK_PREFIX : RISK_SECRET);
        reading->position = MIN(reading->position, (size_t)(at - text));
        longest = MAX(longest, length);
    }
    return longest;
}

/* The first letter may be the typo, or Caps Lock be on. */
static bool may_be_under_way(const char *secret, const GString *text)
{
    const char *recent = text->str + text->len - MIN(text->len, TYPO_BYTES);
    for (const char *at = recent; at[0] && at[1]; at++)
        if (strcasestr(secret, (char[]){at[0], at[1], '\0'}))
            return true;
    return strchr(recent, *secret) != NULL;
}

static void read_for(const GArray *strokes, const char *secret, Reading *reading)
{
    g_auto(Editor) editor = editor_new();
    bool keys_type = lacks_text_events(strokes);
    size_t longest = 0, left = 0;
    for (guint i = 0; i < strokes->len; i++) {
        editor_apply(&editor, stroke_at(strokes, i), keys_type);
        left = look_for(secret, editor.text->str, reading);
        longest = MAX(longest, left);
    }
    if (longest > PREFIX_BYTES && longest > left)
        reading->risk = RISK_SECRET;
    if (may_be_under_way(secret, editor.text))
        reading->risk = MAX(reading->risk, RISK_INITIAL);
}

static void look_for_likeness(const char *text, const Secrets *secrets, Reading *reading)
{
    Likeness likeness = likeness_find(text, secrets);
    if (likeness.name)
        *reading = (Reading){RISK_SECRET, MIN(reading->position, likeness.start)};
}

/* Looks at the line as it is, and as it was before each correction. */
static void read_for_likeness(const GArray *strokes, const Secrets *secrets, Reading *reading)
{
    g_auto(Editor) editor = editor_new();
    bool keys_type = lacks_text_events(strokes);
    for (guint i = 1; i <= strokes->len; i++) {
        editor_apply(&editor, stroke_at(strokes, i - 1), keys_type);
        if (i == strokes->len || (key_edits(stroke_at(strokes, i)) && !key_edits(stroke_at(strokes, i - 1))))
            look_for_likeness(editor.text->str, secrets, reading);
    }
}

Reading keystrokes_read(const GArray *strokes, const Secrets *secrets)
{
    Reading reading = {RISK_NONE, SIZE_MAX};
    read_for_likeness(strokes, secrets, &reading);
    GHashTableIter values;
    void *value;
    g_hash_table_iter_init(&values, secrets_values(secrets));
    while (g_hash_table_iter_next(&values, NULL, &value))
        read_for(strokes, value, &reading);
    return reading;
}

char *keystrokes_text(const GArray *strokes)
{
    g_auto(Editor) editor = editor_new();
    bool keys_type = lacks_text_events(strokes);
    for (guint i = 0; i < strokes->len; i++)
        editor_apply(&editor, stroke_at(strokes, i), keys_type);
    return g_strdup(editor.text->str);
}

/* A character begins with its key, and before that with any Shift, dead key or unfinished IME text. */
static guint character_start(const GArray *strokes, guint index)
{
    bool keys_type = lacks_text_events(strokes);
    for (; index > 0; index--) {
        const Input *before = stroke_at(strokes, index - 1);
        if (before->kind == INPUT_TEXT || key_edits(before) || (keys_type && keys_character(before)))
            break;
    }
    return index;
}

Outline keystrokes_outline(const GArray *strokes, size_t position)
{
    g_auto(Editor) editor = editor_new();
    bool keys_type = lacks_text_events(strokes);
    g_autofree char *kept = NULL;
    Outline outline = {.first = strokes->len};
    for (guint i = 0; i < strokes->len; i++) {
        bool has_begun = outline.first < strokes->len;
        if (!has_begun) {
            g_free(kept);
            kept = g_strdup(editor.text->str);
        }
        Reach reach = editor_apply(&editor, stroke_at(strokes, i), keys_type);
        outline.erased += has_begun && reach == REACH_BEFORE && key_erases(stroke_at(strokes, i));
        if (!has_begun && editor.text->len > position)
            outline.first = character_start(strokes, i);
    }
    const char *same_end;
    g_utf8_validate(editor.text->str, kept ? (gssize)common_length(kept, editor.text->str) : 0, &same_end);
    outline.erased += kept ? (int)g_utf8_strlen(kept + (same_end - editor.text->str), -1) : 0;
    outline.text = g_strdup(same_end);
    return outline;
}
