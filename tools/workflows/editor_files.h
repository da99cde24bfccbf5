/* The files from which editors complete and check a project's scripts and its retake.yaml. Host only. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#define EDITOR_FOLDER ".retake/editor"
#define EDITOR_SCHEMA EDITOR_FOLDER "/retake.schema.json"

/* The comment by which a YAML editor finds the schema. */
#define EDITOR_SCHEMA_LINE "# yaml-language-server: $schema=" EDITOR_SCHEMA "\n"

/* Writes EDITOR_FOLDER in the project at ROOT, and a .luarc.json that names it unless there is one. */
bool editor_files_write(const char *root, GError **error);

/* What the user's own files in ROOT still lack for that, as lines to show. The caller frees it. */
char *editor_files_advice(const char *root);
