/* Assembles the plan of symbols_plan.h. Host only. */
#pragma once
#include "common/symbols_plan.h"

#include <glib.h>
#include <stdbool.h>

typedef uint32_t TypeId;
enum { NO_TYPE = 0 }; /* has no values */

typedef struct Limits {
    unsigned pointers; /* in a row, beyond those that the name goes through */
    unsigned vectors;  /* inside one another */
    unsigned array_values;
    unsigned struct_values;
} Limits;

typedef struct Builder {
    Limits limits;
    GArray *roots, *types, *fields;
    GArray *weights; /* how many values and pointers each type has in its own memory */
    GString *text;
    GHashTable *names;    /* -> offset in the text */
    GHashTable *compiled; /* for compile.c */
} Builder;

Builder *builder_new(Limits limits);
void builder_free(Builder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builder, builder_free)

/* NAME may be NULL. */
uint32_t builder_name(Builder *builder, const char *name);

TypeId builder_value(Builder *builder, PlanKind kind, guint64 size);
TypeId builder_enum(Builder *builder, guint64 size, bool is_signed, GArray *names);

/* These leave out what has no values or is beyond the limits, and give NO_TYPE if that is everything. */
TypeId builder_struct(Builder *builder, guint64 size, const PlanField *fields, guint count);
TypeId builder_pointer(Builder *builder, PlanKind kind, TypeId target);
/* COUNT elements from FIRST on, of a PLAN_ARRAY or a PLAN_VECTOR. */
TypeId builder_elements(Builder *builder, PlanKind kind, guint64 size, TypeId element, guint64 first,
                        guint64 count);
/* The field `size` of a vector. */
PlanField builder_length(Builder *builder, guint64 element_size);

/* How many of ELEMENT an array may bring. */
guint64 builder_max_elements(const Builder *builder, TypeId element);

void builder_root(Builder *builder, const char *name, guint64 address, TypeId type);
GBytes *builder_finish(const Builder *builder);
