#include "common/state.h"

#include <math.h>

const Value value_absent = {.kind = VALUE_ABSENT};

/* Games give INT_MAX for "as large as can be", which would overflow the sum of a position and a size. */
static void bound_place(Place *place)
{
    int32_t *numbers[] = {&place->x, &place->y, &place->w, &place->h};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        *numbers[i] = CLAMP(*numbers[i], -MAX_COORDINATE, MAX_COORDINATE);
}

bool value_decode(Value *value, uint32_t kind, const void *bytes, size_t size)
{
    *value = (Value){.kind = kind};
    switch (kind) {
    case VALUE_ABSENT:
        return size == 0;
    case VALUE_BOOL:
    case VALUE_INT:
    case VALUE_FLOAT:
        if (size == sizeof value->integer)
            memcpy(&value->integer, bytes, size);
        return size == sizeof value->integer;
    case VALUE_STRING:
        value->string = g_utf8_make_valid(bytes, (gssize)size);
        return true;
    case VALUE_PLACES:
        if (size == 0 || size % sizeof(Place) != 0)
            return false;
        value->count = (uint32_t)(size / sizeof(Place));
        value->places = g_memdup2(bytes, size);
        for (uint32_t i = 0; i < value->count; i++)
            bound_place(&value->places[i]);
        return true;
    default:
        return false;
    }
}

const void *value_encode(const Value *value, size_t *size)
{
    switch (value->kind) {
    case VALUE_STRING:
        *size = strlen(value->string);
        return value->string;
    case VALUE_PLACES:
        *size = value->count * sizeof(Place);
        return value->places;
    default:
        *size = value->kind == VALUE_ABSENT ? 0 : sizeof value->integer;
        return &value->integer;
    }
}

Value value_copy(const Value *value)
{
    Value copy = *value;
    if (value->kind == VALUE_STRING)
        copy.string = g_strdup(value->string);
    else if (value->kind == VALUE_PLACES)
        copy.places = g_memdup2(value->places, value->count * sizeof(Place));
    return copy;
}

void value_clear(Value *value)
{
    if (value->kind == VALUE_STRING)
        g_free(value->string);
    else if (value->kind == VALUE_PLACES)
        g_free(value->places);
    *value = value_absent;
}

bool value_is_number(const Value *value)
{
    return value->kind == VALUE_INT || value->kind == VALUE_FLOAT;
}

double value_number(const Value *value)
{
    return value->kind == VALUE_FLOAT ? value->real : (double)value->integer;
}

bool value_equal(const Value *a, const Value *b)
{
    if (value_is_number(a) && value_is_number(b) && (a->kind == VALUE_FLOAT || b->kind == VALUE_FLOAT))
        return value_number(a) == value_number(b) || (isnan(value_number(a)) && isnan(value_number(b)));
    if (a->kind != b->kind)
        return false;
    size_t a_size, b_size;
    const void *a_bytes = value_encode(a, &a_size);
    const void *b_bytes = value_encode(b, &b_size);
    return a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0;
}

/* The shortest form that reads back as the same number. */
static char *format_real(double real)
{
    if (!isfinite(real))
        return g_strdup(isnan(real) ? "NaN" : real > 0 ? "math.huge" : "-math.huge");
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", real);
    if (g_ascii_strtod(text, NULL) != real)
        g_ascii_dtostr(text, sizeof text, real);
    return g_strdup(text);
}

char *value_format(const Value *value)
{
    switch (value->kind) {
    case VALUE_BOOL:
        return g_strdup(value->integer ? "true" : "false");
    case VALUE_INT:
        return g_strdup_printf("%" G_GINT64_FORMAT, value->integer);
    case VALUE_FLOAT:
        return format_real(value->real);
    case VALUE_STRING:
        return lua_quote(value->string);
    case VALUE_PLACES:
        return g_strdup("shown");
    default:
        return g_strdup("absent");
    }
}

char *lua_quote(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *quoted = g_string_new("\"");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '"' || character == '\\')
            g_string_append_printf(quoted, "\\%c", *at);
        else if (character == '\n' || character == '\t')
            g_string_append(quoted, character == '\n' ? "\\n" : "\\t");
        else if (character != ' ' && (g_unichar_iscntrl(character) || g_unichar_isspace(character) ||
                                      g_unichar_type(character) == G_UNICODE_FORMAT))
            g_string_append_printf(quoted, "\\u{%X}", character);
        else
            g_string_append_unichar(quoted, character);
    }
    return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}
