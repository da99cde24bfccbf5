/* What lint's rules share. Host only. */
#pragma once
#include "common/script/syntax_steps.h"
#include "player/runtime.h"
#include "tools/workflows/lint.h"

typedef struct Linter {
    const Config *config;
    const Catalog *catalog;
    Runtime *runtime;        /* lends its bindings; it runs no script */
    GHashTable *known_paths; /* from lint_known_paths() */
    GHashTable *modules;     /* file -> Unit */
    GArray *diagnostics;
} Linter;

/* A script or a module. */
typedef struct Unit {
    Linter *linter;
    char *file;
    char *side;     /* the folder of a script's side files; NULL for a module */
    Syntax *syntax; /* NULL if it is broken */
} Unit;

void lint_error(const Unit *unit, const Node *node, const char *format, ...) G_GNUC_PRINTF(3, 4);
void lint_warning(const Unit *unit, const Node *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Each of these rules looks at one node of any kind. */

/* GLOBALS is the set of those that the test or its modules assign. */
void lint_name(const Unit *unit, const Node *node, GHashTable *globals);
void lint_arguments(const Unit *unit, const Node *node);
void lint_checks(const Unit *unit, const Node *node);
void lint_paths(const Unit *unit, const Node *node);
void lint_references(const Unit *unit, const Node *node);
void lint_gm(const Unit *unit, const Node *node);
void lint_loop(const Unit *unit, const Node *node);

void lint_steps(const Unit *unit);

/* The state paths in the project's latest journals, by their shape. */
GHashTable *lint_known_paths(const Config *config);
