/* Has the game draw only where and while a picture is needed, from one step ahead so that the frame is whole
 * by then. Host only. */
#pragma once
#include "player/player.h"

#define DRAWING_ALL ((WireRect){0, 0, INT32_MAX, INT32_MAX})

/* The smallest region around both. Zeroed, a region is empty. */
WireRect drawing_join(WireRect a, WireRect b);

Drawing *drawing_new(void);
void drawing_free(Drawing *drawing);

/* The rehearsal tells which region each step looks at, in order, and whether it reached the script's end. */
void drawing_plan_step(Drawing *drawing, WireRect region);
void drawing_plan_is_whole(Drawing *drawing);

/* The client's present frame, or NULL. A game that has to draw again first is run for a few frames, and
 * goes on drawing. */
Picture *drawing_capture(Session *session, int client);

/* The same, but leaves drawing as it was. */
Picture *drawing_glance(Player *player, int client);

/* Step NUMBER begins or goes on, and looks at REGION. */
void drawing_update(Player *player, int number, WireRect region);

/* Nothing is drawn until the next drawing_update(). */
void drawing_pause(Player *player);
