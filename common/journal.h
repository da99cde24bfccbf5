/* Journals: the events of a run in a file that grows at its end, readable up to the last whole entry after
 * a crash. Host only. docs/formats.md has the layout. */
#pragma once
#include "common/event.h"

/* What a recording says about itself. */
#define FACT_TEST_NAME "test.name"
#define FACT_TEST_HOME "test.home"
#define FACT_TEST_SEED "test.seed"
#define FACT_TEST_PLAYERS "test.players"
#define FACT_TEST_CONTINUES "test.continues" /* it begins where a script left the game */
#define FACT_PROOF_SEEDS "proof.seeds"       /* how many other seeds there was time to prove it under */

typedef struct JournalWriter JournalWriter;

/* Creates PATH, which must not exist. Returns NULL and sets ERROR if it cannot. */
JournalWriter *journal_create(const char *path, GError **error);

/* Goes on with a whole journal, to add anything but changes. */
JournalWriter *journal_reopen(const char *path, GError **error);

/* An EventHandler whose user data is the writer. A failure shows in the next flush. */
void journal_write(const Event *event, void *writer);
bool journal_flush(JournalWriter *writer, GError **error);

/* What is written from now on can be taken back, by cutting the file short. */
void journal_begin_tentative(JournalWriter *writer);
void journal_take_back(JournalWriter *writer);

/* Flushes and frees. */
bool journal_close(JournalWriter *writer, GError **error);

/* Passes each whole entry to HANDLE. Fails on a file that is no journal, or a newer one. */
bool journal_read(const char *path, EventHandler *handle, void *user, GError **error);

/* The same for a journal in memory, which messages call NAME. */
bool journal_parse(const char *name, const char *bytes, size_t size, EventHandler *handle, void *user,
                   GError **error);
