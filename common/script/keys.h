/* The names that scripts give to keys, and the keystrokes behind typed text. Host only.
 *
 * A chord is names joined by "+", such as "Escape", "Ctrl+S" or "Pad A", in any letter case. A name is
 * SDL's, and means that key on a US layout. "A@Q" is the key that types A and sits where a US keyboard
 * has Q, as on AZERTY. Ctrl, Shift, Alt and GUI mean the left ones. "Pad2 Up" is on the second
 * pad. What has no name has a number: "Scancode 100", "Keycode 1073741924", "Pad Button 17". */
#pragma once
#include "common/input.h"

#include <glib.h>
#include <stdbool.h>

/* Returns the Inputs that press CHORD, in order and with their mods, or NULL with ERROR set. */
GArray *keys_parse(const char *chord, GError **error);

/* The chord for COUNT presses of keys or pad buttons. The caller frees it. */
char *keys_format(const Input *presses, size_t count);

/* The key that types CHARACTER on a US layout, and whether with Shift. False if there is none. */
bool keys_for_character(gunichar character, Input *press, bool *shifted);

/* The character that PRESS types on a US layout with its mods, or 0. */
gunichar keys_character(const Input *press);

/* PRESS's own keycode, else that of its key on a US layout. */
int32_t keys_keycode(const Input *press);

/* Whether both are one key, by its place or by what it types, or one button of a pad. */
bool keys_same(const Input *a, const Input *b);

bool keys_is_modifier(const Input *press);
