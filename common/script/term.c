#include "common/script/term.h"

Term *term_new(Call call)
{
    Term *term = g_rc_box_new0(Term);
    term->call = call;
    return term;
}

Term *term_ref(Term *term)
{
    return g_rc_box_acquire(term);
}

static void term_clear(void *data)
{
    Term *term = data;
    value_clear(&term->value);
    g_clear_pointer(&term->items, g_ptr_array_unref);
    g_clear_pointer(&term->fields, g_hash_table_unref);
}

void term_unref(void *term)
{
    if (term)
        g_rc_box_release_full(term, term_clear);
}

void term_set(Term *term, const char *name, Term *field)
{
    if (!term->fields)
        term->fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, term_unref);
    g_hash_table_insert(term->fields, g_strdup(name), field);
}

void term_append(Term *list, Term *item)
{
    g_ptr_array_add(list->items, item);
}

Term *term_field(const Term *term, const char *name)
{
    return term && term->fields ? g_hash_table_lookup(term->fields, name) : NULL;
}

const char *term_string(const Term *term, const char *name)
{
    const Term *field = term_field(term, name);
    return field && field->value.kind == VALUE_STRING ? field->value.string : NULL;
}

double term_number(const Term *term, const char *name, double otherwise)
{
    const Term *field = term_field(term, name);
    return field ? value_number(&field->value) : otherwise;
}

int term_int(const Term *term, const char *name, int otherwise)
{
    return (int)term_number(term, name, otherwise);
}

bool term_flag(const Term *term, const char *name)
{
    const Term *field = term_field(term, name);
    return field && field->value.integer;
}

char **term_strings(const Term *term, const char *name)
{
    const Term *list = term_field(term, name);
    guint count = list ? list->items->len : 0;
    char **strings = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        strings[i] = g_strdup(((Term *)list->items->pdata[i])->value.string);
    return strings;
}

bool term_is(const Term *term, ApiKind kind)
{
    return term->call < CALL_COUNT && api[term->call].kind == kind;
}

bool term_needs_game(const Term *call)
{
    return term_is(call, KIND_ACTION) || call->call == CALL_EXPECT || call->call == CALL_SETUP ||
           call->call == CALL_WAY_OUT || call->call == CALL_ASK || call->call == CALL_STATE ||
           call->call == CALL_SNAPSHOT;
}

const Term *term_find(const Term *term, Call call)
{
    if (!term || term->call == call)
        return term;
    const Term *found = NULL;
    for (guint i = 0; term->items && i < term->items->len && !found; i++)
        found = term_find(term->items->pdata[i], call);
    if (term->call < CALL_COUNT) {
        for (const ApiField *field = api[term->call].parameters; field->name && !found; field++)
            found = term_find(term_field(term, field->name), call);
    }
    return found;
}

static char *join(GPtrArray *parts)
{
    g_ptr_array_add(parts, NULL);
    char *text = g_strjoinv(", ", (char **)parts->pdata);
    g_ptr_array_unref(parts);
    return text;
}

static void add_options(GPtrArray *arguments, const Term *term, const ApiField *options)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    for (const ApiField *option = options; option->name; option++) {
        const Term *field = term_field(term, option->name);
        g_autofree char *value = field ? term_format(field) : NULL;
        if (value)
            g_ptr_array_add(parts, g_strdup_printf("%s = %s", option->name, value));
    }
    g_autofree char *text = join(parts);
    if (*text)
        g_ptr_array_add(arguments, g_strdup_printf("{ %s }", text));
}

static char *format_call(const Term *term)
{
    const ApiEntry *entry = &api[term->call];
    GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
    for (const ApiField *parameter = entry->parameters; parameter->name; parameter++) {
        const Term *field = term_field(term, parameter->name);
        if (parameter->options)
            add_options(arguments, term, parameter->options);
        else if (field && parameter->type != TYPE_FUNCTION && parameter->type != TYPE_CHECKS)
            g_ptr_array_add(arguments, term_format(field));
    }
    bool is_one_string = arguments->len == 1 && term_string(term, entry->parameters->name);
    g_autofree char *text = join(arguments);
    return g_strdup_printf(is_one_string ? "%s %s" : "%s(%s)", entry->name, text);
}

char *term_format(const Term *term)
{
    if (term->call == CALL_PATH)
        return g_strdup(term_string(term, "path"));
    if (term->call != CALL_NONE)
        return format_call(term);
    if (!term->items)
        return value_format(&term->value);
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < term->items->len; i++)
        g_ptr_array_add(parts, term_format(term->items->pdata[i]));
    return join(parts);
}
