#include "tools/workflows/step_edits.h"

#include "common/error.h"
#include "common/script/syntax_steps.h"

#define BLANKS " \t"

static size_t skip_blanks_back(const char *text, size_t at)
{
    while (at > 0 && strchr(BLANKS, text[at - 1]))
        at--;
    return at;
}

static bool starts_line(const char *text, size_t at)
{
    return at == 0 || text[at - 1] == '\n';
}

static size_t line_break_length(const char *text)
{
    return g_str_has_prefix(text, "\r\n") ? 2 : *text == '\n';
}

/* The comments in SPAN, each on a line that is indented as SPAN's is. */
static GString *comments_in(const Syntax *syntax, Span span)
{
    GString *comments = g_string_new(NULL);
    size_t indent = skip_blanks_back(syntax->source, span.begin);
    for (guint i = 0; i < syntax->tokens->len; i++) {
        Token token = g_array_index(syntax->tokens, Token, i);
        if (token.kind == TOKEN_COMMENT && token.span.begin >= span.begin && token.span.end <= span.end)
            g_string_append_printf(comments, "%.*s\n%.*s", (int)(token.span.end - token.span.begin),
                                   syntax->source + token.span.begin, (int)(span.begin - indent),
                                   syntax->source + indent);
    }
    return comments;
}

/* Takes SPAN out of TEXT, which is as SYNTAX has it up to there, and with it a line that is left empty. */
static void cut(GString *text, const Syntax *syntax, Span span)
{
    g_autoptr(GString) comments = comments_in(syntax, span);
    size_t end = span.end + strspn(text->str + span.end, BLANKS);
    g_string_erase(text, (gssize)span.begin, (gssize)(end - span.begin));
    g_string_insert(text, (gssize)span.begin, comments->str);
    end = span.begin + comments->len;
    size_t begin = skip_blanks_back(text->str, end);
    if (!line_break_length(text->str + end) && text->str[end])
        return;
    if (starts_line(text->str, begin))
        end += line_break_length(text->str + end);
    g_string_erase(text, (gssize)begin, (gssize)(end - begin));
}

/* Of two blank lines that now meet at AT, or one that now ends the text, one goes. */
static void close_gap(GString *text, size_t at)
{
    at = skip_blanks_back(text->str, MIN(at, text->len));
    size_t before = at > 2 && text->str[at - 2] == '\r' ? 2 : 1;
    bool follows_blank_line =
        at > before && starts_line(text->str, at) && starts_line(text->str, at - before);
    if (follows_blank_line && (at == text->len || line_break_length(text->str + at)))
        g_string_erase(text, (gssize)(at - before), (gssize)before);
}

static const WrittenStep *find_step(const GArray *steps, int step, GError **error)
{
    if (step >= 0 && (guint)step < steps->len)
        return &g_array_index(steps, WrittenStep, step);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "the test has no step %d", step + 1);
    return NULL;
}

static const WrittenCheck *find_check(const WrittenStep *step, int check, GError **error)
{
    if (step && check >= 0 && (guint)check < step->checks->len)
        return &g_array_index(step->checks, WrittenCheck, check);
    if (step)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "the step has no check %d", check + 1);
    return NULL;
}

char *script_delete_step(const Syntax *syntax, int step, GError **error)
{
    g_autoptr(GArray) steps = syntax_steps(syntax);
    const WrittenStep *written = find_step(steps, step, error);
    if (!written)
        return NULL;
    GString *text = g_string_new(syntax->source);
    if (written->expect)
        cut(text, syntax, written->expect->span);
    if (written->action)
        cut(text, syntax, written->action->span);
    close_gap(text, written->span.begin);
    return g_string_free(text, FALSE);
}

/* FIELD up to the end of the separator after it, if it has one. */
static Span with_separator(const Syntax *syntax, Span field)
{
    for (guint i = 0; i < syntax->tokens->len; i++) {
        Token token = g_array_index(syntax->tokens, Token, i);
        if (token.span.begin < field.end || token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT)
            continue;
        if (span_is(syntax->source, token.span, ",") || span_is(syntax->source, token.span, ";"))
            field.end = token.span.end;
        break;
    }
    return field;
}

char *script_remove_check(const Syntax *syntax, int step, int check, GError **error)
{
    g_autoptr(GArray) steps = syntax_steps(syntax);
    const WrittenStep *written = find_step(steps, step, error);
    const WrittenCheck *doomed = find_check(written, check, error);
    if (!doomed)
        return NULL;
    GString *text = g_string_new(syntax->source);
    Span span =
        written->checks->len == 1 ? written->expect->span : with_separator(syntax, doomed->field->span);
    cut(text, syntax, span);
    if (written->checks->len == 1 && !written->action)
        close_gap(text, span.begin);
    return g_string_free(text, FALSE);
}

static bool is_matcher(const char *name)
{
    for (Call call = 0; call < CALL_COUNT; call++)
        if (api[call].kind == KIND_MATCHER && g_str_equal(api[call].name, name))
            return true;
    return false;
}

static char *format_call(const char *name, const Value *arguments, size_t count)
{
    bool is_bare = count == 1 && arguments->kind == VALUE_STRING;
    GString *call = g_string_append_c(g_string_new(name), is_bare ? ' ' : '(');
    for (size_t i = 0; i < count; i++) {
        g_autofree char *argument = value_format(&arguments[i]);
        g_string_append_printf(call, "%s%s", i ? ", " : "", argument);
    }
    return g_string_free(g_string_append(call, is_bare ? "" : ")"), FALSE);
}

char *script_loosen_check(const Syntax *syntax, int step, int check, const char *matcher,
                          const Value *arguments, size_t count, GError **error)
{
    g_autoptr(GArray) steps = syntax_steps(syntax);
    const WrittenCheck *written = find_check(find_step(steps, step, error), check, error);
    if (!written)
        return NULL;
    Call call = written->path ? CALL_PATH : node_call(written->expected);
    const Node *old = call == CALL_PATH                          ? written->expected
                      : call == CALL_SHOWS || call == CALL_HIDES ? node_child(written->expected, 1)
                                                                 : NULL;
    if (!old || !is_matcher(matcher)) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "this check cannot be loosened with \"%s\"", matcher);
        return NULL;
    }
    /* shows "Text" needs parentheses around a call. */
    bool is_bare = call != CALL_PATH && old->span.end == written->expected->span.end;
    size_t begin = is_bare ? node_child(written->expected, 0)->span.end : old->span.begin;
    g_autofree char *new = format_call(matcher, arguments, count);
    return g_strdup_printf(is_bare ? "%.*s(%s)%s" : "%.*s%s%s", (int)begin, syntax->source, new,
                           syntax->source + old->span.end);
}
