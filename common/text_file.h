/* Reading a text file that a person saved. Host only. */
#pragma once
#include <glib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* PATH's text without a byte order mark; UTF-16 becomes UTF-8. Returns NULL and sets an ERROR_USAGE that
 * starts with NAME if it is unreadable, not text or over MAX_MIB. The caller frees it. */
char *text_file_read(const char *path, const char *name, int max_mib, GError **error);
