#include "common/symbols/dwarf_index.h"

#include <dwarf.h>

/* A pass over the units, which stops as soon as the caller has what it came for. */
typedef struct Scan {
    Dwarf *dwarf; /* NULL once it is over */
    Dwarf_CU *unit;
    void (*visit)(DwarfIndex *index, Dwarf_Die *scope);
} Scan;

struct DwarfIndex {
    Dwarf *dwarf;
    Scan variable_scan, type_scan;
    GHashTable *variables;    /* address -> Dwarf_Die */
    GHashTable *declarations; /* raw name -> Dwarf_Die */
    GHashTable *structs;      /* name without its scope -> GArray of Dwarf_Die */
};

bool die_follow(Dwarf_Die *die, unsigned attribute, Dwarf_Die *to)
{
    Dwarf_Attribute value;
    return dwarf_formref_die(dwarf_attr_integrate(die, attribute, &value), to) != NULL;
}

static bool address_of(Dwarf_Die *variable, Dwarf_Addr *address)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Op *operations;
    size_t count;
    if (dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &location), &operations, &count) != 0 ||
        count != 1)
        return false;
    *address = operations->number;
    if (operations->atom == DW_OP_addrx || operations->atom == DW_OP_GNU_addr_index)
        return dwarf_getlocation_attr(&location, operations, &indexed) == 0 &&
               dwarf_formaddr(&indexed, address) == 0;
    return operations->atom == DW_OP_addr;
}

static void note_variable(DwarfIndex *index, Dwarf_Die *variable)
{
    Dwarf_Addr address;
    Dwarf_Attribute linkage;
    if (address_of(variable, &address)) {
        g_hash_table_insert(index->variables, GSIZE_TO_POINTER(address),
                            g_memdup2(variable, sizeof *variable));
    } else if (dwarf_hasattr(variable, DW_AT_declaration) && dwarf_hasattr(variable, DW_AT_external)) {
        const char *name =
            dwarf_formstring(dwarf_attr(variable, DW_AT_linkage_name, &linkage)) ?: dwarf_diename(variable);
        if (name)
            g_hash_table_insert(index->declarations, (char *)name, g_memdup2(variable, sizeof *variable));
    }
}

/* The standard library's namespace is most of a C++ unit, and holds nothing that is looked for. */
static bool is_games_namespace(Dwarf_Die *die)
{
    return dwarf_tag(die) == DW_TAG_namespace && g_strcmp0(dwarf_diename(die), "std") != 0;
}

static void visit_variables(DwarfIndex *index, Dwarf_Die *scope)
{
    FOR_EACH_CHILD (child, scope) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_variable)
            note_variable(index, &child);
        else if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block || is_games_namespace(&child))
            visit_variables(index, &child);
    }
}

static void note_struct(DwarfIndex *index, Dwarf_Die *type, const char *name)
{
    GArray *namesakes = g_hash_table_lookup(index->structs, name);
    if (!namesakes) {
        namesakes = g_array_new(false, false, sizeof *type);
        g_hash_table_insert(index->structs, (char *)name, namesakes);
    }
    g_array_append_val(namesakes, *type);
}

static void visit_types(DwarfIndex *index, Dwarf_Die *scope)
{
    FOR_EACH_CHILD (child, scope) {
        int tag = dwarf_tag(&child);
        bool is_struct = tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
        if (is_struct && !dwarf_hasattr(&child, DW_AT_declaration) && dwarf_diename(&child))
            note_struct(index, &child, dwarf_diename(&child));
        if (is_struct || is_games_namespace(&child))
            visit_types(index, &child);
    }
}

/* Visits one more unit, and returns false if there is none. */
static bool scan_on(DwarfIndex *index, Scan *scan)
{
    Dwarf_Die unit, split_unit;
    uint8_t type;
    while (scan->dwarf &&
           dwarf_get_units(scan->dwarf, scan->unit, &scan->unit, NULL, &type, &unit, &split_unit) != 0) {
        /* dwz moves what several files share into one more. */
        scan->dwarf = scan->dwarf == index->dwarf ? dwarf_getalt(index->dwarf) : NULL;
        scan->unit = NULL;
    }
    if (scan->dwarf)
        scan->visit(index, type == DW_UT_skeleton && split_unit.addr ? &split_unit : &unit);
    return scan->dwarf != NULL;
}

static bool find_variable(DwarfIndex *index, GHashTable *table, const void *key, Dwarf_Die *variable)
{
    const Dwarf_Die *found;
    while (!(found = g_hash_table_lookup(table, key)))
        if (!scan_on(index, &index->variable_scan))
            return false;
    *variable = *found;
    return true;
}

bool dwarf_index_variable_at(DwarfIndex *index, guint64 address, Dwarf_Die *variable)
{
    return index && find_variable(index, index->variables, GSIZE_TO_POINTER(address), variable);
}

bool dwarf_index_declaration(DwarfIndex *index, const char *raw_name, Dwarf_Die *variable)
{
    return index && find_variable(index, index->declarations, raw_name, variable);
}

/* The namespaces and classes around DIE. Entries know only their children, so this goes down from the unit.
 */
static char *scope_of(Dwarf_Die *die)
{
    GString *path = g_string_new(NULL);
    Dwarf_Die scope, holder;
    for (dwarf_diecu(die, &scope, NULL, NULL); scope.addr != die->addr; scope = holder) {
        holder = *die;
        FOR_EACH_CHILD (child, &scope) {
            if (child.addr > die->addr)
                break;
            holder = child;
        }
        if (holder.addr != die->addr)
            g_string_append_printf(path, "%s::", dwarf_diename(&holder) ?: "");
    }
    return g_string_free(path, false);
}

/* A nested class may be defined outside the class that declares it. */
static bool is_in_scope(Dwarf_Die *definition, const char *scope)
{
    Dwarf_Die declaration;
    g_autofree char *actual =
        scope_of(die_follow(definition, DW_AT_specification, &declaration) ? &declaration : definition);
    return g_str_equal(actual, scope);
}

bool dwarf_index_complete(DwarfIndex *index, Dwarf_Die *type)
{
    const char *name = dwarf_diename(type);
    g_autofree char *scope = NULL;
    guint tried = 0;
    do {
        GArray *namesakes = name ? g_hash_table_lookup(index->structs, name) : NULL;
        for (; namesakes && tried < namesakes->len; tried++) {
            scope = scope ?: scope_of(type);
            if (is_in_scope(&g_array_index(namesakes, Dwarf_Die, tried), scope)) {
                *type = g_array_index(namesakes, Dwarf_Die, tried);
                return true;
            }
        }
    } while (scan_on(index, &index->type_scan));
    return false;
}

DwarfIndex *dwarf_index_new(Elf *elf)
{
    Dwarf *dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    Dwarf_CU *unit;
    if (!dwarf || dwarf_get_units(dwarf, NULL, &unit, NULL, NULL, NULL, NULL) != 0) {
        dwarf_end(dwarf);
        return NULL;
    }
    DwarfIndex index = {
        .dwarf = dwarf,
        .variable_scan = {dwarf, NULL, visit_variables},
        .type_scan = {dwarf, NULL, visit_types},
        .variables = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .declarations = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .structs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
    };
    return g_memdup2(&index, sizeof index);
}

void dwarf_index_free(DwarfIndex *index)
{
    if (!index)
        return;
    g_hash_table_unref(index->variables);
    g_hash_table_unref(index->declarations);
    g_hash_table_unref(index->structs);
    dwarf_end(index->dwarf);
    g_free(index);
}
