/* The functions that scripts may call, declared once in api.def. Host only; read-only data.
 * Bindings, argument checks, messages and docs/api.md all come from it. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef enum Call {
#define API(id, ...) CALL_##id,
#include "common/script/api.def"
#undef API
    CALL_COUNT,
    CALL_PATH, /* ["path"] = expected, which is written without a function */
    CALL_NONE, /* a literal or a list */
} Call;

typedef enum ApiKind {
    KIND_HEADER,
    KIND_ACTION,
    KIND_ASSERTION,
    KIND_CHECK,
    KIND_MATCHER,
    KIND_TARGET,
    KIND_FLOW,
    KIND_READER,
    KIND_COUNT
} ApiKind;

typedef enum ApiType {
    TYPE_BOOLEAN,
    TYPE_NUMBER,
    TYPE_AMOUNT,
    TYPE_OFFSET,
    TYPE_SECONDS,
    TYPE_SHARE,
    TYPE_INTEGER,
    TYPE_NATURAL,
    TYPE_POSITIVE,
    TYPE_PLAYER,
    TYPE_SEED,
    TYPE_VERSION,
    TYPE_STRING,
    TYPE_NAME,
    TYPE_FILE,
    TYPE_CHORD,
    TYPE_DATE,
    TYPE_CHOICE,
    TYPE_LITERAL,
    TYPE_TEXT,
    TYPE_THING,
    TYPE_TARGET,
    TYPE_CHECKS,
    TYPE_FUNCTION,
    TYPE_STRINGS,
    TYPE_VARIABLES,
    TYPE_CASES,
    TYPE_OPTIONS,
    TYPE_ANY,
    TYPE_COUNT
} ApiType;

typedef struct TypeInfo {
    const char *description; /* completes "must be ..." */
    bool is_number, is_whole;
    double least, most;
} TypeInfo;

extern const TypeInfo api_types[TYPE_COUNT];

/* A parameter or an option. Arrays of them end with one that has no name. */
typedef struct ApiField {
    const char *name;
    ApiType type;
    const char *doc; /* of an option */
    bool optional;
    bool repeats;                   /* one or more arguments, or one list of them */
    const char *const *choices;     /* of TYPE_CHOICE */
    const struct ApiField *options; /* of TYPE_OPTIONS */
} ApiField;

typedef struct ApiEntry {
    const char *name;
    ApiKind kind;
    const ApiField *parameters;
    const char *doc;
    const char *example;
} ApiEntry;

extern const ApiEntry api[CALL_COUNT];

/* How to call ENTRY, such as "hold(chord, seconds [, options])". The caller frees it. */
char *api_signature(const ApiEntry *entry);

/* What FIELD must be, such as "a number from 0 to 1". The caller frees it. */
char *api_describe(const ApiField *field);

/* The text of docs/api.md. The caller frees it. */
char *api_reference(void);

/* The API as a definition file for the Lua language server. The caller frees it. */
char *api_annotations(void);
