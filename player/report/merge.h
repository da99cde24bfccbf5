/* One report from those of several shards or runs. Host only. */
#pragma once
#include "player/report/results.h"

/* Joins the reports in FOLDERS (NULL-terminated; a results.json stands for its folder), with their
 * attachments, into the folder OUT. A test that belongs to the run but is in no report is entered as an
 * error. Returns NULL and sets ERROR, before OUT is touched, if a test is in two reports or the reports
 * are of different builds. */
Results *merge_reports(char *const *folders, const char *out, GError **error);

/* The attachment RELATIVE of the report in the folder FROM, or NULL if it is missing or lies elsewhere. */
GBytes *attachment_load(const char *from, const char *relative);
