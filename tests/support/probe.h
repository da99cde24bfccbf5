/* Runs a program of tests/programs under a real session. Whatever goes wrong fails the test. */
#pragma once
#include "common/session/session.h"

/* A configuration whose project is the folder of the built programs, so that `./NAME` runs one. */
Config *probe_config(const char *yaml);

/* Headless, with the default seed and the configuration's shortcuts. */
SessionOptions probe_options(const Config *config);
Session *probe_start_with(const SessionOptions *options);

/* COMMAND is a program's name and its arguments. */
Session *probe_start(const char *command);

void probe_run(Session *session, double seconds);

/* Runs until PATH is there, for at most a minute of game time. */
const Value *probe_await(Session *session, const char *path);

/* Injects INPUT and runs until the game has taken it. */
void probe_input(Session *session, Input input);

int64_t probe_int(const Session *session, const char *path);
const char *probe_string(const Session *session, const char *path);
bool probe_has(const Session *session, const char *path);
