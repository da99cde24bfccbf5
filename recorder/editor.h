/* What keystrokes do to a line of text, as in any input field. Host only. */
#pragma once
#include "common/input.h"

#include <glib.h>
#include <stdbool.h>

/* Holds only what was typed. The field may have had text before or after it. */
typedef struct Editor {
    GString *text;
    size_t cursor; /* in bytes */
    size_t pasted; /* bytes since the last key: a game may read the clipboard twice */
} Editor;

/* How far a keystroke went. */
typedef enum Reach {
    REACH_INSIDE,
    REACH_AFTER,  /* into any text after what was typed */
    REACH_BEFORE, /* into any text before it */
    REACH_UNKNOWN /* a selection, the clipboard, whole words */
} Reach;

Editor editor_new(void);
void editor_clear(Editor *editor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Editor, editor_clear)

/* Applies INPUT. A key's character counts only if KEYS_TYPE, for a game that has text events off.
 * A secret is inserted as {secret:NAME}. */
Reach editor_apply(Editor *editor, const Input *input, bool keys_type);

/* Whether KEY may be on its way to a character: also with AltGr, and as a dead key. */
bool key_is_printable(const Input *key);

/* Backspace or Delete. */
bool key_erases(const Input *key);

/* One that erases, or Left, Right, Home or End. */
bool key_edits(const Input *key);

bool key_pastes(const Input *key);

/* Select all, cut, paste or undo. */
bool key_is_editing_shortcut(const Input *key);
