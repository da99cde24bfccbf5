/* What a replay tells ReplayOptions.on_event: the session's events, input and marks, without secrets.
 * Host only. */
#pragma once
#include "player/player.h"

Trace *trace_new(const ReplayOptions *options, const Secrets *secrets);
void trace_free(Trace *trace);

void trace_event(Trace *trace, const Event *event);

/* Tells of injected input after the last tick before it is due. */
void trace_input(Trace *trace, int client, const WireInject *inject);
void trace_mark(Trace *trace, MarkKind kind, int step, const char *text);

/* While a secret is typed, its keystrokes are left out and changes to text are held back, since the game
 * may show it letter by letter. At the end those texts are told as they then are in STATE. */
void trace_begin_secret(Trace *trace, int client, const char *name);
void trace_end_secret(Trace *trace, const State *state);

/* A copy of STATE without secrets. */
State *state_without_secrets(const State *state, const Secrets *secrets);
