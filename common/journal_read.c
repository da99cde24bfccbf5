#include "common/error.h"
#include "common/journal.h"
#include "common/journal_format.h"

/* Reading past the end, or anything malformed, sets `broken` and gives harmless values. */
typedef struct Cursor {
    const char *at, *end;
    bool broken;
} Cursor;

static size_t remaining(const Cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

static uint64_t take_unsigned(Cursor *cursor, uint64_t limit)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && remaining(cursor); shift += 7) {
        uint8_t byte = (uint8_t)*cursor->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && number <= limit)
            return number;
        if (byte < 0x80)
            break;
    }
    cursor->broken = true;
    return 0;
}

static const char *take_text(Cursor *cursor)
{
    const char *text = cursor->at;
    const char *end = memchr(text, '\0', remaining(cursor));
    if (!end || !g_utf8_validate(text, end - text, NULL)) {
        cursor->broken = true;
        return "";
    }
    cursor->at = end + 1;
    return text;
}

static void take_definition(Cursor *entry, GPtrArray *paths)
{
    guint id = (guint)take_unsigned(entry, paths->len);
    const char *path = take_text(entry);
    if (id == paths->len)
        g_ptr_array_add(paths, NULL);
    if (id > 0 && !entry->broken)
        paths->pdata[id] = (char *)path;
}

static void take_change(Cursor *entry, const GPtrArray *paths, Event *event, Value *value)
{
    event->change.path = paths->pdata[take_unsigned(entry, paths->len - 1)];
    event->change.value = value;
    ValueKind kind = take_unsigned(entry, VALUE_PLACES);
    if (kind == VALUE_INT || kind == VALUE_BOOL)
        *value = (Value){.kind = kind, .integer = zigzag_decode(take_unsigned(entry, UINT64_MAX))};
    else
        entry->broken |= !value_decode(value, kind, entry->at, remaining(entry));
    entry->broken |= !event->change.path;
}

static void take_input(Cursor *entry, Input *input)
{
    entry->broken |= remaining(entry) < offsetof(Input, text) || remaining(entry) >= sizeof *input;
    if (!entry->broken)
        memcpy(input, entry->at, remaining(entry));
    entry->broken |= !input_is_sound(input);
}

static void take_event(Cursor *entry, const GPtrArray *paths, Event *event, Value *value)
{
    switch (event->kind) {
    case EVENT_CHANGE:
        take_change(entry, paths, event, value);
        break;
    case EVENT_TICK:
        event->tick.now_ns = (int64_t)take_unsigned(entry, INT64_MAX / 4);
        event->tick.flags = (uint32_t)take_unsigned(entry, UINT32_MAX);
        break;
    case EVENT_INPUT:
        take_input(entry, &event->input);
        break;
    case EVENT_GM:
        event->gm.player = zigzag_decode(take_unsigned(entry, UINT64_MAX));
        event->gm.is_code = take_unsigned(entry, 1);
        event->gm.accepted = take_unsigned(entry, 1);
        event->gm.command = take_text(entry);
        event->gm.reply = take_text(entry);
        break;
    case EVENT_FACT:
        event->fact.key = take_text(entry);
        event->fact.value = take_text(entry);
        break;
    case EVENT_LOG:
        event->log = take_text(entry);
        break;
    case EVENT_MARK:
        event->mark.kind = take_unsigned(entry, UINT8_MAX);
        event->mark.step = (int)take_unsigned(entry, INT32_MAX);
        event->mark.text = take_text(entry);
        break;
    default:
        entry->broken = true;
    }
}

static bool read_entry(Cursor *file, GPtrArray *paths, EventHandler *handle, void *user)
{
    int kind = (int)take_unsigned(file, UINT8_MAX) - ENTRY_KIND_BASE;
    int process = (int)take_unsigned(file, MAX_PROCESSES - 1);
    size_t size = take_unsigned(file, JOURNAL_MAX_ENTRY);
    if (file->broken || size > remaining(file))
        return false;
    Cursor entry = {file->at, file->at + size};
    file->at = entry.end;
    if (kind == ENTRY_DEFINE) {
        take_definition(&entry, paths);
        return !entry.broken;
    }
    Event event;
    memset(&event, 0, sizeof event);
    event.kind = kind;
    event.process = process;
    Value value = value_absent;
    take_event(&entry, paths, &event, &value);
    if (!entry.broken)
        handle(&event, user);
    value_clear(&value);
    return !entry.broken;
}

bool journal_parse(const char *name, const char *bytes, size_t size, EventHandler *handle, void *user,
                   GError **error)
{
    const size_t magic_size = strlen(JOURNAL_MAGIC);
    const char *line_end = size > magic_size ? memchr(bytes, '\n', MIN(size, magic_size + 8)) : NULL;
    if (!line_end || memcmp(bytes, JOURNAL_MAGIC, magic_size) != 0)
        return FAIL(error, ERROR_USAGE, "%s is not a Retake journal", name);
    if (g_ascii_strtoll(bytes + magic_size, NULL, 10) > JOURNAL_VERSION)
        return FAIL(error, ERROR_USAGE, "%s was written by a newer Retake; update Retake to read it", name);

    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, NULL);
    Cursor file = {line_end + 1, bytes + size};
    while (read_entry(&file, paths, handle, user))
        continue;
    return true;
}

bool journal_read(const char *path, EventHandler *handle, void *user, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
    if (!file)
        return FAIL(error, ERROR_USAGE, "%s", cause->message);
    return journal_parse(path, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), handle, user,
                         error);
}
