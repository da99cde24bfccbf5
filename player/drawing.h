/* Has the game draw only while a picture is needed, from one step ahead so that the frame is whole by then.
 * Host only. */
#pragma once
#include "player/player.h"

Drawing *drawing_new(void);
void drawing_free(Drawing *drawing);

/* The rehearsal tells which steps need pictures, in order, and whether it reached the script's end. */
void drawing_plan_step(Drawing *drawing, bool needs_picture);
void drawing_plan_is_whole(Drawing *drawing);

/* Step NUMBER begins or goes on. */
void drawing_update(Player *player, int number, bool needs_picture);

/* Nothing is drawn until the next drawing_update(). */
void drawing_pause(Player *player);
