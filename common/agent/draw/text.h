/* Turns the marks on each window's last frame into the texts that a person reads there. Game process only.
 * These functions take the sheets' lock themselves. */
#pragma once
#include "common/agent/draw/frame.h"

/* WINDOW now shows SCREEN, which may be NULL. */
void text_show(SDL_Window *window, const Sheet *screen, View view);
void text_forget(SDL_Window *window);

/* Obeys WIRE_WATCH_LAYOUT, from the next frame on. */
void text_watch_layout(void);

/* Publishes PATH_TEXT, if any window's text has changed. */
void text_publish(void);

/* Where on a screen to put a text that is drawn nobody knows where. */
#define UNKNOWN_PLACE ((Box){0, 0, 1.0F / 64, 1.0F / 64})
