/* The keyboard, mouse, touch screen and clipboard that the game sees. Game process only.
 * Each takes Inputs, and keeps its polled state in step with the events that it posts. */
#pragma once
#include "common/agent/input/windows.h"

void keyboard_press(const Input *input);
void keyboard_type(const Input *input);
void keyboard_compose(const Input *input);
void keyboard_release_all(void);

void mouse_move(const Input *input);
void mouse_look(const Input *input);
void mouse_press(const Input *input);
void mouse_scroll(const Input *input);
bool mouse_is_relative(void);

/* Moves the pointer, and for INPUT_FINGER works the left button, as SDL does for a first finger. */
void mouse_follow_finger(const Input *input);

void touch_press(const Input *input);
void touch_move(const Input *input);

/* Posts the finger event of TYPE that SDL makes from the mouse, if the game has asked for those. */
void touch_follow_mouse(Uint32 type, Window *window, SDL_Point logical);

void clipboard_fill(const Input *input);

/* Whether the game has set the boolean hint NAME, else FALLBACK. */
bool hint_is_set(const char *name, bool fallback);
