#include "tests/support/watch.h"

#include "common/script/keys.h"

#include <check.h>

Session *watch_start(const char *program, char **args, const char *state, GError **error)
{
    static GSList *configs; /* They outlive their sessions. */
    g_autofree char *yaml = g_strdup_printf("game: {command: [%s%s]}\nstate: {%s}\n",
                                            g_path_is_absolute(program) ? "" : "./state/", program, state);
    configs = g_slist_prepend(configs, probe_config(yaml));
    SessionOptions options = probe_options(configs->data);
    options.args = args;
    return error ? session_start(&options, error) : probe_start_with(&options);
}

void watch_press(Session *session, char letter)
{
    Input press;
    bool shifted;
    ck_assert(keys_for_character((gunichar)letter, &press, &shifted));
    probe_input(session, press);
    press.down = false;
    probe_input(session, press);
}

void watch_assert(const Session *session, const char *expected)
{
    g_auto(GStrv) lines = g_strsplit(expected, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) sides = g_strsplit(*line, " = ", 2);
        g_autofree char *actual = value_format(state_get(session_state(session), sides[0]));
        ck_assert_msg(g_str_equal(actual, sides[1]), "expected %s, was %s", *line, actual);
    }
}

typedef struct Count {
    const char *prefix;
    int paths;
} Count;

static void count_path(const char *path, const Value *value, void *user)
{
    Count *count = user;
    count->paths += g_str_has_prefix(path, count->prefix);
}

int watch_count(const Session *session, const char *prefix)
{
    Count count = {prefix};
    state_foreach(session_state(session), count_path, &count);
    return count.paths;
}
