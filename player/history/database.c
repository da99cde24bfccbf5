/* The journal is SQLite's default and not a write-ahead log, so that the history is one file that can be
 * copied, and needs no memory shared between its users. */
#include "player/history/database.h"
#include "common/error.h"
#include "common/files.h"
#include "player/history/schema.h"

#include <sqlite3.h>

enum { APPLICATION_ID = 0x52744b65, BUSY_MS = 60000 };

struct Database {
    sqlite3 *handle;
    char *path;
    GHashTable *statements; /* the address of their SQL -> sqlite3_stmt */
    GError *problem;
};

static bool succeeded(Database *database, int code)
{
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE && !database->problem)
        g_set_error(&database->problem, RETAKE_ERROR, ERROR_MACHINE, "the history %s: %s", database->path,
                    sqlite3_errmsg(database->handle));
    return !database->problem;
}

bool database_check(const Database *database, GError **error)
{
    if (database->problem)
        g_propagate_error(error, g_error_copy(database->problem));
    return !database->problem;
}

static int bind_next(sqlite3_stmt *statement, int index, char type, va_list *values)
{
    if (type == 's')
        return sqlite3_bind_text(statement, index, va_arg(*values, const char *), -1, SQLITE_TRANSIENT);
    if (type == 'f')
        return sqlite3_bind_double(statement, index, va_arg(*values, double));
    if (type == 'i')
        return sqlite3_bind_int(statement, index, va_arg(*values, int));
    if (type == 'l')
        return sqlite3_bind_int64(statement, index, va_arg(*values, int64_t));
    GBytes *bytes = va_arg(*values, GBytes *);
    return sqlite3_bind_blob64(statement, index, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                               SQLITE_TRANSIENT);
}

static sqlite3_stmt *prepare(Database *database, const char *sql, const char *format, va_list *values)
{
    sqlite3_stmt *statement = g_hash_table_lookup(database->statements, sql);
    if (!statement && succeeded(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL)))
        g_hash_table_insert(database->statements, (void *)sql, statement);
    for (int i = 0; format[i] && !database->problem; i++)
        succeeded(database, bind_next(statement, i + 1, format[i], values));
    return statement;
}

typedef void RowHandler(sqlite3_stmt *row, void *result);

static void query(Database *database, const char *sql, const char *format, va_list *values, RowHandler *take,
                  void *result)
{
    sqlite3_stmt *statement = database->problem ? NULL : prepare(database, sql, format, values);
    if (database->problem)
        return;
    int code;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW)
        take(statement, result);
    succeeded(database, code);
    sqlite3_reset(statement);
}

/* The body of a function with the parameters `database, sql, format, ...`. */
#define QUERY(take, result)                              \
    va_list values;                                      \
    va_start(values, format);                            \
    query(database, sql, format, &values, take, result); \
    va_end(values)

static json_t *column_value(sqlite3_stmt *row, int column)
{
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(row, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(row, column));
    default:
        return json_text((const char *)sqlite3_column_text(row, column));
    }
}

static void take_object(sqlite3_stmt *row, void *rows)
{
    json_t *object = json_object();
    for (int column = 0; column < sqlite3_column_count(row); column++)
        json_object_set_new(object, sqlite3_column_name(row, column), column_value(row, column));
    json_array_append_new(rows, object);
}

json_t *database_rows(Database *database, const char *sql, const char *format, ...)
{
    json_t *rows = json_array();
    QUERY(take_object, rows);
    return rows;
}

json_t *database_row(Database *database, const char *sql, const char *format, ...)
{
    g_autoptr(json_t) rows = json_array();
    QUERY(take_object, rows);
    return json_incref(json_array_get(rows, 0));
}

static void take_number(sqlite3_stmt *row, void *number)
{
    *(int64_t *)number = sqlite3_column_int64(row, 0);
}

int64_t database_run(Database *database, const char *sql, const char *format, ...)
{
    int64_t number = 0;
    QUERY(take_number, &number);
    return number;
}

static void take_blob(sqlite3_stmt *row, void *result)
{
    GBytes **bytes = result;
    const void *data = sqlite3_column_blob(row, 0);
    *bytes = *bytes ?: g_bytes_new(data, sqlite3_column_bytes(row, 0));
}

GBytes *database_blob(Database *database, const char *sql, const char *format, ...)
{
    GBytes *bytes = NULL;
    QUERY(take_blob, &bytes);
    return bytes;
}

static void execute(Database *database, const char *script)
{
    if (!database->problem)
        succeeded(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
}

void database_begin(Database *database)
{
    execute(database, "BEGIN IMMEDIATE");
}

bool database_commit(Database *database, GError **error)
{
    execute(database, "COMMIT");
    return database_check(database, error);
}

/* The file's version, or -1 with ERROR. */
static int64_t read_version(Database *database, int latest, GError **error)
{
    g_autoptr(json_t) file =
        database_row(database,
                     "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) AS objects"
                     " FROM pragma_user_version, pragma_application_id",
                     "");
    int64_t version = row_integer(file, "user_version");
    if (!database_check(database, error))
        return -1;
    if (version < 0 ||
        (row_integer(file, "objects") && row_integer(file, "application_id") != APPLICATION_ID))
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s is another program's database, not a history",
                    database->path);
    else if (version > latest)
        g_set_error(
            error, RETAKE_ERROR, ERROR_USAGE,
            "a newer Retake wrote the history %s (version %d; this one knows up to %d); upgrade Retake",
            database->path, (int)version, latest);
    else
        return version;
    return -1;
}

static bool migrate(Database *database, GError **error)
{
    int latest = (int)g_strv_length((char **)schema_migrations);
    int64_t version = read_version(database, latest, error);
    if (version < 0 || version == latest)
        return version == latest;
    /* Another process may be doing the same. */
    database_begin(database);
    if ((version = read_version(database, latest, error)) < 0)
        return false;
    while (version < latest)
        execute(database, schema_migrations[version++]);
    g_autofree char *stamp =
        g_strdup_printf("PRAGMA user_version = %d; PRAGMA application_id = %d", latest, APPLICATION_ID);
    execute(database, stamp);
    return database_commit(database, error);
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

Database *database_open(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!folder_make(folder, error))
        return NULL;
    g_autoptr(Database) database = g_new0(Database, 1);
    database->path = g_strdup(path);
    database->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    succeeded(database, sqlite3_open(path, &database->handle));
    sqlite3_busy_timeout(database->handle, BUSY_MS);
    execute(database, "PRAGMA foreign_keys = ON");
    return migrate(database, error) ? g_steal_pointer(&database) : NULL;
}

void database_close(Database *database)
{
    g_hash_table_unref(database->statements);
    sqlite3_close(database->handle);
    g_clear_error(&database->problem);
    g_free(database->path);
    g_free(database);
}
