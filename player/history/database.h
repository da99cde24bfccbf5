/* The SQLite file behind the history. Host only. A connection belongs to one thread; any number of them, in
 * any processes, can share a file.
 *
 * The first error sticks: later statements do nothing and give no rows, and database_check() or
 * database_commit() reports it. So a series of statements needs only one check. */
#pragma once
#include "common/json_file.h"

typedef struct Database Database;

/* Makes the file if need be, and brings its tables up to date. Returns NULL and sets ERROR if it is not a
 * history, or a newer Retake's. */
Database *database_open(const char *path, GError **error);

/* Undoes a transaction that was not committed. */
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

/* Runs SQL, a string constant, and returns its rows as a new array of objects. FORMAT has a letter for each
 * parameter: s for a string or NULL, i for an int, l for an int64_t, f for a double, b for a GBytes *. */
json_t *database_rows(Database *database, const char *sql, const char *format, ...);

/* The same, for the first row or NULL. */
json_t *database_row(Database *database, const char *sql, const char *format, ...);

/* The same, for the number in the first column of the last row, or 0. */
int64_t database_run(Database *database, const char *sql, const char *format, ...);

/* The same, for a blob or NULL. */
GBytes *database_blob(Database *database, const char *sql, const char *format, ...);

/* Waits until no other connection writes. */
void database_begin(Database *database);
bool database_commit(Database *database, GError **error);
bool database_check(const Database *database, GError **error);

/* NULL or 0 where the column is null, or ROW is NULL. */
static inline const char *row_text(const json_t *row, const char *column)
{
    return json_string_value(json_object_get(row, column));
}

static inline int64_t row_integer(const json_t *row, const char *column)
{
    return json_integer_value(json_object_get(row, column));
}

static inline double row_real(const json_t *row, const char *column)
{
    return json_number_value(json_object_get(row, column));
}
