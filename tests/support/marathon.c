/* For benchmarks: writes the journal of a tester who presses Space every few seconds, without the wait. */
#include "common/journal.h"
#include "common/script/keys.h"
#include "common/session/session.h"

#include <stdio.h>

#define PRESS_NS (100 * NS_PER_MS)
#define PAUSE_NS (3900 * NS_PER_MS)

static void play(Session *session, JournalWriter *journal, int64_t until_ns)
{
    g_autoptr(GArray) keys = keys_parse("Space", NULL);
    Input key = g_array_index(keys, Input, 0);
    key.down = false;
    while (session_run(session, session_now_ns(session) + (key.down ? PRESS_NS : PAUSE_NS)) &&
           (key.down || session_now_ns(session) < until_ns)) {
        key.down = !key.down;
        session_inject(session, 0, &(WireInject){key, .exact = true});
        journal_write(&(Event){EVENT_INPUT, .input = key}, journal);
    }
}

static bool record(const char *path, double seconds, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    JournalWriter *journal = config ? journal_create(path, error) : NULL;
    if (!journal)
        return false;
    SessionOptions options = {config, conditions_for_seed(DEFAULT_SEED), .shortcuts = config->shortcuts,
                              .on_event = journal_write, .user = journal};
    g_autoptr(Session) session = session_start(&options, error);
    if (session)
        play(session, journal, (int64_t)(seconds * NS_PER_SECOND));
    return journal_close(journal, session ? error : NULL) && session;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (argc == 3 && record(argv[1], g_ascii_strtod(argv[2], NULL), &error))
        return 0;
    fprintf(stderr, "%s\n", error ? error->message : "usage, in a project: marathon JOURNAL SECONDS");
    return 2;
}
