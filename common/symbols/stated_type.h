/* The TYPE of "NAME: TYPE", for a symbol with no debug information. Host only. */
#pragma once
#include "common/symbols/builder.h"
#include "common/symbols/module.h"

/* Returns NO_TYPE and sets ERROR if TEXT is no type, or is larger than SYMBOL. */
TypeId stated_type(Builder *builder, const char *text, const Symbol *symbol, GError **error);

/* The type that SYMBOL most likely has, by its size; NULL if it may as well be an address or a struct. */
const char *stated_type_guess(const Symbol *symbol);
