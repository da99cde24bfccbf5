#include "common/symbols/builder.h"

static guint64 weight_of(const Builder *builder, TypeId type)
{
    return g_array_index(builder->weights, guint64, type);
}

static TypeId add_type(Builder *builder, PlanType type, guint64 weight)
{
    g_array_append_val(builder->types, type);
    g_array_append_val(builder->weights, weight);
    return builder->types->len - 1;
}

Builder *builder_new(Limits limits)
{
    Builder builder = {
        .limits = limits,
        .roots = g_array_new(false, false, sizeof(PlanRoot)),
        .types = g_array_new(false, false, sizeof(PlanType)),
        .fields = g_array_new(false, false, sizeof(PlanField)),
        .weights = g_array_new(false, false, sizeof(guint64)),
        .text = g_string_new_len("", 1),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .compiled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    add_type(&builder, (PlanType){.kind = PLAN_STRUCT}, 0);
    return g_memdup2(&builder, sizeof builder);
}

void builder_free(Builder *builder)
{
    g_array_unref(builder->roots);
    g_array_unref(builder->types);
    g_array_unref(builder->fields);
    g_array_unref(builder->weights);
    g_string_free(builder->text, true);
    g_hash_table_unref(builder->names);
    g_hash_table_unref(builder->compiled);
    g_free(builder);
}

uint32_t builder_name(Builder *builder, const char *name)
{
    if (!name)
        return PLAN_NO_NAME;
    uint32_t offset = GPOINTER_TO_UINT(g_hash_table_lookup(builder->names, name));
    if (offset == PLAN_NO_NAME) {
        offset = (uint32_t)builder->text->len;
        g_string_append_len(builder->text, name, (gssize)strlen(name) + 1);
        g_hash_table_insert(builder->names, g_strdup(name), GUINT_TO_POINTER(offset));
    }
    return offset;
}

TypeId builder_value(Builder *builder, PlanKind kind, guint64 size)
{
    return add_type(builder, (PlanType){size, kind}, 1);
}

TypeId builder_enum(Builder *builder, guint64 size, bool is_signed, GArray *names)
{
    TypeId integer = builder_value(builder, is_signed ? PLAN_SIGNED : PLAN_UNSIGNED, size);
    PlanType type = {size, PLAN_ENUM, integer, builder->fields->len, names->len};
    g_array_append_vals(builder->fields, names->data, names->len);
    return add_type(builder, type, 1);
}

static int lightest_first(const void *a, const void *b, void *builder)
{
    guint64 left = weight_of(builder, ((const PlanField *)a)->type);
    guint64 right = weight_of(builder, ((const PlanField *)b)->type);
    return (left > right) - (left < right);
}

TypeId builder_struct(Builder *builder, guint64 size, const PlanField *fields, guint count)
{
    g_autoptr(GArray) sorted = g_array_append_vals(g_array_new(false, false, sizeof *fields), fields, count);
    g_array_sort_with_data(sorted, lightest_first, builder);
    PlanType type = {size, PLAN_STRUCT, NO_TYPE, builder->fields->len};
    guint64 weight = 0;
    for (guint i = 0; i < count; i++) {
        PlanField field = g_array_index(sorted, PlanField, i);
        if (field.type == NO_TYPE || weight + weight_of(builder, field.type) > builder->limits.struct_values)
            continue;
        weight += weight_of(builder, field.type);
        g_array_append_val(builder->fields, field);
        type.count++;
    }
    return type.count ? add_type(builder, type, weight) : NO_TYPE;
}

TypeId builder_pointer(Builder *builder, PlanKind kind, TypeId target)
{
    return target == NO_TYPE ? NO_TYPE : add_type(builder, (PlanType){sizeof(uint64_t), kind, target}, 1);
}

guint64 builder_max_elements(const Builder *builder, TypeId element)
{
    return MAX(builder->limits.array_values / MAX(weight_of(builder, element), 1), 1);
}

TypeId builder_elements(Builder *builder, PlanKind kind, guint64 size, TypeId element, guint64 first,
                        guint64 count)
{
    if (element == NO_TYPE || count == 0 || g_array_index(builder->types, PlanType, element).size == 0)
        return NO_TYPE;
    count = MIN(count, builder_max_elements(builder, element));
    PlanType type = {size, kind, element, (uint32_t)first, (uint32_t)count};
    return add_type(builder, type, kind == PLAN_VECTOR ? 1 : count * weight_of(builder, element));
}

PlanField builder_length(Builder *builder, guint64 element_size)
{
    TypeId element = add_type(builder, (PlanType){MAX(element_size, 1), PLAN_STRUCT}, 0);
    TypeId length = add_type(builder, (PlanType){0, PLAN_LENGTH, element}, 1);
    return (PlanField){.name = builder_name(builder, "size"), .type = length};
}

void builder_root(Builder *builder, const char *name, guint64 address, TypeId type)
{
    PlanRoot root = {address, builder_name(builder, name), type};
    g_array_append_val(builder->roots, root);
}

static void append_array(GByteArray *plan, GArray *array)
{
    g_byte_array_append(plan, (const guint8 *)array->data, array->len * g_array_get_element_size(array));
}

GBytes *builder_finish(const Builder *builder)
{
    PlanHeader header = {builder->roots->len, builder->types->len, builder->fields->len,
                         (uint32_t)builder->text->len};
    GByteArray *plan = g_byte_array_append(g_byte_array_new(), (const guint8 *)&header, sizeof header);
    append_array(plan, builder->roots);
    append_array(plan, builder->types);
    append_array(plan, builder->fields);
    g_byte_array_append(plan, (const guint8 *)builder->text->str, header.text_size);
    return g_byte_array_free_to_bytes(plan);
}
