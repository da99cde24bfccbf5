#include "common/script/syntax_tokens.h"
#include "common/text_file.h"

#define SPACES " \t\r\n\f\v"

static const char *const KEYWORDS[] = {
    "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
    "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while",
};
static const char *const LONG_SYMBOLS[] = {"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"};

/* Each scanner returns the end of the token at TEXT, and may change its kind. */

static bool opens_long_bracket(const char *text)
{
    return text[0] == '[' && text[1 + strspn(text + 1, "=")] == '[';
}

static const char *scan_long_bracket(const char *text, TokenKind *kind)
{
    size_t level = strspn(text + 1, "=");
    for (const char *close = strchr(text, ']'); close; close = strchr(close + 1, ']'))
        if (strspn(close + 1, "=") == level && close[1 + level] == ']')
            return close + level + 2;
    *kind = TOKEN_BROKEN;
    return text + strlen(text);
}

static const char *after_line_break(const char *text)
{
    bool is_pair = (text[1] == '\r' || text[1] == '\n') && text[1] != text[0];
    return text + 1 + is_pair;
}

static const char *scan_quoted(const char *text, TokenKind *kind)
{
    const char *at = text + 1;
    while (*at != *text) {
        if (!*at || *at == '\r' || *at == '\n') {
            *kind = TOKEN_BROKEN;
            return at;
        }
        if (*at++ != '\\' || !*at)
            continue;
        if (*at == 'z')
            at += 1 + strspn(at + 1, SPACES);
        else
            at = *at == '\r' || *at == '\n' ? after_line_break(at) : at + 1;
    }
    return at + 1;
}

static const char *scan_number(const char *text)
{
    char exponent = g_ascii_strncasecmp(text, "0x", 2) == 0 ? 'p' : 'e';
    while (g_ascii_isalnum(*text) || *text == '.' || *text == '_')
        if (g_ascii_tolower(*text++) == exponent && (*text == '+' || *text == '-'))
            text++;
    return text;
}

static const char *scan_word(const char *text, TokenKind *kind)
{
    Span word = {0};
    while (g_ascii_isalnum(text[word.end]) || text[word.end] == '_')
        word.end++;
    *kind = TOKEN_NAME;
    for (size_t i = 0; i < G_N_ELEMENTS(KEYWORDS); i++)
        if (span_is(text, word, KEYWORDS[i]))
            *kind = TOKEN_KEYWORD;
    return text + word.end;
}

static const char *scan_symbol(const char *text, TokenKind *kind)
{
    *kind = strchr("+-*/%^#&~|<>=(){}[];:,.", *text) ? TOKEN_SYMBOL : TOKEN_BROKEN;
    for (size_t i = 0; i < G_N_ELEMENTS(LONG_SYMBOLS); i++)
        if (strncmp(text, LONG_SYMBOLS[i], strlen(LONG_SYMBOLS[i])) == 0)
            return text + strlen(LONG_SYMBOLS[i]);
    return *kind == TOKEN_BROKEN ? g_utf8_find_next_char(text, NULL) : text + 1;
}

static const char *scan(const char *text, bool is_first, TokenKind *kind)
{
    *kind = TOKEN_SPACE;
    if (g_ascii_isspace(*text) || *text == '\v')
        return text + strspn(text, SPACES);
    *kind = TOKEN_COMMENT;
    bool is_comment = text[0] == '-' && text[1] == '-';
    if (is_comment && opens_long_bracket(text + 2))
        return scan_long_bracket(text + 2, kind);
    if (is_comment || (is_first && *text == '#'))
        return text + strcspn(text, "\r\n");
    *kind = TOKEN_STRING;
    if (opens_long_bracket(text))
        return scan_long_bracket(text, kind);
    if (*text == '"' || *text == '\'')
        return scan_quoted(text, kind);
    *kind = TOKEN_NUMBER;
    if (g_ascii_isdigit(text[*text == '.']))
        return scan_number(text);
    return g_ascii_isalpha(*text) || *text == '_' ? scan_word(text, kind) : scan_symbol(text, kind);
}

/* The empty span that follows SPAN. Lines are counted as Lua counts them. */
static Span span_after(const char *source, Span span)
{
    Span next = {span.end, span.end, span.line, span.column};
    for (const char *at = source + span.begin; at < source + span.end;) {
        if (*at == '\r' || *at == '\n') {
            at = after_line_break(at);
            next.line++;
            next.column = 1;
        } else {
            next.column += (*at++ & 0xc0) != 0x80;
        }
    }
    return next;
}

GArray *tokens_read(const char *source)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    size_t start = g_str_has_prefix(source, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    Token token = {TOKEN_SPACE, {0, start, 1, 1}};
    if (start > 0)
        g_array_append_val(tokens, token);
    for (token.span.begin = start; source[token.span.begin]; token.span = span_after(source, token.span)) {
        token.span.end =
            (size_t)(scan(source + token.span.begin, token.span.begin == start, &token.kind) - source);
        g_array_append_val(tokens, token);
    }
    token.kind = TOKEN_END;
    return g_array_append_val(tokens, token);
}

void tokens_drop_trivia(GArray *tokens)
{
    Token *all = (Token *)tokens->data;
    guint count = 0;
    for (guint i = 0; i < tokens->len; i++)
        if (all[i].kind != TOKEN_SPACE && all[i].kind != TOKEN_COMMENT)
            all[count++] = all[i];
    g_array_set_size(tokens, count);
}

bool span_is(const char *source, Span span, const char *text)
{
    return strlen(text) == span.end - span.begin &&
           memcmp(source + span.begin, text, span.end - span.begin) == 0;
}
