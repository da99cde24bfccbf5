/* A Lua 5.4 source as a tree whose nodes know their bytes, so that a script can be checked, and edited
 * without touching anything else in it. Host only. Spans count from the start of the source as given, with
 * any byte order mark and whatever line ends. Read-only once parsed. */
#pragma once
#include "common/script/syntax_tokens.h"
#include "common/state.h"

/* Each with its children. */
typedef enum NodeKind {
    NODE_BLOCK,  /* statements; a call is one by itself */
    NODE_LOCAL,  /* DECLARED names, then values; also `local function` */
    NODE_ASSIGN, /* a LIST of variables, a LIST of values; also `function name` */
    NODE_IF,     /* condition, BLOCK, and so on; a last BLOCK for else */
    NODE_WHILE,  /* condition, BLOCK */
    NODE_REPEAT, /* BLOCK, condition */
    NODE_FOR,    /* DECLARED names, values, BLOCK */
    NODE_DO,     /* BLOCK */
    NODE_RETURN, /* values */
    NODE_JUMP,   /* break or goto */
    NODE_LABEL,
    NODE_LITERAL, /* nil, a boolean, a string, or a number with its minus sign */
    NODE_VARARG,
    NODE_NAME,
    NODE_DECLARED,
    NODE_INDEX,     /* table, key; in a.b and a:b the key is the LITERAL "b" */
    NODE_CALL,      /* function, arguments */
    NODE_FUNCTION,  /* DECLARED parameters, BLOCK */
    NODE_TABLE,     /* FIELDs */
    NODE_FIELD,     /* value; or key, value. In `a = 1` the key is the LITERAL "a" */
    NODE_OPERATION, /* the operands of a run of operators, or what stands in parentheses */
    NODE_LIST,
} NodeKind;

enum { SYNTAX_MAX_DEPTH = 500 };

typedef struct Node {
    NodeKind kind;
    Span span;
    const struct Node *parent;
    GPtrArray *children;
    Value value;                    /* of a literal, absent for nil; a name's is that string */
    const struct Node *declaration; /* of a NAME; NULL for a global */
    int height;
} Node;

typedef struct Syntax {
    char *source;
    GArray *tokens; /* Token, with white space and comments */
    const Node *root;
    GPtrArray *nodes; /* all of them, by their beginning, parents first */
} Syntax;

/* On a syntax error returns NULL, sets ERROR to Lua's words for it and WHERE to its token. */
Syntax *syntax_parse(const char *source, Span *where, GError **error);
void syntax_free(Syntax *syntax);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Syntax, syntax_free)

/* NULL if there is none. NODE may be NULL. A negative INDEX counts from the end. */
const Node *node_child(const Node *node, int index);

/* The string that NODE is a literal of, or NULL. NODE may be NULL. */
const char *node_string(const Node *node);

/* The global that NODE names, or NULL. NODE may be NULL. */
const char *node_global(const Node *node);

/* A field's key if that is a string, or NULL. */
const char *field_key(const Node *field);

/* Whether NODE or anything in it passes TEST. */
bool node_holds(const Node *node, bool (*test)(const Node *node));
