#include "common/symbols/narrow.h"

#include "common/error.h"
#include "common/suggest.h"

#include <stdio.h>

typedef struct Narrowing {
    Builder *builder;
    const char *name;
    GError **error;
} Narrowing;

static TypeId narrow_type(const Narrowing *narrowing, TypeRef type, const char *path);

/* Says what is wrong with the part of the name before PATH. */
G_GNUC_PRINTF(3, 4)
static TypeId refuse(const Narrowing *narrowing, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(narrowing->error, RETAKE_ERROR, ERROR_USAGE, "\"%.*s\" %s", (int)(path - narrowing->name),
                narrowing->name, fault);
    return NO_TYPE;
}

/* Whether MEMBER is the one called NAME, or a nameless one that leads there. Adds what it passes to SEEN. */
static bool leads_to(const Member *member, const char *name, GPtrArray *seen)
{
    if (member->name) {
        g_ptr_array_add(seen, (char *)member->name);
        return g_str_equal(member->name, name);
    }
    Shape shape;
    if (!shape_of(member->type, &shape))
        return false;
    if (shape.kind != PLAN_STRUCT)
        return true;
    g_autoptr(GArray) members = shape_members(&shape);
    for (guint i = 0; i < members->len; i++)
        if (leads_to(&g_array_index(members, Member, i), name, seen))
            return true;
    return false;
}

static TypeId narrow_struct(const Narrowing *narrowing, const Shape *shape, const char *path)
{
    size_t length = *path == '.' ? strcspn(path + 1, ".[") : 0;
    g_autofree char *name = g_strndup(path + 1, length);
    g_autoptr(GArray) members = shape_members(shape);
    g_autoptr(GPtrArray) seen = g_ptr_array_new_null_terminated(1, NULL, true);
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        if (!leads_to(member, name, seen))
            continue;
        TypeId part = narrow_type(narrowing, member->type, member->name ? path + 1 + length : path);
        PlanField field = compile_field(narrowing->builder, member, part);
        return builder_struct(narrowing->builder, shape->size, &field, 1);
    }
    if (*path == '[')
        return refuse(narrowing, path, "is not an array");
    g_autofree char *suggestion = suggest_phrase(name, (const char *const *)seen->pdata);
    return refuse(narrowing, path, "has no member \"%s\"%s", name, suggestion);
}

/* Reads `[3]` or `[0..9]`, and returns its length; 0 if it is neither. */
static int read_range(const char *path, unsigned *first, unsigned *last)
{
    int length = 0;
    if (!g_ascii_isdigit(path[1]))
        return 0;
    if (sscanf(path, "[%9u..%9u]%n", first, last, &length) == 2)
        return *first <= *last ? length : 0;
    sscanf(path, "[%9u]%n", first, &length);
    *last = *first;
    return length;
}

/* SHAPE is an array, a vector, or a pointer that is taken for an array. */
static TypeId narrow_elements(const Narrowing *narrowing, const Shape *shape, const char *path)
{
    unsigned first = 0, last = shape->kind == PLAN_VECTOR ? G_MAXINT : (unsigned)shape->count - 1;
    bool is_all = g_str_has_prefix(path, "[*]") && (shape->count || shape->kind == PLAN_VECTOR);
    int length = is_all ? (int)strlen("[*]") : read_range(path, &first, &last);
    if (!length)
        return refuse(narrowing, path, "needs an index, such as [0] or [0..9]");
    if (shape->count && last >= shape->count)
        return refuse(narrowing, path, "has only %" G_GUINT64_FORMAT " elements", shape->count);
    TypeId element = narrow_type(narrowing, shape->target, path + length);
    guint64 count = last - first + 1, limit = builder_max_elements(narrowing->builder, element);
    if (element != NO_TYPE && !is_all && count > limit)
        return refuse(narrowing, path, "can bring at most %" G_GUINT64_FORMAT " of these elements", limit);
    return builder_elements(narrowing->builder, shape->kind == PLAN_VECTOR ? PLAN_VECTOR : PLAN_ARRAY,
                            shape->size, element, first, count);
}

static TypeId narrow_vector(const Narrowing *narrowing, const Shape *shape, const char *path)
{
    Shape element;
    if (!g_str_equal(path, ".size") || !shape_of(shape->target, &element))
        return narrow_elements(narrowing, shape, path);
    PlanField length = builder_length(narrowing->builder, element.size);
    return builder_struct(narrowing->builder, shape->size, &length, 1);
}

static TypeId narrow_pointer(const Narrowing *narrowing, const Shape *shape, const char *path)
{
    Shape target;
    bool to_container =
        shape_of(shape->target, &target) && (target.kind == PLAN_VECTOR || target.kind == PLAN_ARRAY);
    TypeId part = *path == '[' && !to_container ? narrow_elements(narrowing, shape, path)
                                                : narrow_type(narrowing, shape->target, path);
    return builder_pointer(narrowing->builder, PLAN_STEP, part);
}

static TypeId narrow_type(const Narrowing *narrowing, TypeRef type, const char *path)
{
    static const char no_value[] =
        "holds nothing that can be compared: only addresses, or a type with no debug information";
    Shape shape;
    if (!*path)
        return compile_whole(narrowing->builder, type) ?: refuse(narrowing, path, no_value);
    if (!shape_of(type, &shape))
        return refuse(narrowing, path, no_value);
    switch (shape.kind) {
    case PLAN_STRUCT:
        return narrow_struct(narrowing, &shape, path);
    case PLAN_POINTER:
        return narrow_pointer(narrowing, &shape, path);
    case PLAN_VECTOR:
        return narrow_vector(narrowing, &shape, path);
    case PLAN_ARRAY:
    case PLAN_CHARS:
        return narrow_elements(narrowing, &shape, path);
    default:
        return refuse(narrowing, path, "is a single value, with no \"%s\"", path);
    }
}

TypeId narrow(Builder *builder, TypeRef type, const char *name, const char *path, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    Narrowing narrowing = {builder, name, &refusal};
    TypeId id = narrow_type(&narrowing, type, path);
    if (id == NO_TYPE && !refusal)
        refuse(&narrowing, path + strlen(path), "has more than %u values", builder->limits.struct_values);
    if (refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    return id;
}
