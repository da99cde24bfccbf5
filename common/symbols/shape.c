#include "common/symbols/shape.h"

#include <dwarf.h>

enum { POINTER_SIZE = 8, STD_STRING_SIZE = 32, MAX_TYPEDEFS = 64 };

/* The member of a libstdc++ class that holds all there is to say. */
typedef struct Wrapper {
    const char *prefix;
    const char *inner;
    const char *shown_as;
} Wrapper;

static const Wrapper wrappers[] = {
    {"array<", "_M_elems"},
    {"atomic<", "_M_i"},
    {"shared_ptr<", "_M_ptr"},
    {"unique_ptr<", "_M_head_impl"},
    {"list<", "_M_size", "size"},
    {"map<", "_M_node_count", "size"},
    {"set<", "_M_node_count", "size"},
    {"unordered_map<", "_M_element_count", "size"},
    {"unordered_set<", "_M_element_count", "size"},
};

TypeRef type_of(DwarfIndex *index, Dwarf_Die *die)
{
    TypeRef type = {index};
    return die_follow(die, DW_AT_type, &type.die) ? type : (TypeRef){index};
}

static const char *name_of(Dwarf_Die *die)
{
    return dwarf_diename(die) ?: "";
}

static guint64 number_of(Dwarf_Die *die, unsigned attribute, guint64 otherwise)
{
    Dwarf_Attribute value;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr_integrate(die, attribute, &value), &number) == 0 ? number : otherwise;
}

/* Takes typedefs and qualifiers off TYPE, and returns its tag; 0 for void and for an integer that is an
 * address. */
static int peel(TypeRef *type)
{
    for (int i = 0; type->die.addr && i < MAX_TYPEDEFS; i++) {
        Dwarf_Die in_type_unit;
        if (die_follow(&type->die, DW_AT_signature, &in_type_unit))
            type->die = in_type_unit;
        int tag = dwarf_tag(&type->die);
        if (tag == DW_TAG_typedef && g_str_has_suffix(name_of(&type->die), "intptr_t"))
            return 0;
        if (tag != DW_TAG_typedef && tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
            tag != DW_TAG_restrict_type && tag != DW_TAG_atomic_type)
            return tag;
        *type = type_of(type->index, &type->die);
    }
    return 0;
}

static bool is_struct_tag(int tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

/* Peels TYPE, and returns whether it is a struct whose definition is known. */
static bool peel_to_struct(TypeRef *type)
{
    return is_struct_tag(peel(type)) &&
           (!dwarf_hasattr(&type->die, DW_AT_declaration) || dwarf_index_complete(type->index, &type->die));
}

static bool is_char(TypeRef type)
{
    return peel(&type) == DW_TAG_base_type && g_str_equal(name_of(&type.die), "char");
}

static void place_bit_field(Dwarf_Die *die, Member *member)
{
    guint64 bit = number_of(die, DW_AT_data_bit_offset, 0);
    /* Older debug information counts from the top of the word that holds the field. */
    if (dwarf_hasattr(die, DW_AT_bit_offset))
        bit =
            number_of(die, DW_AT_byte_size, 0) * 8 - number_of(die, DW_AT_bit_offset, 0) - member->bit_count;
    member->offset += bit / 8;
    member->bit_offset = bit % 8;
}

/* DWARF 2 has no plain offset, but an expression that adds it. */
static guint64 offset_of_member(Dwarf_Die *die)
{
    Dwarf_Attribute location;
    Dwarf_Op *operations;
    size_t count;
    bool adds =
        dwarf_getlocation(dwarf_attr(die, DW_AT_data_member_location, &location), &operations, &count) == 0 &&
        count == 1 && operations->atom == DW_OP_plus_uconst;
    return number_of(die, DW_AT_data_member_location, adds ? operations->number : 0);
}

/* Returns false unless DIE is a data member or a base class at a fixed offset. */
static bool read_member(DwarfIndex *index, Dwarf_Die *die, guint64 base, Member *member)
{
    int tag = dwarf_tag(die);
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || dwarf_hasattr(die, DW_AT_declaration) ||
        dwarf_hasattr(die, DW_AT_artificial) || dwarf_hasattr(die, DW_AT_virtuality))
        return false;
    *member = (Member){
        .name = dwarf_diename(die),
        .type = type_of(index, die),
        .offset = base + offset_of_member(die),
        .bit_count = (unsigned)number_of(die, DW_AT_bit_size, 0),
    };
    if (member->bit_count)
        place_bit_field(die, member);
    return member->bit_count <= 64;
}

