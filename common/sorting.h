/* Comparators for GLib and qsort(), by bytes. Host only. */
#pragma once
#include <string.h>

/* For arrays of char *. */
static inline int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* For a GTree whose keys are strings. */
static inline int compare_string_keys(const void *a, const void *b, void *unused)
{
    return strcmp(a, b);
}
