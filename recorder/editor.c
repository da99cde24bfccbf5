#include "recorder/editor.h"

#include "common/script/keys.h"

#include <SDL_keycode.h>

Editor editor_new(void)
{
    return (Editor){.text = g_string_new(NULL)};
}

void editor_clear(Editor *editor)
{
    if (editor->text)
        g_string_free(g_steal_pointer(&editor->text), TRUE);
}

static bool is_shortcut(const Input *key)
{
    return key->mods & (KMOD_CTRL | KMOD_LALT | KMOD_GUI) && !(key->mods & (KMOD_RALT | KMOD_MODE));
}

bool key_is_printable(const Input *key)
{
    if (key->kind != INPUT_KEY || is_shortcut(key))
        return false;
    Input plain = *key;
    plain.mods = KMOD_NUM;
    Input by_position = {.kind = INPUT_KEY, .code = key->code};
    bool is_dead_key = !(keys_keycode(key) & ~SDLK_SCANCODE_MASK) || key->code == SDL_SCANCODE_NONUSBACKSLASH;
    return keys_character(&plain) || (is_dead_key && keys_character(&by_position));
}

bool key_erases(const Input *key)
{
    return key->kind == INPUT_KEY &&
           (keys_keycode(key) == SDLK_BACKSPACE || keys_keycode(key) == SDLK_DELETE);
}

bool key_edits(const Input *key)
{
    int32_t keycode = key->kind == INPUT_KEY ? keys_keycode(key) : SDLK_UNKNOWN;
    return key_erases(key) || keycode == SDLK_LEFT || keycode == SDLK_RIGHT || keycode == SDLK_HOME ||
           keycode == SDLK_END;
}

bool key_pastes(const Input *key)
{
    return key->kind == INPUT_KEY && ((key->mods & KMOD_CTRL && keys_keycode(key) == SDLK_v) ||
                                      (key->mods & KMOD_SHIFT && keys_keycode(key) == SDLK_INSERT));
}

bool key_is_editing_shortcut(const Input *key)
{
    int32_t keycode = key->kind == INPUT_KEY && key->mods & KMOD_CTRL ? keys_keycode(key) : SDLK_UNKNOWN;
    return keycode == SDLK_a || keycode == SDLK_x || keycode == SDLK_v || keycode == SDLK_z;
}

static void insert(Editor *editor, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_insert(editor->text, (gssize)editor->cursor, valid);
    editor->cursor += strlen(valid);
}

static Reach step_back(Editor *editor, bool erase)
{
    if (editor->cursor == 0)
        return REACH_BEFORE;
    const char *cursor = editor->text->str + editor->cursor;
    gssize width = cursor - g_utf8_prev_char(cursor);
    editor->cursor -= (size_t)width;
    if (erase)
        g_string_erase(editor->text, (gssize)editor->cursor, width);
    return REACH_INSIDE;
}

static Reach step_forward(Editor *editor, bool erase)
{
    if (editor->cursor == editor->text->len)
        return REACH_AFTER;
    const char *cursor = editor->text->str + editor->cursor;
    gssize width = g_utf8_next_char(cursor) - cursor;
    if (erase)
        g_string_erase(editor->text, (gssize)editor->cursor, width);
    else
        editor->cursor += (size_t)width;
    return REACH_INSIDE;
}

static Reach edit(Editor *editor, const Input *key)
{
    if (is_shortcut(key) || (key->mods & KMOD_SHIFT && !key_erases(key)))
        return REACH_UNKNOWN;
    switch (keys_keycode(key)) {
    case SDLK_HOME:
        editor->cursor = 0;
        return REACH_BEFORE;
    case SDLK_END:
        editor->cursor = editor->text->len;
        return REACH_AFTER;
    case SDLK_BACKSPACE:
    case SDLK_LEFT:
        return step_back(editor, key_erases(key));
    default:
        return step_forward(editor, key_erases(key));
    }
}

static void paste(Editor *editor, const Input *part)
{
    if (part->code == 0) {
        editor->cursor -= editor->pasted;
        g_string_erase(editor->text, (gssize)editor->cursor, (gssize)editor->pasted);
        editor->pasted = 0;
    }
    size_t start = editor->cursor;
    insert(editor, part->text);
    editor->pasted += editor->cursor - start;
}

static Reach press(Editor *editor, const Input *key, bool keys_type)
{
    if (key_edits(key))
        return edit(editor, key);
    if (key_is_editing_shortcut(key))
        return REACH_UNKNOWN;
    if (keys_type && keys_character(key)) {
        char character[8] = "";
        g_unichar_to_utf8(keys_character(key), character);
        insert(editor, character);
    }
    return REACH_INSIDE;
}

Reach editor_apply(Editor *editor, const Input *input, bool keys_type)
{
    if (input->kind == INPUT_CLIPBOARD)
        paste(editor, input);
    else if (input->kind != INPUT_KEY || input->down)
        editor->pasted = 0;
    if (input->kind == INPUT_KEY && input->down)
        return press(editor, input, keys_type);
    if (input->kind == INPUT_TEXT)
        insert(editor, input->text);
    if (input->kind == INPUT_SECRET) {
        g_autofree char *placeholder = g_strdup_printf("{secret:%s}", input->text);
        insert(editor, placeholder);
    }
    return REACH_INSIDE;
}
