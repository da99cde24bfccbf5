/* What a game sends, into a session that has started no process. */
#include "common/session/internal.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static Config *config;
    config = config ?: config_parse("/project", "game: {command: game}", NULL);
    g_autoptr(GByteArray) incoming = g_byte_array_append(g_byte_array_sized_new(1), bytes, (guint)size);
    g_autoptr(GByteArray) outgoing = g_byte_array_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Process game = {.prefix = "", .incoming = incoming, .outgoing = outgoing, .paths = paths};
    /* Its outcome is settled, so that no backtrace is taken of a process that the input names. */
    Session session = {.options.config = config,
                       .state = state_new(),
                       .facts = facts,
                       .outcome = {ENDING_CRASHED, .backtrace = ""}};
    session_read_messages(&session, &game);
    state_free(session.state);
    g_free(session.picture);
    return 0;
}
