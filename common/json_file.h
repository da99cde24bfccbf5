/* JSON in files. Host only. */
#pragma once
#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Reads a file that a person may have saved. Returns NULL and sets ERROR, with file and line. */
json_t *json_file_load(const char *path, GError **error);

/* Saves as file_save() does, indented. */
bool json_file_save(const json_t *json, const char *path, GError **error);

/* A string in which bytes that are not UTF-8 become U+FFFD, or null for NULL. */
json_t *json_text(const char *text);
