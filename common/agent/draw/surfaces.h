/* The text on SDL surfaces. Only surfaces that have had some get a sheet. Game process only, with
 * SHEETS_LOCKED unless noted. */
#pragma once
#include "common/agent/draw/sheet.h"

/* Returns NULL if SURFACE has never had text. */
Sheet *surface_find_sheet(SDL_Surface *surface);

/* Makes the sheet if need be. */
Sheet *surface_sheet(SDL_Surface *surface);

void surface_forget(SDL_Surface *surface);

/* Paints PIXELS over SHEET at X, Y, with the text of the surface that they belong to or were copied from. */
void surfaces_upload(Sheet *sheet, const Pixels *pixels, int x, int y);

/* Makes SHEET a copy of SURFACE. */
void surface_upload(Sheet *sheet, SDL_Surface *surface);

/* Drops the texts in AREA that the game has written over by itself, and remembers how the others look. */
void surface_check(SDL_Surface *surface, Sheet *sheet, Box area);

/* Notes that all of SOURCE has been blitted to AREA of TARGET. */
void surface_note_blit(SDL_Surface *source, SDL_Surface *target, Box area);

/* Takes the lock itself. */
void surfaces_forget_window(SDL_Window *window);
