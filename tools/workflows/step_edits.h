/* Small edits of a script that leave the rest of its text, and every comment, as it is. Host only.
 * Steps and checks count from 0, as syntax_steps() lists them. Each function returns the new text, which the
 * caller frees, or NULL with ERROR set if there is no such step or check. */
#pragma once
#include "common/script/syntax.h"

char *script_delete_step(const Syntax *syntax, int step, GError **error);

/* The `expect` goes with its last check. */
char *script_remove_check(const Syntax *syntax, int step, int check, GError **error);

/* Puts the API's MATCHER, with COUNT ARGUMENTS, in place of the value or the text that the check expects. */
char *script_loosen_check(const Syntax *syntax, int step, int check, const char *matcher,
                          const Value *arguments, size_t count, GError **error);
