/* Whether a value is what a script expects. Host only. */
#pragma once
#include "common/script/term.h"
#include "common/script/view.h"

/* EXPECTED is a literal or a matcher; BEFORE is what relative matchers compare with. */
bool matcher_accepts(const Term *expected, const Value *value, const Value *before, const View *view);

/* The same for a visible text: EXPECTED is a string, containing(...) or matching(...). */
bool matcher_accepts_text(const Term *expected, const char *text, const View *view);

/* The words in such an EXPECTED, to look for near misses with. */
const char *matcher_words(const Term *expected);
