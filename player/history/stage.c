#include "player/history/stage.h"
#include "common/error.h"
#include "common/script/syntax.h"

const char *stage_of(const Config *config, const Header *header)
{
    if (header->stage || !config->uses_stages)
        return header->stage;
    return header->blocker ? STAGE_BLOCKER : STAGE_CORE;
}

char *stage_objection(const Config *config, const json_t *past)
{
    if (g_strcmp0(row_text(past, "stage"), STAGE_STAGING) != 0)
        return g_strdup("it has not run in staging yet");
    int runs = (int)row_integer(past, "stable_runs");
    if (!runs)
        return g_strdup("its last run did not pass");
    int days = (int)((time(NULL) - row_integer(past, "stable_since")) / SECONDS_PER_DAY);
    if (days < config->stable_days)
        return g_strdup_printf("it has been stable for %d of %d days", days, config->stable_days);
    if (runs < config->stable_runs)
        return g_strdup_printf("it has passed %d of %d times in a row", runs, config->stable_runs);
    return NULL;
}

static const Node *find_header(const Syntax *syntax)
{
    for (guint i = 0; i < syntax->root->children->len; i++) {
        const Node *statement = syntax->root->children->pdata[i];
        if (statement->kind == NODE_CALL && g_strcmp0(node_global(node_child(statement, 0)), "test") == 0)
            return statement;
    }
    return NULL;
}

G_GNUC_PRINTF(4, 5)
static char *replace_bytes(const char *source, size_t begin, size_t end, const char *format, ...)
{
    GString *text = g_string_new_len(source, (gssize)begin);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    return g_string_free(g_string_append(text, source + end), false);
}

static char *add_options(const char *source, const Node *header, const char *stage)
{
    Span title = node_child(header, 1)->span;
    if (title.end < header->span.end)
        return replace_bytes(source, title.end, title.end, ", { stage = \"%s\" }", stage);
    size_t gap = title.begin;
    while (source[gap - 1] == ' ')
        gap--;
    return replace_bytes(source, gap, title.end, "(%.*s, { stage = \"%s\" })", (int)(title.end - title.begin),
                         source + title.begin, stage);
}

static char *set_option(const char *source, const Node *table, const char *stage)
{
    for (guint i = 0; i < table->children->len; i++) {
        const Node *field = table->children->pdata[i];
        Span value = node_child(field, -1)->span;
        if (g_strcmp0(field_key(field), "stage") == 0)
            return replace_bytes(source, value.begin, value.end, "\"%s\"", stage);
    }
    /* The new field is set off as the first one is: by a space, or on a line of its own. */
    size_t inside = table->span.begin + 1;
    int space = (int)strspn(source + inside, " \t\r\n");
    return table->children->len
               ? replace_bytes(source, inside, inside, "%.*sstage = \"%s\",%s", space, source + inside, stage,
                               space ? "" : " ")
               : replace_bytes(source, inside, inside, " stage = \"%s\"%s", stage, space ? "" : " ");
}

char *stage_rewrite(const char *source, const char *stage, GError **error)
{
    Span where;
    g_autoptr(Syntax) syntax = syntax_parse(source, &where, error);
    if (!syntax)
        return NULL;
    const Node *header = find_header(syntax), *options = node_child(header, 2);
    if (node_child(header, 1) && !options)
        return add_options(source, header, stage);
    if (options && options->kind == NODE_TABLE)
        return set_option(source, options, stage);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "its header is computed; add stage = \"%s\" to it yourself",
                stage);
    return NULL;
}
