/* Times are seconds since 1970. */
#include "player/history/schema.h"

#include <stddef.h>

const char *const schema_migrations[] = {
    /* 1: runs, and what each test did in each. A test that gave no verdict has no outcome. */
    ("CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint TEXT NOT NULL UNIQUE, build TEXT,"
     "  started INTEGER NOT NULL, wall_seconds REAL NOT NULL, verdict TEXT NOT NULL,"
     "  tests INTEGER NOT NULL, passed INTEGER NOT NULL, failed INTEGER NOT NULL, flaky INTEGER NOT NULL,"
     "  causes INTEGER NOT NULL);"
     "CREATE INDEX runs_by_time ON runs (started);"
     "CREATE TABLE reports (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,"
     "  size INTEGER NOT NULL, deflated_json BLOB NOT NULL);"
     "CREATE TABLE tests (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, owner TEXT, stage TEXT);"
     "CREATE TABLE outcomes (test INTEGER NOT NULL, started INTEGER NOT NULL, run INTEGER NOT NULL,"
     "  status TEXT NOT NULL, seconds REAL, cause TEXT, since INTEGER, since_build TEXT,"
     "  PRIMARY KEY (test, started, run)) WITHOUT ROWID;"
     "CREATE TABLE causes (id TEXT PRIMARY KEY, summary TEXT NOT NULL, last_seen INTEGER NOT NULL)"
     "  WITHOUT ROWID;"
     /* A build has failed if any of its runs has; otherwise its latest run decides. */
     "CREATE VIEW builds AS SELECT build, started, id AS run, runs,"
     "  iif(failures, 'failed', verdict) AS verdict"
     "  FROM (SELECT build, started, id, verdict, count(*) OVER same AS runs,"
     "    sum(verdict = 'failed') OVER same AS failures,"
     "    row_number() OVER (same ORDER BY started DESC, id DESC) AS place"
     "    FROM runs WHERE build NOTNULL WINDOW same AS (PARTITION BY build))"
     "  WHERE place = 1;"),

    /* 2: what the service has told others, and has yet to. */
    ("ALTER TABLE runs ADD COLUMN revision TEXT;"
     "CREATE TABLE tickets (cause TEXT PRIMARY KEY, repository TEXT, number INTEGER, url TEXT) WITHOUT ROWID;"
     "CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, channel TEXT NOT NULL, subject TEXT NOT "
     "NULL,"
     "  payload TEXT NOT NULL, queued REAL NOT NULL, due REAL, attempts INTEGER NOT NULL DEFAULT 0,"
     "  problem TEXT);"),

    /* 3: a run can be in the history before it is uploaded, if the service shares its project. */
    "ALTER TABLE runs ADD COLUMN announced INTEGER NOT NULL DEFAULT 0;",

    NULL,
};
