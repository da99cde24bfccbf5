/* Writes the API as Markdown. */
#include "common/script/api.h"

static const char *const headings[KIND_COUNT] = {
    [KIND_HEADER] = "The header", [KIND_ACTION] = "Actions",           [KIND_ASSERTION] = "Assertions",
    [KIND_CHECK] = "Checks",      [KIND_MATCHER] = "Matchers",         [KIND_TARGET] = "Targets",
    [KIND_FLOW] = "Structure",    [KIND_READER] = "Reading the state",
};

static void add_row(GString *page, const char *parent, const ApiField *option)
{
    g_autofree char *type = api_describe(option);
    g_string_append_printf(page, "| `%s%s%s` | %s | %s |\n", parent, *parent ? "." : "", option->name, type,
                           option->doc);
}

static void add_options(GString *page, const ApiField *options)
{
    g_string_append(page, "\n| Option | Value | Meaning; default |\n|---|---|---|\n");
    for (const ApiField *option = options; option->name; option++) {
        add_row(page, "", option);
        for (const ApiField *inner = option->options; inner && inner->name; inner++)
            add_row(page, option->name, inner);
    }
}

static void add_entry(GString *page, const ApiEntry *entry)
{
    g_autofree char *signature = api_signature(entry);
    g_string_append_printf(page, "\n### `%s`\n\n%s\n", signature, entry->doc);
    for (const ApiField *field = entry->parameters; field->name; field++) {
        if (field->options)
            add_options(page, field->options);
    }
    g_string_append_printf(page, "\n```lua\n%s\n```\n", entry->example);
}

char *api_reference(void)
{
    GString *page = g_string_new("# Script API\n\n"
                                 "Every function that a test can call. [scripts.md](scripts.md) explains how "
                                 "steps run.\nThis page is generated from `common/script/api.def`.\n");
    for (ApiKind kind = 0; kind < KIND_COUNT; kind++) {
        g_string_append_printf(page, "\n## %s\n", headings[kind]);
        for (Call call = 0; call < CALL_COUNT; call++) {
            if (api[call].kind == kind)
                add_entry(page, &api[call]);
        }
    }
    return g_string_free(page, false);
}
