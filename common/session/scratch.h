/* A session's private folder, and the environment that keeps a game inside it. Host only. */
#pragma once
#include "common/session/session.h"
#include "common/work_folder.h"

/* A file that is installed with Retake, such as the agent. The caller frees it. */
char *private_file(const char *name);

/* Creates the folder, which the keepers remove. Returns NULL and sets ERROR if it cannot. */
WorkFolder *scratch_create(GError **error);

/* Makes COPY a writable copy of the folder SAVES that shares nothing with it. */
bool saves_copy(const char *saves, const char *copy, GError **error);

/* Creates HOME, as a copy of SAVES unless that is NULL. */
bool scratch_make_home(const char *home, const char *saves, GError **error);

char **scratch_environment(const char *scratch, const char *home, const SessionOptions *options);

/* Runs a program such as cp. What it complains of becomes ERROR. */
bool scratch_run_tool(const char *const *argv, GError **error);
