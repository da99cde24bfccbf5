/* "Did you mean" for mistyped names. Host only. */
#pragma once
#include <stddef.h>

/* Insertions, deletions, changes and swaps of neighbours; letter case is free. SIZE_MAX for long texts. */
size_t edit_distance(const char *a, const char *b);

/* The one of NAMES (NULL-terminated) that TYPED is most likely a slip for, or NULL if none is close. */
const char *suggest_closest(const char *typed, const char *const *names);

/* `; did you mean "NAME"?`, or an empty string, to end a message with. The caller frees it. */
char *suggest_phrase(const char *typed, const char *const *names);
