/* Writing guarded paths as a few short `guard` lines. */
#pragma once
#include "codegen/draft.h"

/* The paths that differ only in their indexes, such as bag[*].count. */
typedef struct Family {
    char *pattern;
    GPtrArray *paths;
    int from;  /* guarded after this step */
    int until; /* and before this one */
    int worth;
} Family;

static inline bool is_label(const Family *family)
{
    return g_str_has_prefix(family->pattern, PATH_TEXT);
}

/* Gives the steps guards and unguards for those of FAMILIES that are worth most. */
void guard_lines_write(Draft *draft, GPtrArray *families, int usable_steps);
