/* The handlers that a script has declared, and which of them is due. Host only. */
#pragma once
#include "player/player.h"

typedef struct Handlers Handlers;
typedef struct Handler Handler;

Handlers *handlers_new(Player *player);
void handlers_free(Handlers *handlers);

/* Replaces any of the same name. Returns false after failing the script. */
bool handlers_add(Handlers *handlers, Term *call);

/* How often each name has run is kept, so that limits hold when the script starts over. */
void handlers_forget_all(Handlers *handlers);
bool handlers_exist(const Handlers *handlers);

/* The first whose checks hold and that is not running; it is then running, until handler_finish().
 * NULL if there is none, or if it is past its limit, which fails the replay. */
Handler *handlers_take_due(Handlers *handlers);
Term *handler_call(const Handler *handler);
void handler_finish(Handler *handler);
