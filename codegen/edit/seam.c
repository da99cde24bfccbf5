#include "codegen/edit/seam.h"

#include "codegen/edit/document.h"
#include "common/script/syntax_steps.h"

static const Node *statement_at(const Syntax *syntax, guint index)
{
    return node_child(syntax->root, (int)index);
}

static bool is_step_part(const Node *statement)
{
    return node_calls(statement, KIND_ACTION) || node_call(statement) == CALL_EXPECT;
}

static bool is_unknown_call(const Node *node)
{
    return node->kind == NODE_CALL && node_call(node) == CALL_NONE;
}

/* A loop, a setup or a call of the script's own; defining a function takes no step. */
static bool may_hide_steps(const Node *statement)
{
    bool is_definition = statement->kind == NODE_LOCAL || statement->kind == NODE_ASSIGN;
    bool is_deferred = node_calls(statement, KIND_FLOW) && node_call(statement) != CALL_SETUP;
    return !is_step_part(statement) && !is_definition && !is_deferred &&
           (node_holds(statement, is_step_part) || node_holds(statement, is_unknown_call));
}

/* Whether the first statement from INDEX on that has to do with steps is an expect. */
static bool leads_to_expect(const Syntax *syntax, guint index)
{
    for (const Node *next; (next = statement_at(syntax, index)); index++)
        if (is_step_part(next) || may_hide_steps(next))
            return node_call(next) == CALL_EXPECT;
    return false;
}

/* A line such as #!/usr/bin/lua is passed over only while it is the first. */
static size_t first_seam(const Syntax *syntax)
{
    const Token *tokens = (const Token *)syntax->tokens->data;
    const Token *first = tokens + g_str_has_prefix(syntax->source, "\uFEFF");
    return syntax->source[first->span.begin] == '#' ? first[1].span.end : first->span.begin;
}

GArray *seams_find(const Syntax *syntax)
{
    GArray *seams =
        g_array_append_vals(g_array_new(false, false, sizeof(size_t)), &(size_t){first_seam(syntax)}, 1);
    bool is_open = false;
    const Node *statement;
    for (guint i = 0; (statement = statement_at(syntax, i)) && statement->kind != NODE_RETURN; i++) {
        if (is_step_part(statement) || may_hide_steps(statement))
            is_open = node_call(statement) != CALL_EXPECT && node_call(statement) != CALL_SETUP;
        if (!(is_open && leads_to_expect(syntax, i + 1)) &&
            node_call(statement_at(syntax, i + 1)) != CALL_GUARD)
            g_array_append_val(seams, statement->span.end);
    }
    return seams;
}

/* Lifting a guard is no step, but waits for the one under way to be over. */
static char *announcement(const char *lifted, const char *note)
{
    return g_strdup_printf(" unguard \"%s\" print \"%s\";", lifted, note);
}

char *seams_announce(const Syntax *syntax, const GArray *seams)
{
    g_autoptr(GArray) edits = edits_new();
    for (guint i = 0; i < seams->len; i++) {
        size_t seam = g_array_index(seams, size_t, i);
        g_autofree char *note = g_strdup_printf(SEAM_NOTE "%u", i);
        edits_add(edits, seam, seam, announcement("no path", note));
    }
    return edits_apply(edits, syntax->source);
}

char *seam_opening(const Syntax *syntax, size_t seam, const char *note)
{
    g_autoptr(GArray) edits = edits_new();
    const Node *statement;
    for (guint i = 0; (statement = statement_at(syntax, i)) && statement->span.end <= seam; i++) {
        const Node *name = node_child(statement, 0);
        if (node_call(statement) == CALL_TEARDOWN)
            edits_add(edits, name->span.begin, name->span.end, g_strdup("assert"));
    }
    g_autofree char *ending = announcement("*", note);
    edits_add(edits, seam, strlen(syntax->source), g_strconcat(" player(1)", ending, NULL));
    return edits_apply(edits, syntax->source);
}

static int player_after(const Node *node, int player)
{
    const Node *number = node_call(node) == CALL_PLAYER ? node_child(node, 1) : NULL, *child;
    if (number && number->kind == NODE_LITERAL && number->value.kind == VALUE_INT)
        return (int)number->value.integer;
    for (int i = 0; (child = node_child(node, i)); i++)
        player = player_after(child, player);
    return player;
}

/* A choice that is made in `setup` or in a loop lasts beyond it. */
int seam_player(const Syntax *syntax, size_t seam)
{
    int player = 1;
    const Node *statement;
    for (guint i = 0; (statement = statement_at(syntax, i)) && statement->span.end <= seam; i++)
        if (node_call(statement) == CALL_PLAYER || may_hide_steps(statement))
            player = player_after(statement, player);
    return player;
}

