/* The game's event queue, which stands in for SDL's. Game process only; safe from any thread.
 *
 * SDL's own queue holds what really happened, and only the agent reads it. So the game gets the same
 * events with any video driver and any build of SDL. */
#pragma once
#include "common/agent/areas.h"

/* Fills an out-parameter that SDL lets its caller leave NULL. */
#define SET_IF_WANTED(pointer, value) ((pointer) ? (void)(*(pointer) = (value)) : (void)0)

/* Sends EVENT as SDL would: not if its type is disabled, and past the game's filter and watchers. */
void events_post(SDL_Event *event);

bool events_are_enabled(Uint32 type);
void events_enable(Uint32 type, bool enabled);

/* Marks the events that this thread posts from now on as the result of an Input, or stops doing so. */
void events_set_awaited(bool awaited);

/* Whether marked events are unread, and the game can be expected to read them. */
bool events_are_awaited(void);

void events_begin_tick(void);

/* Starts a round of SDL_PollEvent, which ends with what is queued now. */
void events_begin_round(void);
bool events_in_round(void);

/* Takes (or with a NULL EVENT, only finds) the round's next event. If there is none, ends the round. */
bool events_next_in_round(SDL_Event *event);

/* Forgets the events, the filter and the watchers, as SDL does when it quits. */
void events_reset(void);
