/* The library of globals.c. */
#pragma once

typedef struct Settings {
    int volume;
} Settings;

/* The program uses it, and so has its own copy. */
extern Settings library_settings;
