/* What a type in the debug information is to a tester: typedefs, base classes and the workings of the
 * standard library are seen through. Host only. */
#pragma once
#include "common/symbols/dwarf_index.h"
#include "common/symbols_plan.h"

typedef struct TypeRef {
    DwarfIndex *index;
    Dwarf_Die die;
    int dimension; /* of an array: how many of its dimensions are already taken off */
} TypeRef;

typedef struct Shape {
    PlanKind kind;
    guint64 size;
    TypeRef self;
    TypeRef target; /* of a pointer, or the element of an array or a vector */
    guint64 count;  /* of an array's elements; 0 if it does not say */
    bool is_signed; /* an enum */
} Shape;

typedef struct Member {
    const char *name; /* NULL if it stands for the whole, as the pointer in a unique_ptr does */
    TypeRef type;
    guint64 offset;
    unsigned bit_offset, bit_count;
} Member;

/* The type of the variable or member DIE. */
TypeRef type_of(DwarfIndex *index, Dwarf_Die *die);

/* Returns false for what is never a value: void, functions, addresses, structs with no definition. */
bool shape_of(TypeRef type, Shape *shape);

/* Of Member, for a PLAN_STRUCT. The caller frees it. */
GArray *shape_members(const Shape *shape);

/* Whether it is a union, any of whose members may be part of an address. */
bool shape_overlays_address(const Shape *shape);
