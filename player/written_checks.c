#include "player/written_checks.h"
#include "common/script/syntax_steps.h"

static int compare_checks(const void *left, const void *right)
{
    const Term *a = *(Term *const *)left, *b = *(Term *const *)right;
    return a->location.line - b->location.line ?: g_strcmp0(term_string(a, "path"), term_string(b, "path"));
}

static Location on_line(Location location, int line)
{
    return (Location){location.file, line,
                      location.script_line == location.line ? line : location.script_line};
}

static GHashTable *index_by_path(const GPtrArray *checks)
{
    GHashTable *by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < checks->len; i++) {
        if (((Term *)checks->pdata[i])->call == CALL_PATH)
            g_hash_table_insert(by_path, (char *)term_string(checks->pdata[i], "path"), checks->pdata[i]);
    }
    return by_path;
}

/* Returns the first field whose path is not among CHECKS, or NULL. */
static const Node *locate(const GPtrArray *checks, const Node *table)
{
    g_autoptr(GHashTable) by_path = index_by_path(checks);
    for (guint i = 0; i < table->children->len; i++) {
        const Node *field = table->children->pdata[i];
        Term *check = field_key(field) ? g_hash_table_lookup(by_path, field_key(field)) : NULL;
        if (check)
            check->location = on_line(check->location, field->span.line);
        else if (field_key(field))
            return field;
    }
    return NULL;
}

/* A computed value with no key may be nil on purpose. */
static guint count_certain(const Node *table)
{
    guint count = 0;
    for (guint i = 0; i < table->children->len; i++) {
        const Node *field = table->children->pdata[i];
        count += field->children->len == 2 || node_calls(node_child(field, 0), KIND_CHECK);
    }
    return count;
}

bool written_checks_match(Source *source, Term *call, Fault *fault)
{
    const Term *checks = term_field(call, "checks") ?: term_field(call, "when");
    if (!checks)
        return true;
    const Node *table = call_checks(source_call_at(source, call->location.line, call->call));
    const Node *missing = table ? locate(checks->items, table) : NULL;
    g_ptr_array_sort(checks->items, compare_checks);
    if (missing)
        *fault = (Fault){on_line(call->location, missing->span.line),
                         g_strdup_printf("the value for [\"%s\"] is nil, which checks nothing; to expect no "
                                         "value, write absent()",
                                         field_key(missing))};
    else if (table && checks->items->len < count_certain(table))
        *fault = (Fault){call->location,
                         g_strdup("a check is lost here: a computed path stands twice, or its value is nil")};
    else
        return true;
    return false;
}
