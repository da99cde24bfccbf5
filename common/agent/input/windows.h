/* The game's windows as it sees them, the same with a real display as without. Game process only.
 * SDL has a plain window behind each; its flags, place, focus and events are the agent's. */
#pragma once
#include "common/agent/areas.h"

typedef struct Window {
    SDL_Window *handle;
    Uint32 id;
    Uint32 flags; /* as the game sees them, but for focus */
    SDL_Point size;
    SDL_Point plain_size, plain_position; /* while neither fullscreen nor maximized */
    SDL_Point mode_size;                  /* from SDL_SetWindowDisplayMode, or 0 */
    SDL_Point logical_size;
    SDL_FPoint scale, offset; /* a point in the window is logical * scale + offset */
} Window;

/* Each returns NULL if there is no such window. A Window stays valid until the game destroys it. */
Window *windows_at(int number);
Window *windows_find(const SDL_Window *handle);
Window *windows_keyboard_focus(void);
Window *windows_mouse_focus(void);

/* Takes in a window that SDL has just made, hidden as far as the game knows. NULL if there are too many. */
Window *windows_add(SDL_Window *handle, Uint32 flags);

/* Forgets windows that SDL has destroyed by itself. */
void windows_refresh(void);

/* WINDOW may be NULL. */
void windows_set_keyboard_focus(Window *window);
void windows_set_mouse_focus(Window *window);
Uint32 window_id(const Window *window);

void window_post(const Window *window, SDL_WindowEventID what, SDL_Point data);
void window_set_shown(Window *window, bool shown);
SDL_Point window_position(const Window *window);

/* Gives the real window SIZE, or as near as its limits allow. Returns whether its size changed. */
bool window_set_size(Window *window, SDL_Point size);

/* Posts the events of a change of size that the game did not ask for by SDL_SetWindowSize. */
void window_post_resized(const Window *window);

/* Brings the logical size, scale and offset up to date with the window's renderer. */
void window_measure(Window *window);
SDL_Point window_to_logical(const Window *window, SDL_Point point);
SDL_Point window_from_logical(const Window *window, SDL_Point point);

void windows_resize(const Input *input);
void windows_announce_resize(const Input *input);
void windows_change_focus(const Input *input);
void windows_close(const Input *input);
