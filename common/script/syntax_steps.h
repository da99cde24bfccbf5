/* The steps and checks of a script, as they are written in it. Host only.
 * Everything points into the Syntax, which must outlive it. */
#pragma once
#include "common/script/api.h"
#include "common/script/syntax.h"

/* The function of the API that NODE calls, or CALL_NONE. NODE may be NULL. */
Call node_call(const Node *node);

bool node_calls(const Node *node, ApiKind kind);

/* The table of checks that NODE, if it is a call that takes one, writes out; else NULL. */
const Node *call_checks(const Node *node);

/* The value of the option NAME in CALL, or NULL. */
const Node *call_option(const Node *call, const char *name);

typedef struct WrittenCheck {
    const Node *field;    /* the whole of it, without its comma */
    const char *path;     /* of ["path"] = expected, if it is a literal; else NULL */
    const Node *expected; /* the value or matcher; without a path, a check such as shows "Text" */
} WrittenCheck;

typedef struct WrittenStep {
    const Node *action, *expect; /* calls in one block; either may be NULL */
    Span span;                   /* from the first to the last of them */
    GArray *checks;              /* WrittenCheck */
} WrittenStep;

/* A new array of WrittenStep in the order of the text, those inside functions and loops included. A loop
 * or a shared function makes this differ from the order of a replay: match the two by line. */
GArray *syntax_steps(const Syntax *syntax);
