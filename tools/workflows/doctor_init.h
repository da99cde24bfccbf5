/* Makes a project for a game, with the doctor's findings as its settings. Host only. */
#pragma once
#include "tools/workflows/doctor.h"

/* Writes retake.yaml, tests/, .gitignore and the files for editors in ROOT for the game that COMMAND starts.
 * Returns NULL and sets ERROR, having written nothing, if the game is refused or there is a retake.yaml and
 * not REPLACE. */
Diagnosis *project_init(const char *root, char *const *command, bool replace, GError **error);
