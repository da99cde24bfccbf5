/* The part of a variable that a path such as `[0].mo.health` picks out. Host only. */
#pragma once
#include "common/symbols/compile.h"

/* A type that reads only the part of TYPE at PATH, which is the end of NAME and may be empty. Returns NO_TYPE
 * and sets ERROR if there is no such part, or it holds no value. */
TypeId narrow(Builder *builder, TypeRef type, const char *name, const char *path, GError **error);
