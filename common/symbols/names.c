#include "common/symbols/names.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>

/* From the C++ ABI, whose header is not for C. */
char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status); // NOLINT

static void erase_spans(GString *name, const char *opening, char closing)
{
    for (const char *start; (start = strstr(name->str, opening));) {
        const char *end = start + 1;
        for (int depth = 1; *end && depth > 0; end++)
            depth += (*end == *opening) - (*end == closing);
        g_string_erase(name, start - name->str, end - start);
    }
}

static char *demangle(const char *raw_name)
{
    g_autofree char *mangled = g_strndup(raw_name, strcspn(raw_name, ".@"));
    char *full = __cxa_demangle(mangled, NULL, NULL, NULL);
    GString *name = g_string_new(full ?: mangled);
    free(full);
    g_string_replace(name, "(anonymous namespace)::", "", 0);
    g_string_replace(name, ") const::", ")::", 0);
    erase_spans(name, "[abi:", ']');
    erase_spans(name, "(", ')');
    return g_string_free(name, false);
}

char *name_as_written(const char *raw_name)
{
    if (g_str_has_prefix(raw_name, "_Z"))
        return demangle(raw_name);
    int length = (int)strcspn(raw_name, ".@");
    const char *rest = raw_name + length;
    /* Clang calls a function's static `function.name`. */
    if (rest[0] == '.' && (g_ascii_isalpha(rest[1]) || rest[1] == '_') &&
        !g_str_has_prefix(rest, ".lto_priv.") && !g_str_has_prefix(rest, ".llvm."))
        return g_strdup_printf("%.*s::%.*s", length, raw_name, (int)strcspn(rest + 1, "."), rest + 1);
    return g_strndup(raw_name, length);
}
