#include "codegen/edit/figures.h"

#include "codegen/edit/document.h"

#define NUMBER "(\\d+(?:\\.\\d+)?)"
#define ROLE "\\{(?:me|player\\d|secret:\\w+)\\}"
#define ESCAPE "\\\\(?:\\d{1,3}|x..|u\\{\\w+\\}|.)"
#define ASCII_DIGITS (G_REGEX_RAW | G_REGEX_DOTALL)

/* The matches of PATTERN's first group. Its other branches are what to pass over. */
static GArray *find_figures(const char *pattern, const char *text)
{
    GArray *figures = g_array_new(false, false, sizeof(Figure));
    g_autoptr(GRegex) regex = g_regex_new(pattern, ASCII_DIGITS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int begin, end;
        if (!g_match_info_fetch_pos(match, 1, &begin, &end) || begin < 0)
            continue;
        g_autofree char *digits = g_match_info_fetch(match, 1);
        g_array_append_vals(figures, &(Figure){(size_t)begin, (size_t)end, g_ascii_strtod(digits, NULL)}, 1);
    }
    return figures;
}

GArray *figures_in(const char *text)
{
    return find_figures(ROLE "|" NUMBER, text);
}

char *figure_format(double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.14g", number + 0.0));
}

/* NUMBER with as many decimals and leading zeros as FIGURE has. */
static char *format_like(const char *text, const Figure *figure, double number)
{
    int length = (int)(figure->end - figure->begin);
    const char *digits = text + figure->begin, *point = memchr(digits, '.', (size_t)length);
    g_autofree char *format = g_strdup_printf("%%0%d.%df", digits[0] == '0' ? length : 1,
                                              point ? (int)(digits + length - point - 1) : 0);
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(buffer, sizeof buffer, format, number));
}

char *figures_replace(const char *text, const double *numbers)
{
    g_autoptr(GArray) figures = figures_in(text);
    g_autoptr(GArray) edits = edits_new();
    for (guint i = 0; i < figures->len; i++) {
        const Figure *figure = &g_array_index(figures, Figure, i);
        if (numbers[i] != figure->value)
            edits_add(edits, figure->begin, figure->end, format_like(text, figure, numbers[i]));
    }
    return edits_apply(edits, text);
}

GRegex *figures_pattern(const char *text, bool whole)
{
    g_autoptr(GArray) parts = find_figures("(" ROLE "|" NUMBER ")", text);
    g_autoptr(GString) pattern = g_string_new(whole ? "^" : "");
    size_t copied = 0;
    for (guint i = 0; i <= parts->len; i++) {
        const Figure *part = i < parts->len ? &g_array_index(parts, Figure, i) : NULL;
        g_autofree char *words =
            g_regex_escape_string(text + copied, part ? (int)(part->begin - copied) : -1);
        g_string_append(pattern, words);
        g_string_append(pattern, !part ? whole ? "\\z" : "" : text[part->begin] == '{' ? ".+?" : NUMBER);
        copied = part ? part->end : 0;
    }
    return g_regex_new(pattern->str, ASCII_DIGITS, 0, NULL);
}

/* WRITTEN, the source of the string OLD, with the digits of NEW. NULL if more than the digits differ. */
static char *rewrite_digits(const char *written, const char *old, const char *new)
{
    g_autoptr(GArray) places =
        find_figures(*written == '[' ? ROLE "|" NUMBER : ESCAPE "|" ROLE "|" NUMBER, written);
    g_autoptr(GArray) before = figures_in(old);
    g_autoptr(GArray) after = figures_in(new);
    if (places->len != before->len || after->len != before->len)
        return NULL;
    g_autoptr(GArray) in_value = edits_new();
    g_autoptr(GArray) in_source = edits_new();
    for (guint i = 0; i < after->len; i++) {
        Figure to = g_array_index(after, Figure, i), from = g_array_index(before, Figure, i);
        Figure place = g_array_index(places, Figure, i);
        /* An escape may stand for a digit, or part the digits of one number. */
        if (place.value != from.value || place.end - place.begin != from.end - from.begin)
            return NULL;
        edits_add(in_value, from.begin, from.end, g_strndup(new + to.begin, to.end - to.begin));
        edits_add(in_source, place.begin, place.end, g_strndup(new + to.begin, to.end - to.begin));
    }
    g_autofree char *result = edits_apply(in_value, old);
    return g_str_equal(result, new) ? edits_apply(in_source, written) : NULL;
}

static char *quote_like(const char *written, const char *text)
{
    char *quoted = lua_quote(text);
    if (*written == '\'' && !strchr(text, '\''))
        quoted[0] = quoted[strlen(quoted) - 1] = '\'';
    return quoted;
}

/* NEW, which is one line and is freed, and then the line ends of WRITTEN, so that no later line moves. */
static char *with_lines_of(const char *written, char *new)
{
    GString *text = g_string_new(new);
    for (const char *end = written; (end = strchr(end, '\n')); end++)
        g_string_append(text, end[-1] == '\r' ? "\r\n" : "\n");
    g_free(new);
    return g_string_free(text, false);
}

char *literal_rewrite(const char *source, const Node *literal, const Value *value)
{
    g_autofree char *written =
        g_strndup(source + literal->span.begin, literal->span.end - literal->span.begin);
    if (value_equal(value, &literal->value))
        return g_steal_pointer(&written);
    if (value->kind == VALUE_STRING && node_string(literal))
        return rewrite_digits(written, node_string(literal), value->string)
                   ?: with_lines_of(written, quote_like(written, value->string));
    return with_lines_of(written, value_format(value));
}
