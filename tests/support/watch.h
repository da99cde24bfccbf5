/* For tests of the state that Retake reads from a game's memory. */
#pragma once
#include "tests/support/probe.h"

/* Starts PROGRAM of tests/programs/state with ARGS, which may be NULL, and STATE as the `state:` of its
 * configuration. Returns NULL and sets ERROR as session_start() does; with no ERROR that fails the test. */
Session *watch_start(const char *program, char **args, const char *state, GError **error);

/* Presses a letter's key, and runs until its effect is published. */
void watch_press(Session *session, char letter);

/* EXPECTED is lines of `path = value`, as value_format() writes values. */
void watch_assert(const Session *session, const char *expected);

/* How many paths begin with PREFIX. */
int watch_count(const Session *session, const char *prefix);
