/* Where a test and its recordings live in a project, and saving one without losing another. Host only. */
#pragma once
#include "codegen/draft.h"

#define SAVES_SUFFIX ".files/home"

/* NAME as it stands under tests/: "shop/buy" for "tests/shop/buy.lua". NULL, with ERROR set, if it would
 * lie outside that folder. The caller frees these results. */
char *test_name_clean(const char *name, GError **error);
char *test_title(const char *name);
char *test_path(const Config *config, const char *name, const char *suffix);

/* Fails if the test exists, unless it is to be REPLACEd. */
bool test_check_free(const Config *config, const char *name, bool replace, GError **error);

/* A new journal's path under .retake/recordings, whose folder it makes. */
char *recording_path_new(const Config *config, const char *name, GError **error);

/* Moves the test and its side files, if there are any, to .retake/replaced. */
bool test_set_aside(const Config *config, const char *name, GError **error);

bool side_files_save(const char *folder, GHashTable *side_files, GError **error);

/* Makes each of the side files in FROM appear in FOLDER too, unless that has one of the name. */
bool side_files_link(const char *from, const char *folder, GError **error);

/* Keeps SOURCE, a version of the test, under .retake/replaced. Returns its path, which the caller frees. */
char *test_keep_version(const Config *config, const char *name, const char *source, GError **error);

/* Writes the script and its side files, with a copy of the folder SAVES unless that is NULL. A test that was
 * there moves to .retake/replaced. */
bool test_save(const Config *config, const char *name, const Rendering *rendering, const char *saves,
               GError **error);
