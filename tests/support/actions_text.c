#include "tests/support/actions_text.h"

static void describe(GString *out, const Action *action)
{
    static const char *const names[] = {"click",  "hold_click", "drag",  "hover",    "scroll",
                                        "type",   "secret",     "press", "hold",     "tap",
                                        "resize", "close",      "gm",    "function", "play"};
    g_string_append(out, action->replace ? "replace" : names[action->kind]);
    if (action->keys)
        g_string_append_printf(out, " %s", action->keys);
    if (action->text)
        g_string_append_printf(out, " <%s>", action->text);
    if (action->kind <= ACTION_HOVER || action->kind == ACTION_TAP || action->kind == ACTION_RESIZE)
        g_string_append_printf(out, " %.0f,%.0f", action->x, action->y);
    if (action->kind == ACTION_DRAG)
        g_string_append_printf(out, " to %.0f,%.0f", action->to_x, action->to_y);
    if (action->kind == ACTION_SCROLL)
        g_string_append_printf(out, " %g", action->amount);
    if (action->count != 1)
        g_string_append_printf(out, " x%d", action->count);
    if (action->key_repeat)
        g_string_append(out, " repeating");
}

char *actions_text(const GPtrArray *actions)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < actions->len; i++)
        describe(g_string_append(text, i ? "; " : ""), actions->pdata[i]);
    return g_string_free(text, FALSE);
}
