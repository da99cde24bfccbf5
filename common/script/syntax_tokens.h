/* Lua 5.4 source as tokens that together cover every byte of it. Host only. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct Span {
    size_t begin, end; /* bytes */
    int line, column;  /* of its beginning, from 1; columns count characters */
} Span;

typedef enum TokenKind {
    TOKEN_SPACE,   /* also a byte order mark */
    TOKEN_COMMENT, /* also a first line that begins with # */
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL,
    TOKEN_BROKEN, /* a stray character, or a string or comment that does not end */
    TOKEN_END,    /* empty, and always the last */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Span span;
} Token;

/* A new array of Token. Reading cannot fail. */
GArray *tokens_read(const char *source);

/* Removes white space and comments. */
void tokens_drop_trivia(GArray *tokens);

/* Whether SPAN of SOURCE is exactly TEXT. */
bool span_is(const char *source, Span span, const char *text);
