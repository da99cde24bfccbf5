/* Finds text that the window's edge cuts off, or that lies over other text. Host only; for detectors.c.
 *
 * Only text that stands still counts. What has moved belongs to the world or to an animation, where both
 * happen by design; and text with something drawn over it is behind a dialog. */
#pragma once
#include "common/event.h"
#include "player/defect.h"

/* Stands between the two texts in the subject of an overlap. */
#define OVERLAP_JOINT " / "

typedef struct Layout Layout;

Layout *layout_new(void);
void layout_free(Layout *layout);

void layout_on_change(Layout *layout, const Event *change);

/* Call at the end of each tick. Judges the texts that have just stood for long enough. */
void layout_judge(Layout *layout, const State *state, int64_t now_ns, DefectHandler *report, void *user);
