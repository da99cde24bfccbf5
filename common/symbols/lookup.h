/* Finds a variable by the name that a programmer knows it by. Host only. */
#pragma once
#include "common/symbols/module.h"
#include "common/symbols/shape.h"

typedef struct Variable {
    guint module; /* its index */
    Symbol *symbol;
} Variable;

/* The one that the running game uses. NAME may lack its outer namespaces; FILE may be NULL. Returns false and
 * sets ERROR if there is none, or several. */
bool lookup_variable(GPtrArray *modules, const char *file, const char *name, Variable *variable,
                     GError **error);

/* Returns false if no debug information describes it. */
bool lookup_type(GPtrArray *modules, Variable variable, TypeRef *type);