/* A unique_ptr holds its deleter under the same name as its pointer. */
static bool is_deleter(Member member)
{
    if (!g_str_equal(member.name, "_M_head_impl"))
        return false;
    if (peel(&member.type) != DW_TAG_pointer_type)
        return true;
    TypeRef target = type_of(member.type.index, &member.type.die);
    return peel(&target) == DW_TAG_subroutine_type;
}

/* Looks for NAME at any depth of the struct TYPE, which is at BASE. */
static bool find_inner(TypeRef type, guint64 base, const char *name, Member *found)
{
    if (!is_struct_tag(peel(&type)))
        return false;
    FOR_EACH_CHILD (child, &type.die) {
        if (!read_member(type.index, &child, base, found))
            continue;
        if (g_strcmp0(found->name, name) == 0 && !is_deleter(*found))
            return true;
        bool is_librarys = !found->name || g_str_has_prefix(found->name, "_M_");
        if (is_librarys && find_inner(found->type, found->offset, name, found))
            return true;
    }
    return false;
}

static bool unwrap(TypeRef type, guint64 base, Member *inner)
{
    const char *name = name_of(&type.die);
    for (size_t i = 0; i < G_N_ELEMENTS(wrappers); i++) {
        if (g_str_has_prefix(name, wrappers[i].prefix) && find_inner(type, base, wrappers[i].inner, inner)) {
            inner->name = wrappers[i].shown_as;
            return true;
        }
    }
    return false;
}

static bool is_hidden(GArray *members, const char *name)
{
    for (guint i = 0; name && i < members->len; i++)
        if (g_strcmp0(g_array_index(members, Member, i).name, name) == 0)
            return true;
    return name && g_str_has_prefix(name, "_M_");
}

/* A class's own members come first, since they hide those of its bases. */
static void collect_members(GArray *members, TypeRef type, guint64 base)
{
    Member member;
    if (unwrap(type, base, &member)) {
        if (!is_hidden(members, member.name))
            g_array_append_val(members, member);
        return;
    }
    FOR_EACH_CHILD (child, &type.die)
        if (dwarf_tag(&child) == DW_TAG_member && read_member(type.index, &child, base, &member) &&
            !is_hidden(members, member.name))
            g_array_append_val(members, member);
    FOR_EACH_CHILD (child, &type.die)
        if (dwarf_tag(&child) == DW_TAG_inheritance && read_member(type.index, &child, base, &member) &&
            peel_to_struct(&member.type))
            collect_members(members, member.type, member.offset);
}

GArray *shape_members(const Shape *shape)
{
    GArray *members = g_array_new(false, false, sizeof(Member));
    collect_members(members, shape->self, 0);
    return members;
}

static bool holds_address(TypeRef type)
{
    int tag = peel(&type);
    if (tag == DW_TAG_array_type)
        return holds_address(type_of(type.index, &type.die));
    if (!is_struct_tag(tag))
        return tag != DW_TAG_base_type && tag != DW_TAG_enumeration_type;
    Member member;
    FOR_EACH_CHILD (child, &type.die)
        if (read_member(type.index, &child, 0, &member) && holds_address(member.type))
            return true;
    return dwarf_hasattr(&type.die, DW_AT_declaration);
}

bool shape_overlays_address(const Shape *shape)
{
    TypeRef type = shape->self;
    return dwarf_tag(&type.die) == DW_TAG_union_type && holds_address(type);
}

