/* What a game sends, into a session that has started no process. Whatever the session lets through must
 * come back from a journal, which ends at the first entry that it cannot read. */
#include "common/journal.h"
#include "common/session/internal.h"
#include "tests/fuzz/fuzz.h"

#include <unistd.h>

static int unread_events;

static void write_event(const Event *event, void *journal)
{
    unread_events++;
    journal_write(event, journal);
}

static void read_event(const Event *event, void *unused)
{
    unread_events--;
}

static void receive(const uint8_t *bytes, size_t size, JournalWriter *journal)
{
    Session *session =
        session_new(&(SessionOptions){.config = fuzz_config(), .on_event = write_event, .user = journal});
    /* Its outcome is settled, so that no backtrace is taken of a process that the input names. */
    session->outcome = (Outcome){ENDING_CRASHED, .backtrace = g_strdup("")};
    Process *process = process_new(size % 2 ? PROCESS_SERVER : 0, "game");
    g_byte_array_append(g_byte_array_set_size(g_byte_array_set_size(process->incoming, 1), 0), bytes,
                        (guint)size);
    session_read_messages(session, process);
    session_take_log(session, process, (const char *)bytes, size);
    process_free(process);
    session_free(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *path = g_build_filename(fuzz_config()->root, "journal", NULL);
    unlink(path);
    JournalWriter *journal = journal_create(path, NULL);
    receive(bytes, size, journal);
    g_assert_true(journal_close(journal, NULL) && journal_read(path, read_event, NULL, NULL));
    g_assert_cmpint(unread_events, ==, 0);
    return 0;
}
