/* Text from a game or a script, made safe for a terminal or for XML. Host only. */
#pragma once

/* TEXT (NULL is empty) as valid UTF-8, with every control character but line feed and tab written as
 * \xNN or \uNNNN. The caller frees it. */
char *printable(const char *text);
