/* Decides what a name brings with it: from a type in the debug information to a type in a plan. Host only. */
#pragma once
#include "common/symbols/builder.h"
#include "common/symbols/shape.h"

/* All of TYPE that is within the builder's limits, or NO_TYPE if it holds no value. */
TypeId compile_whole(Builder *builder, TypeRef type);

PlanField compile_field(Builder *builder, const Member *member, TypeId type);
