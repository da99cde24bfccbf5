/* Events that outlive the call that they were passed to. Host only. */
#pragma once
#include "common/event.h"

/* A copy of EVENT and of all that it points to. */
Event *event_keep(const Event *event);
void event_free(Event *event);

/* Sets STRINGS to EVENT's string members, and the rest of them to NULL. */
void event_strings(Event *event, const char **strings[2]);
