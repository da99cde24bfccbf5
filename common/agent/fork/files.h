/* The open files of a game that is to be forked. Game process only. */
#pragma once
#include <stdbool.h>

/* Notes the working folder and each open file. Returns false if copies would have to share one of them. */
bool files_note(void);

/* In a copy: opens them again by name, at the same offsets, and prints to LOG_FD. */
bool files_reopen(int log_fd);
