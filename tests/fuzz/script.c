/* A script, through the parser and the edits that the studio makes. */
#include "common/script/syntax_steps.h"
#include "tests/fuzz/fuzz.h"
#include "tools/workflows/step_edits.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *source = g_strndup((const char *)bytes, size);
    g_autoptr(Syntax) syntax = syntax_parse(source, &(Span){0}, NULL);
    if (!syntax)
        return 0;
    g_autoptr(GArray) steps = syntax_steps(syntax);
    int step = (int)(size % (steps->len + 1));
    g_free(script_delete_step(syntax, step, NULL));
    g_free(script_remove_check(syntax, step, 0, NULL));
    g_free(script_loosen_check(syntax, step, 0, "changed", NULL, 0, NULL));
    return 0;
}
