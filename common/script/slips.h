/* What Lua accepts in a script, though it makes a check vanish. Host only. The player and lint refuse it. */
#pragma once
#include "common/script/syntax.h"

typedef struct Slip {
    Span span;
    char *message;
} Slip;

/* A new array of Slip. */
GArray *slips_find(const Syntax *syntax);

/* Whether NODE, which may be NULL, has state(...) == state(...) in it, which is true if both are absent. */
bool node_equates_reads(const Syntax *syntax, const Node *node);
