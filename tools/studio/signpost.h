/* A page on disk that only its user can read, and that sends a browser on to a studio. Host only.
 * The address itself must not be a program's argument, which every user of the machine can see. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct Signpost {
    char *path;
    int file;     /* locked for as long as its studio runs */
    bool is_ours; /* else a studio is running already for that project and port */
} Signpost;

/* The one for the project at ROOT and the PORT that was asked for. Returns NULL and sets ERROR if it cannot
 * be made. */
Signpost *signpost_open(const char *root, int port, GError **error);

/* Removes the page if it is ours. */
void signpost_close(Signpost *signpost);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signpost, signpost_close)

bool signpost_point(Signpost *signpost, const char *address, GError **error);

/* Where it points, or NULL if nowhere yet. The caller frees it. */
char *signpost_address(const Signpost *signpost);
