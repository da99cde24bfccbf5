/* How a run looks in a terminal (a progress bar, and what went wrong) or in a log (a line for each test). */
#pragma once
#include "player/report/results.h"

typedef struct Console Console;

/* For a run of TOTAL tests whose report goes to the folder OUT. */
Console *console_new(int total, const char *out);
void console_free(Console *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)

/* A ResultHandler and a NoteHandler, whose user data is the console. */
void console_show_result(const TestResult *test, void *console);
void console_show_note(const TestResult *test, const char *note, void *console);

/* The causes, the counts and where the report is. */
void console_show_summary(Console *console, const Results *results);

/* Opens the report in a browser, but only for a person who sits at a terminal with a display. */
void console_offer_report(const Console *console);

bool console_has_display(void);

/* PAGE is a path. Other users of the machine can see it. */
void console_open_in_browser(const char *page);

/* A line from the person at the terminal. NULL at the end of the input, or after an interrupt. The caller
 * frees it. */
char *console_ask(const char *prompt);
