/* The kinds of error that the host reports. Each code is the exit status that it leads to. Host only. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#define RETAKE_ERROR g_quark_from_static_string("retake")

typedef enum ErrorCode {
    ERROR_FAILED = 1,  /* a test failed */
    ERROR_USAGE = 2,   /* bad usage, configuration or script: the user can mend it */
    ERROR_MACHINE = 3, /* Retake or the machine failed; also any error of another domain */
} ErrorCode;

/* Sets ERROR and is false, for `return FAIL(error, ERROR_USAGE, "...")`. */
#define FAIL(error, code, ...) (g_set_error((error), RETAKE_ERROR, (code), __VA_ARGS__), false)
