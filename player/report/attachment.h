/* A test's files in a report's folder. Host only; for the files behind evidence.h. */
#pragma once
#include "player/report/results.h"

/* Where TEST's file NAME goes, relative to the report. The caller frees it. */
char *attachment_path(const TestResult *test, const char *name);

/* Saves BYTES as TEST's file NAME in the report at OUT, and makes *FIELD its path; or adds a note. */
void attachment_save(TestResult *test, char **field, const char *out, const char *name, GBytes *bytes);

/* The same for a PNG. A NULL PICTURE changes nothing. */
void attachment_save_picture(TestResult *test, char **field, const char *out, const char *name,
                             const Picture *picture);
