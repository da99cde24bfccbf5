#include "common/printable.h"

#include <glib.h>
#include <stdbool.h>

char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ?: "", -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if ((g_unichar_iscntrl(c) && c != '\n' && c != '\t') || c == 0xfffe || c == 0xffff)
            g_string_append_printf(safe, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
        else
            g_string_append_unichar(safe, c);
    }
    return g_string_free(safe, false);
}
