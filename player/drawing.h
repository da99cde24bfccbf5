/* Has the game draw only while a picture is needed, from one step ahead so that the frame is whole by then.
 * Host only. */
#pragma once
#include "player/player.h"

Drawing *drawing_new(void);
void drawing_free(Drawing *drawing);

/* The rehearsal tells which steps need pictures, in order, and whether it reached the script's end. */
void drawing_plan_step(Drawing *drawing, bool needs_picture);
void drawing_plan_is_whole(Drawing *drawing);

/* The client's present frame, or NULL. A game that has to draw again first is run for a few frames, and
 * goes on drawing. */
Picture *drawing_capture(Session *session, int client);

/* The same, but leaves drawing as it was. */
Picture *drawing_glance(Player *player, int client);

/* Step NUMBER begins or goes on. */
void drawing_update(Player *player, int number, bool needs_picture);

/* Nothing is drawn until the next drawing_update(). */
void drawing_pause(Player *player);
