#include "common/symbols/stated_type.h"

#include "common/error.h"
#include "common/suggest.h"

#include <stdio.h>

enum { MAX_DIMENSIONS = 4, STD_STRING_SIZE = 32 };

typedef struct Scalar {
    const char *name;
    PlanKind kind;
    guint64 size;
} Scalar;

static const Scalar scalars[] = {
    {"int", PLAN_SIGNED, 4},
    {"float", PLAN_FLOAT, 4},
    {"double", PLAN_FLOAT, 8},
    {"bool", PLAN_BOOL, 1},
    {"string", PLAN_C_STRING, 8},
    {"char", PLAN_SIGNED, 1},
    {"int8", PLAN_SIGNED, 1},
    {"int16", PLAN_SIGNED, 2},
    {"int32", PLAN_SIGNED, 4},
    {"int64", PLAN_SIGNED, 8},
    {"uint8", PLAN_UNSIGNED, 1},
    {"uint16", PLAN_UNSIGNED, 2},
    {"uint32", PLAN_UNSIGNED, 4},
    {"uint64", PLAN_UNSIGNED, 8},
    {"short", PLAN_SIGNED, 2},
    {"long", PLAN_SIGNED, 8},
    {"unsigned", PLAN_UNSIGNED, 4},
    {"char*", PLAN_C_STRING, 8},
    {"std::string", PLAN_STD_STRING, STD_STRING_SIZE},
};

static bool find_scalar(const char *name, Scalar *scalar, GError **error)
{
    const char *names[G_N_ELEMENTS(scalars) + 1] = {0};
    g_autofree char *bare = g_strndup(name, strlen(name) - (g_str_has_suffix(name, "_t") ? 2 : 0));
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++) {
        *scalar = scalars[i];
        names[i] = scalar->name;
        if (g_str_equal(bare, scalar->name))
            return true;
    }
    g_autofree char *suggestion = suggest_phrase(name, names);
    return FAIL(error, ERROR_USAGE,
                "\"%s\" is not a type (int8 to uint64, int, float, double, bool, string, char[N], TYPE[N])%s",
                name, suggestion);
}

/* A lone `string` is whichever kind has the symbol's size. */
static Scalar string_for(const Symbol *symbol)
{
    if (symbol->size == STD_STRING_SIZE && strstr(symbol->raw_name, "B5cxx11"))
        return (Scalar){NULL, PLAN_STD_STRING, symbol->size};
    return (Scalar){NULL, symbol->size == sizeof(uint64_t) ? PLAN_C_STRING : PLAN_CHARS, symbol->size};
}

/* Returns how many of `[N]` TEXT is made of, or -1. */
static int read_dimensions(const char *text, unsigned counts[MAX_DIMENSIONS])
{
    int dimensions = 0;
    for (int length = 0; *text; text += length, dimensions++) {
        length = 0;
        if (dimensions == MAX_DIMENSIONS || !g_ascii_isdigit(text[1]) ||
            sscanf(text, "[%9u]%n", &counts[dimensions], &length) != 1 || !length || !counts[dimensions])
            return -1;
    }
    return dimensions;
}

static TypeId build(Builder *builder, Scalar scalar, const unsigned *counts, int dimensions, guint64 room)
{
    guint64 size = scalar.size;
    TypeId type = builder_value(builder, scalar.kind, size);
    while (dimensions-- > 0 && size <= room) {
        size *= counts[dimensions];
        type = builder_elements(builder, PLAN_ARRAY, size, type, 0, counts[dimensions]);
    }
    return size <= room ? type : NO_TYPE;
}

TypeId stated_type(Builder *builder, const char *text, const Symbol *symbol, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t", -1);
    g_autofree char *compact = g_strjoinv("", words);
    g_autofree char *name = g_strndup(compact, strcspn(compact, "["));
    unsigned counts[MAX_DIMENSIONS];
    int dimensions = read_dimensions(compact + strlen(name), counts);
    Scalar scalar;
    if (!find_scalar(dimensions < 0 ? text : name, &scalar, error))
        return NO_TYPE;
    if (dimensions > 0 && g_str_equal(name, "char"))
        scalar = (Scalar){NULL, PLAN_CHARS, counts[--dimensions]};
    else if (dimensions == 0 && g_str_equal(name, "string"))
        scalar = string_for(symbol);
    TypeId type = build(builder, scalar, counts, dimensions, symbol->size);
    if (type == NO_TYPE)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                    "the variable has %" G_GUINT64_FORMAT " bytes, too few for %s", symbol->size, text);
    return type;
}

const char *stated_type_guess(const Symbol *symbol)
{
    switch (symbol->size) {
    case 1:
        return "uint8";
    case 2:
        return "int16";
    case 4:
        return "int";
    default:
        return string_for(symbol).kind == PLAN_STD_STRING ? "string" : NULL;
    }
}
