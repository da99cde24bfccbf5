#include "common/symbols/symbols.h"

#include "common/error.h"

GBytes *symbols_plan(GPid pid, char *const *entries, GError **error)
{
    if (!entries[0])
        return g_bytes_new(NULL, 0);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "state.symbols: cannot resolve \"%s\"", entries[0]);
    return NULL;
}
