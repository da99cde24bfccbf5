#include "tools/workflows/lint.h"
#include "common/plural.h"
#include "common/printable.h"
#include "tools/retake/command.h"

#include <stdio.h>

/* Returns how many are errors. */
static guint print_diagnostics(const GArray *diagnostics, guint tests)
{
    guint errors = 0;
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = &g_array_index(diagnostics, Diagnostic, i);
        g_autofree char *file = printable(diagnostic->file), *message = printable(diagnostic->message);
        printf("%s:%d:%d: %s: %s\n", file, diagnostic->line, diagnostic->column,
               diagnostic->is_error ? "error" : "warning", message);
        errors += diagnostic->is_error;
    }
    guint warnings = diagnostics->len - errors;
    printf("%u test%s: %u error%s, %u warning%s\n", tests, plural(tests), errors, plural(errors), warnings,
           plural(warnings));
    return errors;
}

static int run(char **operands, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    if (!config)
        return ERROR_USAGE;
    g_autoptr(Catalog) catalog = catalog_new(config);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (char **selector = operands; *selector; selector++)
        if (!catalog_match(catalog, *selector, chosen, error))
            return ERROR_USAGE;
    const GPtrArray *entries = *operands ? chosen : catalog_entries(catalog);
    g_autoptr(GArray) diagnostics = lint_tests(config, catalog, entries);
    if (print_diagnostics(diagnostics, entries->len) > 0)
        return ERROR_FAILED;
    if (entries->len == 0)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                    "there is no test under tests/; record one with `retake record NAME`");
    return 0;
}

const Command lint_command = {
    .name = "lint",
    .operands = "[NAME|PATH…]",
    .summary = "Check scripts and retake.yaml without starting the game",
    .details =
        "Finds syntax errors, misspelt names, keys and state paths, wrong arguments, missing side files,\n"
        "busy loops, steps without a check and GM commands that the project does not allow. Each is\n"
        "printed as FILE:LINE:COLUMN. The exit status is 1 after an error, and 0 after mere warnings.\n\n"
        "Example:\n"
        "  retake lint shop/\n",
    .max_operands = ANY_NUMBER,
    .run = run,
};
