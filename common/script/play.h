/* The side file of a `play` step: input whose ticks must be kept exactly, as text. Host only. */
#pragma once
#include "common/timeline.h"

#define PLAY_SUFFIX ".play"

typedef struct Play {
    /* Its first input comes start_ticks after the first input of the action anchor_steps steps back, or
     * after the launch if there are not that many. With 0 steps it starts at once. */
    int anchor_steps;
    int start_ticks;
    GArray *inputs; /* TimedInput, with ticks from 0; no key is left down at the end */
} Play;

/* Returns NULL and sets ERROR, with file and line. */
Play *play_load(const char *path, GError **error);
char *play_format(const Play *play);
void play_free(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)
