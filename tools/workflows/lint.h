/* Finds mistakes in scripts, in the modules that they use and in retake.yaml, without starting the game.
 * Host only. What a script computes is given the benefit of the doubt. */
#pragma once
#include "player/suite/catalog.h"

typedef struct Diagnostic {
    char *file; /* relative to the project */
    int line, column;
    bool is_error; /* else a warning */
    char *message;
} Diagnostic;

/* A new array of Diagnostic for ENTRIES of CATALOG, by file and position. */
GArray *lint_tests(const Config *config, const Catalog *catalog, const GPtrArray *entries);
