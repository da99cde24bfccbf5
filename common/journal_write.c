#include "common/error.h"
#include "common/journal.h"
#include "common/journal_format.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* A path that a tentative entry gave an id, or took its id from. */
typedef struct IdChange {
    char *path;
    guint id;
    bool was_given;
} IdChange;

struct JournalWriter {
    char *path;
    FILE *file;
    int first_errno;
    GString *entry, *head;
    GHashTable *ids; /* present path -> its id, from 1 */
    GArray *free_ids;
    GArray *id_changes; /* IdChange; NULL unless entries are tentative */
    off_t firm_size;
};

static JournalWriter *writer_open(const char *path, const char *mode, GError **error)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "cannot write %s: %s", path, g_strerror(errno));
        return NULL;
    }
    JournalWriter *writer = g_new(JournalWriter, 1);
    *writer = (JournalWriter){
        .path = g_strdup(path),
        .file = file,
        .entry = g_string_new(NULL),
        .head = g_string_new(NULL),
        .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .free_ids = g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    return writer;
}

JournalWriter *journal_create(const char *path, GError **error)
{
    JournalWriter *writer = writer_open(path, "wxe", error);
    if (writer)
        fprintf(writer->file, JOURNAL_MAGIC "%d\n", JOURNAL_VERSION);
    return writer;
}

JournalWriter *journal_reopen(const char *path, GError **error)
{
    return writer_open(path, "ae", error);
}

static void put_unsigned(GString *bytes, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(bytes, (char)(number | 0x80));
    g_string_append_c(bytes, (char)number);
}

/* A reader stops at a text that is not UTF-8, such as a file's name may be, and would lose all after it. */
static void put_text(GString *bytes, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ?: "", -1);
    g_string_append_c(g_string_append(bytes, valid), '\0');
}

static void end_entry(JournalWriter *writer, int kind, int process)
{
    GString *head = g_string_truncate(writer->head, 0);
    put_unsigned(head, (uint64_t)kind + ENTRY_KIND_BASE);
    put_unsigned(head, (uint64_t)process);
    put_unsigned(head, writer->entry->len);
    /* Nothing is written after a failure, since entries that follow a gap could not be read. */
    if (!writer->first_errno &&
        (fwrite_unlocked(head->str, 1, head->len, writer->file) != head->len ||
         fwrite_unlocked(writer->entry->str, 1, writer->entry->len, writer->file) != writer->entry->len))
        writer->first_errno = errno;
    g_string_truncate(writer->entry, 0);
}

static void change_id(JournalWriter *writer, const char *path, guint id, bool gives)
{
    GArray *free_ids = writer->free_ids;
    if (gives) {
        g_array_set_size(free_ids, MAX(free_ids->len, 1) - 1);
        g_hash_table_insert(writer->ids, g_strdup(path), GUINT_TO_POINTER(id));
    } else {
        g_hash_table_remove(writer->ids, path);
        g_array_append_val(free_ids, id);
    }
    if (writer->id_changes)
        g_array_append_vals(writer->id_changes, &(IdChange){g_strdup(path), id, gives}, 1);
}

static guint id_of(JournalWriter *writer, const char *path)
{
    guint id = GPOINTER_TO_UINT(g_hash_table_lookup(writer->ids, path));
    if (id)
        return id;
    const GArray *free_ids = writer->free_ids;
    id = free_ids->len ? g_array_index(free_ids, guint, free_ids->len - 1)
                       : g_hash_table_size(writer->ids) + 1;
    change_id(writer, path, id, true);
    put_unsigned(writer->entry, id);
    put_text(writer->entry, path);
    end_entry(writer, ENTRY_DEFINE, 0);
    return id;
}

static void put_change(JournalWriter *writer, const char *path, const Value *value)
{
    guint id = id_of(writer, path);
    put_unsigned(writer->entry, id);
    put_unsigned(writer->entry, value->kind);
    if (value->kind == VALUE_INT || value->kind == VALUE_BOOL) {
        put_unsigned(writer->entry, zigzag_encode(value->integer));
        return;
    }
    size_t size;
    const void *bytes = value_encode(value, &size);
    g_string_append_len(writer->entry, bytes, (gssize)size);
    /* Reusing ids keeps memory flat when a clock draws a new text on every frame. */
    if (value->kind == VALUE_ABSENT)
        change_id(writer, path, id, false);
}

void journal_write(const Event *event, void *user)
{
    JournalWriter *writer = user;
    GString *entry = writer->entry;
    switch (event->kind) {
    case EVENT_CHANGE:
        put_change(writer, event->change.path, event->change.value);
        break;
    case EVENT_TICK:
        put_unsigned(entry, (uint64_t)event->tick.now_ns);
        put_unsigned(entry, event->tick.flags);
        break;
    case EVENT_INPUT:
        g_string_append_len(entry, (const char *)&event->input, offsetof(Input, text));
        g_string_append_len(entry, event->input.text,
                            (gssize)strnlen(event->input.text, INPUT_TEXT_SIZE - 1));
        break;
    case EVENT_GM:
        put_unsigned(entry, zigzag_encode(event->gm.player));
        put_unsigned(entry, event->gm.is_code);
        put_unsigned(entry, event->gm.accepted);
        put_text(entry, event->gm.command);
        put_text(entry, event->gm.reply);
        break;
    case EVENT_FACT:
        put_text(entry, event->fact.key);
        put_text(entry, event->fact.value);
        break;
    case EVENT_LOG:
        put_text(entry, event->log);
        break;
    default:
        put_unsigned(entry, event->mark.kind);
        put_unsigned(entry, (uint64_t)event->mark.step);
        put_text(entry, event->mark.text);
    }
    end_entry(writer, event->kind, event->process);
}

static bool check_written(const JournalWriter *writer, GError **error)
{
    return !writer->first_errno ||
           FAIL(error, ERROR_MACHINE, "cannot write %s: %s", writer->path, g_strerror(writer->first_errno));
}

static void id_change_clear(void *change)
{
    g_free(((IdChange *)change)->path);
}

void journal_begin_tentative(JournalWriter *writer)
{
    writer->firm_size = ftello(writer->file);
    writer->id_changes = g_array_new(FALSE, FALSE, sizeof(IdChange));
    g_array_set_clear_func(writer->id_changes, id_change_clear);
}

void journal_take_back(JournalWriter *writer)
{
    g_autoptr(GArray) changes = g_steal_pointer(&writer->id_changes);
    for (guint i = changes->len; i-- > 0;) {
        const IdChange *change = &g_array_index(changes, IdChange, i);
        change_id(writer, change->path, change->id, !change->was_given);
    }
    if (fseeko(writer->file, writer->firm_size, SEEK_SET) != 0 ||
        ftruncate(fileno(writer->file), writer->firm_size) != 0)
        writer->first_errno = writer->first_errno ?: errno;
}

bool journal_flush(JournalWriter *writer, GError **error)
{
    if (!writer->first_errno && fflush(writer->file) != 0)
        writer->first_errno = errno;
    return check_written(writer, error);
}

bool journal_close(JournalWriter *writer, GError **error)
{
    /* A network's file system may report a full disk only now. */
    if (fclose(writer->file) != 0 && !writer->first_errno)
        writer->first_errno = errno;
    bool whole = check_written(writer, error);
    g_array_unref(writer->free_ids);
    g_clear_pointer(&writer->id_changes, g_array_unref);
    g_hash_table_unref(writer->ids);
    g_string_free(writer->head, TRUE);
    g_string_free(writer->entry, TRUE);
    g_free(writer->path);
    g_free(writer);
    return whole;
}
