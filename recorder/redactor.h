/* Keeps secrets out of a stream of events. Host only.
 *
 * While a line of typing might be a secret, every event is held back in memory. When the line ends they
 * are passed on as they were, or with one INPUT_SECRET for the keys that went down to spell it. The
 * releases of those keys are left for the handler to drop. */
#pragma once
#include "common/event.h"
#include "common/secrets.h"

typedef struct Redactor Redactor;

/* SECRETS gains what is typed into secret fields, and must outlive the redactor. */
Redactor *redactor_new(Secrets *secrets, EventHandler *handle, void *user);

/* A preview of what is held back, so that a kill does not lose it: SHOW gets each held event up to the first
 * key that may begin a secret, and TAKE_BACK is called before they are passed on in earnest or shown anew. */
typedef struct Preview {
    EventHandler *show;
    void (*take_back)(void *user);
} Preview;
void redactor_set_preview(Redactor *redactor, Preview preview);

/* An EventHandler, for a session's events, whose user data is the redactor. */
void redactor_add(const Event *event, void *user);

/* Passes on what is held back. */
void redactor_flush(Redactor *redactor);
void redactor_free(Redactor *redactor);
