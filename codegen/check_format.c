/* Checks as Lua, and in plain words. */
#include "codegen/check.h"
#include "codegen/roles.h"

#include <math.h>

enum { DECIMALS = 6 };

char *number_format(double number, int decimals)
{
    double scale = pow(10, decimals);
    return value_format(&(Value){VALUE_FLOAT, .real = round(number * scale) / scale + 0.0});
}

static void append_literally(GString *pattern, const char *text)
{
    for (; *text; text++) {
        if (*text == HOLE[0])
            g_string_append(pattern, "%d+");
        else
            g_string_append_printf(pattern, "%s%c", strchr("^$()%.[]*+-?", *text) ? "%" : "", *text);
    }
}

/* TEXT may have holes, or a caret as after PATH_FIELD. */
static char *format_pattern(const char *text)
{
    g_autoptr(GString) pattern = g_string_new("^");
    g_auto(GStrv) parts = g_strsplit(text, CARET, 3);
    append_literally(pattern, parts[0]);
    if (g_strv_length(parts) == 3) {
        /* Lua's patterns know bytes, not characters. */
        bool is_one_byte = strlen(parts[1]) == 1;
        g_string_append(pattern, is_one_byte ? "" : "[");
        append_literally(pattern, parts[1]);
        g_string_append(pattern, is_one_byte ? "?" : "]*");
        append_literally(pattern, parts[2]);
    }
    g_autofree char *quoted = lua_quote(g_string_append_c(pattern, '$')->str);
    return g_strconcat("matching ", quoted, NULL);
}

static char *format_choices(const GArray *choices)
{
    GString *text = g_string_new("one_of(");
    for (guint i = 0; i < choices->len; i++) {
        g_autofree char *choice = value_format(&g_array_index(choices, Value, i));
        g_string_append_printf(text, "%s%s", i ? ", " : "", choice);
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static char *format_expected(const DraftCheck *check)
{
    static const char *const names[] = {
        [RULE_NEAR] = "near",           [RULE_BETWEEN] = "between", [RULE_INCREASED] = "increased",
        [RULE_DECREASED] = "decreased", [RULE_PRESENT] = "present", [RULE_CHANGED] = "changed",
    };
    g_autofree char *low = number_format(check->low, DECIMALS);
    g_autofree char *high = number_format(check->high, DECIMALS);
    switch (check->rule) {
    case RULE_EQUALS:
        return check->value.kind == VALUE_ABSENT ? g_strdup("absent()") : value_format(&check->value);
    case RULE_NEAR:
    case RULE_BETWEEN:
        return g_strdup_printf("%s(%s, %s)", names[check->rule], low, high);
    case RULE_CHANGED_BY:
        return check->high > 0 ? g_strdup_printf("changed_by(%s, %s)", low, high)
                               : g_strdup_printf("changed_by(%s)", low);
    case RULE_ONE_OF:
        return format_choices(check->choices);
    case RULE_MATCHING:
        return format_pattern(check->value.string);
    default:
        return g_strconcat(names[check->rule], "()", NULL);
    }
}

/* TEXT is Lua: a string or a matcher. */
static char *format_text(const DraftCheck *check, const char *text, int client)
{
    bool is_exact = check->rule != RULE_SHOWS, hides = is_exact && check->value.kind == VALUE_ABSENT;
    g_autoptr(GString) options = g_string_new(NULL);
    if (is_exact && !hides)
        g_string_append_printf(options, ", times = %d", (int)check->value.integer);
    if (path_process(check->path) != client)
        g_string_append_printf(options, ", player = %d", path_process(check->path) + 1);
    if (options->len)
        return g_strdup_printf("%s(%s, {%s })", hides ? "hides" : "shows", text, options->str + 1);
    return g_strdup_printf(*text == '"' ? "%s %s" : "%s(%s)", hides ? "hides" : "shows", text);
}

char *check_format(const DraftCheck *check, int client)
{
    if (check->rule == RULE_EXITS)
        return g_strdup("exits()");
    g_autofree char *said = check->picture ? g_strdup(check->path) : path_for(check->path, client);
    g_autofree char *path = lua_quote(said);
    if (check->rule == RULE_LOOKS_LIKE)
        return g_strdup_printf("looks_like(%s, { x = %d, y = %d })", path, check->region.x, check->region.y);
    const char *text = path_after(check->path, PATH_TEXT),
               *like = path_after(check->path, PATH_LIKE) ?: path_after(check->path, PATH_FIELD);
    g_autofree char *part =
        path_after(check->path, PATH_PART) ? lua_quote(path_after(check->path, PATH_PART)) : NULL;
    g_autofree char *shown = text   ? lua_quote(text)
                             : like ? format_pattern(like)
                             : part ? g_strconcat("containing ", part, NULL)
                                    : NULL;
    if (shown)
        return format_text(check, shown, client);
    g_autofree char *value = format_expected(check), *expected = roles_for(value, client);
    return g_strdup_printf("[%s] = %s", path, expected);
}

char *check_explain(const DraftCheck *check)
{
    static const char *const ways[] = {
        [RULE_SHOWS] = "with any number",     [RULE_CHANGED_BY] = "by how much it changes",
        [RULE_BETWEEN] = "as a range",        [RULE_ONE_OF] = "as one of a set",
        [RULE_MATCHING] = "with any number",  [RULE_INCREASED] = "as going up",
        [RULE_DECREASED] = "as going down",   [RULE_PRESENT] = "as being there",
        [RULE_CHANGED] = "as having changed",
    };
    if (path_after(check->path, PATH_PART))
        return g_strdup("the text round what is typed varies, so only the typed words are looked for");
    const char *holed = path_after(check->path, PATH_LIKE);
    g_autofree char *subject = g_strdelimit(g_strdup(holed ?: check->path), HOLE, '#');
    return g_strdup_printf(holed ? "\"%s\" varies, so it is checked %s" : "%s varies, so it is checked %s",
                           subject, ways[check->rule]);
}
