/* The testers' web page: a server on loopback for one project. Host only.
 * It needs its token for every request, and reads and writes only inside the project's folder. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct Studio Studio;

/* ROOT is the project's folder, which need not have a retake.yaml yet. PORT 0 takes a free one. */
Studio *studio_start(const char *root, int port, GError **error);

/* With its token. */
const char *studio_address(const Studio *studio);

/* Whether the tester has pressed Quit. */
bool studio_was_quit(Studio *studio);

/* Interrupts what is running; a recording is kept, to be proven next time. Frees STUDIO. */
void studio_stop(Studio *studio);
