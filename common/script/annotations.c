/* Writes the API as a definition file for the Lua language server. */
#include "common/script/api.h"

/* Numbers follow from api_types, and choices and options from the field. */
static const char *const lua_types[TYPE_COUNT] = {
    [TYPE_BOOLEAN] = "boolean",
    [TYPE_STRING] = "string",
    [TYPE_NAME] = "string",
    [TYPE_FILE] = "string",
    [TYPE_CHORD] = "string",
    [TYPE_DATE] = "string",
    [TYPE_LITERAL] = "string|number|boolean",
    [TYPE_TEXT] = "string|retake.Matcher",
    [TYPE_THING] = "string|retake.Matcher|retake.Target",
    [TYPE_TARGET] = "string|retake.Matcher|retake.Target",
    [TYPE_CHECKS] = "table",
    [TYPE_FUNCTION] = "function",
    [TYPE_STRINGS] = "string[]",
    [TYPE_VARIABLES] = "table<string, string>",
    [TYPE_CASES] = "table",
};

static const char *const results[KIND_COUNT] = {
    [KIND_CHECK] = "retake.Check",
    [KIND_MATCHER] = "retake.Matcher",
    [KIND_TARGET] = "retake.Target",
};

/* OWNER is the name of the function, or of the options that FIELD is one of. */
static void add_type(GString *file, const char *owner, const ApiField *field)
{
    if (field->options)
        g_string_append_printf(file, "retake.%s.%s", owner, field->name);
    else if (api_types[field->type].is_number)
        g_string_append(file, "number");
    else if (!field->choices)
        g_string_append(file, lua_types[field->type] ?: "any");
    for (int i = 0; field->choices && field->choices[i]; i++)
        g_string_append_printf(file, "%s\"%s\"", i ? "|" : "", field->choices[i]);
}

static void add_fields(GString *file, const char *tag, const char *owner, const ApiField *fields)
{
    for (const ApiField *field = fields; field->name; field++) {
        g_autofree char *wanted = api_describe(field);
        g_string_append_printf(file, "---@%s %s%s ", tag, field->repeats ? "..." : field->name,
                               field->optional && !field->repeats ? "?" : "");
        add_type(file, owner, field);
        g_string_append_printf(file, "%s # %s\n", field->repeats ? "|table" : "", field->doc ?: wanted);
    }
}

static void add_classes(GString *file, const char *owner, const ApiField *fields)
{
    for (const ApiField *field = fields; field->name; field++) {
        if (!field->options)
            continue;
        g_autofree char *name = g_strconcat(owner, ".", field->name, NULL);
        add_classes(file, name, field->options);
        g_string_append_printf(file, "\n---@class (exact) retake.%s\n", name);
        add_fields(file, "field", name, field->options);
    }
}

static void add_function(GString *file, Call call)
{
    const ApiEntry *entry = &api[call];
    add_classes(file, entry->name, entry->parameters);
    g_autoptr(GString) example = g_string_new(entry->example);
    g_string_replace(example, "\n", "\n---", 0);
    g_string_append_printf(file, "\n---%s\n---```lua\n---%s\n---```\n", entry->doc, example->str);
    add_fields(file, "param", entry->name, entry->parameters);
    if (results[entry->kind])
        g_string_append_printf(file, "---@return %s\n---@nodiscard\n", results[entry->kind]);
    else if (call == CALL_CASES || call == CALL_STATE)
        g_string_append(file, "---@return any\n");
    g_string_append_printf(file, "function %s(", entry->name);
    for (const ApiField *field = entry->parameters; field->name; field++)
        g_string_append_printf(file, "%s%s", field == entry->parameters ? "" : ", ",
                               field->repeats ? "..." : field->name);
    g_string_append(file, ") end\n");
}

char *api_annotations(void)
{
    GString *file =
        g_string_new("---@meta\n-- Retake's script API. `retake init --editor` writes it again.\n");
    for (ApiKind kind = 0; kind < KIND_COUNT; kind++) {
        if (results[kind])
            g_string_append_printf(file, "\n---@class %s\n", results[kind]);
    }
    for (Call call = 0; call < CALL_COUNT; call++) {
        if (call != CALL_REQUIRE && call != CALL_PRINT) /* the server has its own */
            add_function(file, call);
    }
    return g_string_free(file, false);
}
