/* Finding what nearly is a secret: one with a typo, or most of one. Host only. */
#pragma once
#include "common/secrets.h"

/* A stretch of a text, in bytes. */
typedef struct Likeness {
    const char *name; /* of the secret; NULL if there is none */
    size_t start, length;
} Likeness;

/* The first such stretch of TEXT. Whole secrets in it do not count. */
Likeness likeness_find(const char *text, const Secrets *secrets);

/* The longest end of TEXT that begins a secret. */
Likeness likeness_find_beginning(const char *text, const Secrets *secrets);

/* The start of TEXT that finishes a secret which the text BEFORE ends by beginning. */
Likeness likeness_find_rest(const char *before, const char *text, const Secrets *secrets);
