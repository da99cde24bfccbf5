#include "common/session/call.h"

typedef struct Letter {
    int32_t process;
    WireHeader header;
} Letter;

typedef struct Reader {
    const GByteArray *letters;
    size_t offset;
    Letter letter;
    const char *payload;
} Reader;

Call *call_new(void)
{
    return g_memdup2(&(Call){.asked = g_byte_array_new(), .heard = g_byte_array_new()}, sizeof(Call));
}

void call_free(void *data)
{
    Call *call = data;
    g_byte_array_unref(call->asked);
    g_byte_array_unref(call->heard);
    g_free(call);
}

void letter_add(GByteArray *letters, int process, uint32_t type, const void *payload, size_t size)
{
    const Letter letter = {process, {type, (uint32_t)size}};
    g_byte_array_append(letters, (const guint8 *)&letter, sizeof letter);
    if (size)
        g_byte_array_append(letters, payload, (guint)size);
}

static bool read_letter(Reader *reader)
{
    if (reader->offset == reader->letters->len)
        return false;
    const char *start = (const char *)reader->letters->data + reader->offset;
    memcpy(&reader->letter, start, sizeof reader->letter);
    reader->payload = start + sizeof reader->letter;
    reader->offset += sizeof reader->letter + reader->letter.header.size;
    return true;
}

bool calls_ask_alike(const Call *first, const Call *second)
{
    guint size = first->asked->len;
    return first->until_ns == second->until_ns && size == second->asked->len &&
           (size == 0 || memcmp(first->asked->data, second->asked->data, size) == 0);
}

static bool read_repeatable(Reader *reader)
{
    while (read_letter(reader))
        if (reader->letter.header.type != LETTER_LOG && reader->letter.header.type != WIRE_HELLO)
            return true;
    return false;
}

bool calls_hear_alike(const Call *first, const Call *second)
{
    Reader one = {first->heard}, other = {second->heard};
    while (read_repeatable(&one))
        if (!read_repeatable(&other) || memcmp(&one.letter, &other.letter, sizeof one.letter) != 0 ||
            memcmp(one.payload, other.payload, one.letter.header.size) != 0)
            return false;
    return !read_repeatable(&other);
}

void call_ask(const Call *call, Session *session)
{
    for (Reader reader = {call->asked}; read_letter(&reader);)
        session_send(session, reader.letter.process, reader.letter.header.type, reader.payload,
                     reader.letter.header.size);
}

void call_answer(const Call *call, Session *session)
{
    for (Reader reader = {call->heard}; read_letter(&reader);) {
        Process *process = session->processes[reader.letter.process];
        if (reader.letter.header.type == LETTER_LOG)
            session_take_log(session, process, reader.payload, reader.letter.header.size);
        else
            session_obey(session, process, reader.letter.header, reader.payload);
        process->pid = 0; /* that of a process which is gone */
    }
}