/* The ends of the plain steps after SEAM. */
static GArray *plain_step_ends(const Syntax *syntax, size_t seam)
{
    GArray *ends = g_array_new(false, false, sizeof(size_t));
    bool is_open = false;
    const Node *statement;
    for (guint i = 0; (statement = statement_at(syntax, i)); i++) {
        if (statement->span.end > seam && may_hide_steps(statement))
            break;
        if (statement->span.end <= seam || !is_step_part(statement))
            continue;
        if (is_open && node_call(statement) == CALL_EXPECT)
            g_array_set_size(ends, ends->len - 1);
        g_array_append_val(ends, statement->span.end);
        is_open = node_call(statement) != CALL_EXPECT;
    }
    return ends;
}

int seam_count_plain_steps(const Syntax *syntax, size_t seam)
{
    g_autoptr(GArray) ends = plain_step_ends(syntax, seam);
    return (int)ends->len;
}

size_t seam_after_steps(const Syntax *syntax, size_t seam, int count)
{
    g_autoptr(GArray) ends = plain_step_ends(syntax, seam);
    return count > 0 ? g_array_index(ends, size_t, count - 1) : seam;
}

bool seam_is_past_setup(const Syntax *syntax, size_t seam)
{
    const Node *statement;
    for (guint i = 0; (statement = statement_at(syntax, i)) && statement->span.end <= seam; i++)
        if (node_call(statement) != CALL_SETUP && (is_step_part(statement) || may_hide_steps(statement)))
            return true;
    return false;
}

bool seam_has_sequel(const Syntax *syntax, size_t seam)
{
    const Node *statement;
    for (guint i = 0; (statement = statement_at(syntax, i)); i++)
        if (statement->span.end > seam && (is_step_part(statement) || may_hide_steps(statement)))
            return true;
    return false;
}

/* The end of SEAM's line, unless another statement begins on it; then SEAM itself. */
static size_t past_remarks(const Syntax *syntax, size_t seam)
{
    for (const Token *token = (const Token *)syntax->tokens->data; seam > 0; token++) {
        const char *text = syntax->source + token->span.begin;
        const char *line_end = memchr(text, '\n', token->span.end - token->span.begin);
        if (token->span.begin < seam && token->kind != TOKEN_END)
            continue;
        if (token->kind == TOKEN_END || (token->kind == TOKEN_SPACE && line_end)) {
            size_t end = (size_t)((line_end ?: text) - syntax->source);
            return end - (syntax->source[end - 1] == '\r');
        }
        if (token->kind != TOKEN_SPACE && token->kind != TOKEN_COMMENT && *text != ';')
            break;
    }
    return seam;
}

static char *comments_in(const Syntax *syntax, Span span, const char *line_end)
{
    GString *comments = g_string_new(NULL);
    for (guint i = 0; i < syntax->tokens->len; i++) {
        const Token *token = &g_array_index(syntax->tokens, Token, i);
        if (token->kind != TOKEN_COMMENT || token->span.begin < span.begin || token->span.end > span.end)
            continue;
        g_autofree char *text =
            g_strndup(syntax->source + token->span.begin, token->span.end - token->span.begin);
        g_string_append_printf(comments, "%s%s", g_strchomp(text), line_end);
    }
    return g_string_free(comments, false);
}

/* A statement that has its lines to itself takes them with it, and an empty line before them, from FLOOR on.
 */
static size_t remove_statement(GArray *edits, const Syntax *syntax, Span span, size_t floor,
                               const char *line_end)
{
    const char *source = syntax->source;
    char *comments = comments_in(syntax, span, line_end);
    size_t begin = span.begin, end = span.end + strspn(source + span.end, " \t\r"), length = strlen(line_end);
    while (begin > floor && strchr(" \t", source[begin - 1]))
        begin--;
    bool is_alone = (begin == 0 || source[begin - 1] == '\n') && source[end] == '\n';
    bool follows_empty_line = begin > floor + length && source[begin - length - 1] == '\n' &&
                              g_str_has_prefix(source + begin - length, line_end);
    if (is_alone)
        span = (Span){begin - (follows_empty_line && !*comments ? length : 0), end + 1};
    edits_add(edits, span.begin, span.end, comments);
    return span.end;
}

char *seam_splice(const Syntax *syntax, size_t seam, size_t resume, const char *lines)
{
    const char *source = syntax->source, *line_end = strstr(source, "\r\n") ? "\r\n" : "\n";
    size_t place = past_remarks(syntax, seam), floor = place;
    GString *inserted = g_string_new(NULL);
    g_string_printf(inserted, "\n%s", lines);
    if (source[place] == '\r' || source[place] == '\n')
        g_string_truncate(inserted, inserted->len - 1);
    g_string_replace(inserted, "\n", line_end, 0);
    g_autoptr(GArray) edits = edits_new();
    edits_add(edits, place, place, g_string_free(inserted, false));
    const Node *statement;
    for (guint i = 0; (statement = statement_at(syntax, i)) && statement->span.end <= resume; i++)
        if (statement->span.end > seam && is_step_part(statement))
            floor = remove_statement(edits, syntax, statement->span, floor, line_end);
    return edits_apply(edits, source);
}
