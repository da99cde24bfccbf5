/* The state as one player's part of a script sees it: whose paths are meant, and what {me} is. Host only. */
#pragma once
#include "common/event.h"
#include "common/script/sandbox.h"
#include "common/secrets.h"
#include "common/state.h"

typedef struct View {
    const State *state;
    int client;
    const Secrets *secrets;
    Sandbox *sandbox; /* runs Lua patterns */
} View;

/* PATH without the prefix of the client that it belongs to. */
const char *path_without_client(const char *path);

/* For the first client, the server's paths count too. */
bool path_is_of_client(const char *path, int client);

/* TEXT with {me}, {playerN} and known {secret:NAME}s filled in, or NULL while one of those players has
 * no id. The caller frees it. */
char *view_expand(const View *view, const char *text);

/* The same for a Lua pattern, in which what is filled in matches only itself. */
char *view_expand_pattern(const View *view, const char *pattern);

/* The full path for what a script calls PATH, or NULL as above. The caller frees it. */
char *view_path(const View *view, const char *path);

/* Whether PATH is ROOT or lies under it. Everything lies under "". */
bool path_is_within(const char *path, const char *root);

/* Whether PATH is one of wire.h's texts, pictures or windows, which the game does not publish itself. */
bool path_is_drawn(const char *path);
