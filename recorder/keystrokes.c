#include "recorder/keystrokes.h"

#include "common/script/keys.h"

#include <SDL_keycode.h>

enum {
    TYPO_BYTES = 4,    /* a typo is noticed within this many */
    PREFIX_BYTES = 3,  /* fewer than this match by chance */
    TELLING_BYTES = 6, /* this many, if they are half of it, give a secret away */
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
    if (strchr(editor.text->str + editor.text->len - MIN(editor.text->len, TYPO_BYTES), *secret))
        reading->risk = MAX(reading->risk, RISK_INITIAL);
}

Reading keystrokes_read(const GArray *strokes, const Secrets *secrets)
{
    Reading reading = {RISK_NONE, SIZE_MAX};
    GHashTableIter values;
    void *value;
    g_hash_table_iter_init(&values, secrets_values(secrets));
    while (g_hash_table_iter_next(&values, NULL, &value))
        read_for(strokes, value, &reading);
    return reading;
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

const char *keystrokes_unfinished(const char *text, const Secrets *secrets, const char **part)
{
    for (*part = text; strlen(*part) >= TELLING_BYTES; ++*part) {
        GHashTableIter values;
        void *name, *value;
        g_hash_table_iter_init(&values, secrets_values(secrets));
        while (g_hash_table_iter_next(&values, &name, &value))
            if (g_str_has_prefix(value, *part) && 2 * strlen(*part) >= strlen(value))
                return name;
    }
    return NULL;
}
