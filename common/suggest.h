/* "Did you mean" for mistyped names. Host only. */
#pragma once

/* The one of NAMES (NULL-terminated) that TYPED is most likely a slip for, or NULL if none is close. */
const char *suggest_closest(const char *typed, const char *const *names);

/* `; did you mean "NAME"?`, or an empty string, to end a message with. The caller frees it. */
char *suggest_phrase(const char *typed, const char *const *names);
