/* SHORTCUT_FORK: tests that begin alike share one run of that beginning. Host only; any thread.
 *
 * A session keeps what it asked of its game and what it heard. The next one hears the same, without a game,
 * while it asks the same. Where it first asks something else, it gets a fork of the game's processes, brought
 * to that point, which said the same on their way there. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct Starts Starts;

/* JOBS is how many sessions run at a time. Free it after the last of them. */
Starts *starts_new(int jobs);
void starts_free(Starts *starts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Starts, starts_free)

typedef enum StartKind {
    START_COLD,
    START_SHARED,
    START_SPOILT, /* its game could not be forked, so the session ended; it says nothing about the test */
} StartKind;

/* Lets the next session that this thread starts use STARTS, if it has SHORTCUT_FORK. */
void starts_lend(Starts *starts);

/* Ends the loan, once that session has been freed, and tells how it started. Unless its test went well,
 * no later one hears what it added. */
StartKind starts_reclaim(bool went_well);

/* Makes every later start a cold one. */
void starts_abandon(Starts *starts);
