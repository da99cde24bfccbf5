#include "recorder/gm_watch.h"

#include "common/script/gm_policy.h"
#include "common/script/keys.h"
#include "recorder/keystrokes.h"

enum { MAX_LINE_BYTES = 1024 };

GmWatch gm_watch_new(const Config *config)
{
    return (GmWatch){config, .line = editor_new()};
}

void gm_watch_clear(GmWatch *watch)
{
    editor_clear(&watch->line);
}

static char *judge(const GmWatch *watch, const char *command, bool is_code)
{
    g_autofree char *objection = NULL;
    switch (gm_rule(watch->config, command, is_code, &objection)) {
    case GM_FORBIDDEN:
        return g_strdup_printf("this recording will not replay, since %s", objection);
    case GM_SETUP_ONLY:
        if (watch->is_past_setup)
            return g_strdup_printf("this recording will not fit into the test, since %s", objection);
        return g_strdup_printf("\"%s\" is allowed only in setup, so all up to here becomes the test's setup",
                               command);
    default:
        return NULL;
    }
}

static bool presses(const Input *key, const char *chord)
{
    g_autoptr(GArray) keys = chord && key->kind == INPUT_KEY ? keys_parse(chord, NULL) : NULL;
    return keys && keys_same(key, &g_array_index(keys, Input, keys->len - 1));
}

static void start_line(GmWatch *watch)
{
    editor_clear(&watch->line);
    watch->line = editor_new();
}

static char *judge_cheats(const GmWatch *watch)
{
    for (char **cheat = watch->config->cheats; *cheat; cheat++)
        if (g_str_has_suffix(watch->line.text->str, *cheat))
            return judge(watch, *cheat, false);
    return NULL;
}

/* It reads keys and not text, since a key that opens a console may send text too. */
static char *see_press(GmWatch *watch, const Input *press)
{
    const Config *config = watch->config;
    char *warning = NULL;
    if (watch->in_console && presses(press, config->console_submit ?: "Return")) {
        warning = judge(watch, watch->line.text->str, false);
        watch->in_console = config->console_close != NULL;
    } else if (watch->in_console && presses(press, config->console_close)) {
        watch->in_console = false;
    } else if (!watch->in_console && presses(press, config->console_open)) {
        watch->in_console = true;
    } else if (keystroke_continues_line(press) && watch->line.text->len < MAX_LINE_BYTES) {
        editor_apply(&watch->line, press, true);
        return watch->in_console || !keys_character(press) ? NULL : judge_cheats(watch);
    }
    start_line(watch);
    return warning;
}

char *gm_watch_see(GmWatch *watch, const Event *event)
{
    watch->is_reported |= event->kind == EVENT_GM ||
                          (event->kind == EVENT_FACT && g_str_equal(event->fact.key, FACT_GM_HANDLER));
    if (event->kind == EVENT_GM && event->gm.accepted)
        return judge(watch, event->gm.command, event->gm.is_code);
    if (event->kind == EVENT_INPUT && event->input.kind == INPUT_KEY && event->input.down &&
        !watch->is_reported)
        return see_press(watch, &event->input);
    return NULL;
}
