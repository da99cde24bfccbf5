#include "common/symbols/compile.h"

#include <dwarf.h>

/* How much further the walk may go. */
typedef struct Reach {
    unsigned pointers, vectors;
    /* Set in an object that was reached from another of its kind. Only the same link is followed from it,
     * so that a list is read and a web of neighbours is not. */
    const char *link;
} Reach;

static TypeId compile(Builder *builder, TypeRef type, Reach reach);

PlanField compile_field(Builder *builder, const Member *member, TypeId type)
{
    return (PlanField){
        {member->offset}, builder_name(builder, member->name), type, member->bit_offset, member->bit_count};
}

static TypeId compile_enum(Builder *builder, Shape *shape)
{
    g_autoptr(GArray) names = g_array_new(false, false, sizeof(PlanField));
    unsigned unused_bits = 64 - (unsigned)shape->size * 8;
    FOR_EACH_CHILD (child, &shape->self.die) {
        Dwarf_Attribute attribute;
        Dwarf_Word bits;
        if (dwarf_formudata(dwarf_attr(&child, DW_AT_const_value, &attribute), &bits) != 0)
            continue;
        bits <<= unused_bits;
        PlanField name = {
            .value = shape->is_signed ? (int64_t)bits >> unused_bits : (int64_t)(bits >> unused_bits),
            .name = builder_name(builder, dwarf_diename(&child)),
        };
        g_array_append_val(names, name);
    }
    return builder_enum(builder, shape->size, shape->is_signed, names);
}

static bool points_to_own_kind(Shape *owner, const Member *member)
{
    Shape pointer, target;
    if (!member->name || !shape_of(member->type, &pointer) || pointer.kind != PLAN_POINTER ||
        !shape_of(pointer.target, &target) || target.kind != PLAN_STRUCT)
        return false;
    const char *name = dwarf_diename(&owner->self.die);
    return name && g_strcmp0(name, dwarf_diename(&target.self.die)) == 0;
}

static Reach reach_of_member(Shape *owner, const Member *member, Reach reach)
{
    if (reach.link)
        return g_strcmp0(member->name, reach.link) == 0 ? reach : (Reach){0, reach.vectors};
    if (reach.pointers && points_to_own_kind(owner, member))
        reach.link = member->name;
    return reach;
}

static TypeId compile_struct(Builder *builder, Shape *shape, Reach reach)
{
    if (shape_overlays_address(shape))
        return NO_TYPE;
    g_autoptr(GArray) members = shape_members(shape);
    g_autofree PlanField *fields = g_new(PlanField, members->len);
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        fields[i] = compile_field(builder, member,
                                  compile(builder, member->type, reach_of_member(shape, member, reach)));
    }
    return builder_struct(builder, shape->size, fields, members->len);
}

static TypeId compile_pointer(Builder *builder, const Shape *shape, Reach reach)
{
    Shape target;
    /* A pointer to bytes is a buffer, whose first byte says nothing. */
    if (reach.pointers == 0 || !shape_of(shape->target, &target) ||
        (target.kind == PLAN_UNSIGNED && target.size == 1))
        return NO_TYPE;
    reach.pointers--;
    return builder_pointer(builder, PLAN_POINTER, compile(builder, shape->target, reach));
}

static TypeId compile_vector(Builder *builder, const Shape *shape, Reach reach)
{
    Shape element;
    if (!shape_of(shape->target, &element))
        return NO_TYPE;
    PlanField fields[2] = {builder_length(builder, element.size)};
    if (reach.vectors-- > 0)
        fields[1].type = builder_elements(builder, PLAN_VECTOR, shape->size,
                                          compile(builder, shape->target, reach), 0, G_MAXUINT32);
    return builder_struct(builder, shape->size, fields, G_N_ELEMENTS(fields));
}

static TypeId compile_shape(Builder *builder, Shape *shape, Reach reach)
{
    switch (shape->kind) {
    case PLAN_ENUM:
        return compile_enum(builder, shape);
    case PLAN_STRUCT:
        return compile_struct(builder, shape, reach);
    case PLAN_POINTER:
        return compile_pointer(builder, shape, reach);
    case PLAN_VECTOR:
        return compile_vector(builder, shape, reach);
    case PLAN_ARRAY:
        return builder_elements(builder, PLAN_ARRAY, shape->size, compile(builder, shape->target, reach), 0,
                                shape->count);
    default:
        return builder_value(builder, shape->kind, shape->size);
    }
}

static TypeId compile(Builder *builder, TypeRef type, Reach reach)
{
    char *key = g_strdup_printf("%p %d %u %u %s", type.die.addr, type.dimension, reach.pointers,
                                reach.vectors, reach.link ?: "");
    void *known;
    if (g_hash_table_lookup_extended(builder->compiled, key, NULL, &known)) {
        g_free(key);
        return GPOINTER_TO_UINT(known);
    }
    Shape shape;
    TypeId id = shape_of(type, &shape) ? compile_shape(builder, &shape, reach) : NO_TYPE;
    g_hash_table_insert(builder->compiled, key, GUINT_TO_POINTER(id));
    return id;
}

TypeId compile_whole(Builder *builder, TypeRef type)
{
    Reach reach = {builder->limits.pointers, builder->limits.vectors};
    Shape shape;
    if (shape_of(type, &shape) && shape.kind == PLAN_POINTER)
        return builder_pointer(builder, PLAN_STEP, compile(builder, shape.target, reach));
    return compile(builder, type, reach);
}
