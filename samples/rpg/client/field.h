/* One line of UTF-8 text that is being edited. */
#pragma once
#include <SDL.h>
#include <stdbool.h>

enum { FIELD_SIZE = 400 };

typedef struct Field {
    char text[FIELD_SIZE];
    size_t caret; /* in bytes */
    size_t max_characters;
    bool secret;
    const char *hint;     /* shown while it is empty */
    void (*submit)(void); /* on Return */
} Field;

/* Inserts TEXT at the caret, if it fits. */
void field_insert(Field *field, const char *text);
void field_press(Field *field, SDL_Keycode key);
void field_clear(Field *field);
