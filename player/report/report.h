/* A report's folder: results.json, junit.xml, index.html and the attachments. Host only. */
#pragma once
#include "player/report/results.h"

#define REPORT_DEFAULT_FOLDER ".retake/last-run"
#define REPORT_PAGE "index.html"
#define REPORT_ATTACHMENTS "retake-attachments"

/* Makes FOLDER, and removes the attachments of an earlier report; nothing else in it is touched. */
bool report_prepare(const char *folder, GError **error);

/* Groups the failures of RESULTS by cause, and replaces each of the three files at once. */
bool report_write(Results *results, const char *folder, GError **error);

/* Writes a report in which no test ran, and that says WHY, so that an earlier run's is not taken for this
 * one's. BUILD may be NULL. */
bool report_clear(const char *folder, const char *build, const char *why, GError **error);

/* JUnit XML as Jenkins's schema has it. A flaky test is a failure, and a known bug is skipped. */
GBytes *report_junit(const Results *results);

/* A page for the JSON of results_dump(), that needs nothing but its attachments. Its parts are GResources
 * under /retake/report/. */
GBytes *report_html(const char *json);
