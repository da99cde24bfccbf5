/* Takes secrets out of everything in an event but input: paths, values, commands, facts and the log.
 * Host only. While a secret is being typed it freezes the state, where any part of it might show. */
#pragma once
#include "common/event.h"
#include "common/secrets.h"

typedef struct Censor Censor;

/* Hides the values that SECRETS has now. Passes events on to HANDLE. */
Censor *censor_new(const Secrets *secrets, EventHandler *handle, void *user);

/* One that goes on from where CENSOR is, and passes events on to HANDLE. */
Censor *censor_copy(const Censor *censor, EventHandler *handle);

/* What is still frozen is lost: the game may not have shown more than a part of the secret. */
void censor_free(Censor *censor);

void censor_add(Censor *censor, const char *name, const char *value);
const Secrets *censor_secrets(const Censor *censor);

/* A change must have its `before`. */
void censor_pass(Censor *censor, const Event *event);

/* From now on drops the log, and keeps only the last value of each path. */
void censor_freeze(Censor *censor);

/* Ends that in a few ticks, when the game has shown the last keystroke. */
void censor_thaw_soon(Censor *censor);