static bool shape_of_number(Shape *shape)
{
    switch (number_of(&shape->self.die, DW_AT_encoding, 0)) {
    case DW_ATE_float:
        shape->kind = PLAN_FLOAT;
        return shape->size == sizeof(float) || shape->size == sizeof(double) ||
               g_str_equal(name_of(&shape->self.die), "long double");
    case DW_ATE_boolean:
        shape->kind = PLAN_BOOL;
        break;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        shape->kind = PLAN_SIGNED;
        break;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF:
        shape->kind = PLAN_UNSIGNED;
        break;
    default:
        return false;
    }
    return shape->size >= 1 && shape->size <= 8;
}

static bool shape_of_enum(Shape *shape)
{
    Shape integer;
    shape->kind = PLAN_ENUM;
    shape->is_signed =
        !shape_of(type_of(shape->self.index, &shape->self.die), &integer) || integer.kind == PLAN_SIGNED;
    return shape->size >= 1 && shape->size <= 8;
}

static bool shape_of_pointer(Shape *shape)
{
    shape->size = POINTER_SIZE;
    shape->target = type_of(shape->self.index, &shape->self.die);
    shape->kind = is_char(shape->target) ? PLAN_C_STRING : PLAN_POINTER;
    return true;
}

static bool shape_of_array(Shape *shape)
{
    int dimensions = 0;
    FOR_EACH_CHILD (range, &shape->self.die)
        if (dwarf_tag(&range) == DW_TAG_subrange_type && dimensions++ == shape->self.dimension)
            shape->count =
                number_of(&range, DW_AT_count, number_of(&range, DW_AT_upper_bound, G_MAXUINT64) + 1);
    shape->target = shape->self;
    if (++shape->target.dimension >= dimensions)
        shape->target = type_of(shape->self.index, &shape->self.die);
    Shape element;
    if (!shape_of(shape->target, &element))
        return false;
    shape->kind = shape->count && is_char(shape->target) ? PLAN_CHARS : PLAN_ARRAY;
    shape->size = shape->count * element.size;
    return true;
}

/* Clang leaves std::string's definition out, so one that is only declared has today's layout. */
static bool is_std_string(Shape *shape)
{
    Member inner;
    if (!g_str_has_prefix(name_of(&shape->self.die), "basic_string<char,"))
        return false;
    if (dwarf_hasattr(&shape->self.die, DW_AT_declaration))
        shape->size = STD_STRING_SIZE;
    else if (!find_inner(shape->self, 0, "_M_p", &inner) || inner.offset != 0)
        return false;
    shape->kind = shape->size == POINTER_SIZE ? PLAN_C_STRING : PLAN_STD_STRING;
    return true;
}

static bool is_std_vector(Shape *shape)
{
    Member begin;
    if (!g_str_has_prefix(name_of(&shape->self.die), "vector<") ||
        !find_inner(shape->self, 0, "_M_start", &begin) || begin.offset != 0 ||
        peel(&begin.type) != DW_TAG_pointer_type)
        return false;
    shape->kind = PLAN_VECTOR;
    shape->target = type_of(begin.type.index, &begin.type.die);
    return true;
}

static bool shape_of_struct(Shape *shape)
{
    if (is_std_string(shape) || is_std_vector(shape))
        return true;
    if (!peel_to_struct(&shape->self))
        return false;
    shape->kind = PLAN_STRUCT;
    shape->size = number_of(&shape->self.die, DW_AT_byte_size, 0);
    return true;
}

bool shape_of(TypeRef type, Shape *shape)
{
    int tag = peel(&type);
    if (!tag)
        return false;
    *shape = (Shape){.self = type, .size = number_of(&type.die, DW_AT_byte_size, 0)};
    switch (tag) {
    case DW_TAG_base_type:
        return shape_of_number(shape);
    case DW_TAG_enumeration_type:
        return shape_of_enum(shape);
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
        return shape_of_pointer(shape);
    case DW_TAG_array_type:
        return shape_of_array(shape);
    default:
        return is_struct_tag(tag) && shape_of_struct(shape);
    }
}
