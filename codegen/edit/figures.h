/* The numbers inside a text, and writing a literal anew in the style that it had. Host only.
 * Digits in a role such as {player2} are not a number. The caller frees every result. */
#pragma once
#include "common/script/syntax.h"

typedef struct Figure {
    size_t begin, end;
    double value;
} Figure;

/* An array of Figure. */
GArray *figures_in(const char *text);

/* TEXT with its figures replaced by NUMBERS, one for each. */
char *figures_replace(const char *text, const double *numbers);

/* Matches TEXT with any numbers in place of its own, and captures them. Unless WHOLE, it may be a part. */
GRegex *figures_pattern(const char *text, bool whole);

/* NUMBER as Lua, without the noise that arithmetic on fractions leaves. */
char *figure_format(double number);

/* The source of LITERAL with VALUE instead: the same quotes, and the same escapes where that can be. */
char *literal_rewrite(const char *source, const Node *literal, const Value *value);
