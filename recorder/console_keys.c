#include "recorder/console_keys.h"

#include "common/script/keys.h"

enum { KEY_MS = 30, CONSOLE_OPENING_MS = 250 };

static void inject(Session *session, Input input, int delay_ms)
{
    session_inject(session, 0, &(WireInject){input, delay_ms > 0, .delay_ns = delay_ms * NS_PER_MS});
}

static void strike(Session *session, const GArray *keys, gunichar character, int delay_ms)
{
    for (guint i = 0; i < keys->len; i++)
        inject(session, g_array_index(keys, Input, i), i ? 0 : delay_ms);
    Input text = {INPUT_TEXT};
    g_unichar_to_utf8(character, text.text);
    if (g_unichar_isprint(character))
        inject(session, text, keys->len ? 0 : delay_ms);
    for (guint i = keys->len; i-- > 0;) {
        Input key = g_array_index(keys, Input, i);
        key.down = false;
        inject(session, key, KEY_MS);
    }
}

static void press(Session *session, const char *chord)
{
    g_autoptr(GArray) keys = chord ? keys_parse(chord, NULL) : NULL;
    if (keys)
        strike(session, keys, keys_character(&g_array_index(keys, Input, keys->len - 1)), 2 * KEY_MS);
}

static void type(Session *session, const char *text, int delay_ms)
{
    for (; *text; text = g_utf8_next_char(text), delay_ms = KEY_MS) {
        Input key;
        bool shifted = false, has_key = keys_for_character(g_utf8_get_char(text), &key, &shifted);
        g_autoptr(GArray) keys = shifted ? keys_parse("Shift", NULL) : g_array_new(FALSE, FALSE, sizeof key);
        g_array_append_vals(keys, &key, has_key);
        strike(session, keys, g_utf8_get_char(text), delay_ms);
    }
}

bool console_keys_send(Session *session, const Config *config, const char *command)
{
    for (char **cheat = config->cheats; *cheat; cheat++) {
        if (g_str_has_prefix(command, *cheat)) {
            type(session, command, KEY_MS);
            return true;
        }
    }
    if (!config->console_open && !config->console_submit && !config->console_prefix)
        return false;
    g_autofree char *line = g_strconcat(config->console_prefix ?: "", command, NULL);
    press(session, config->console_open);
    type(session, line, CONSOLE_OPENING_MS);
    press(session, config->console_submit ?: "Return");
    press(session, config->console_close);
    return true;
}
