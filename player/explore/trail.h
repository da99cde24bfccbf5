/* The steps that were taken since the start of a game. Host only. A Trail is a GArray of Stride. */
#pragma once
#include "player/explore/moves.h"

typedef GArray Trail;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, g_array_unref)

typedef struct Stride {
    Move *move;
    guint line;   /* of the move */
    int screen;   /* on which the move began */
    bool is_tame; /* it types a valid value in place of its boundary value */
} Stride;

Trail *trail_new(void);
void trail_add(Trail *trail, Stride stride);

/* A copy of TRAIL without the strides from FIRST up to END. */
Trail *trail_without(const Trail *trail, guint first, guint end);
Trail *trail_copy(const Trail *trail);

/* A copy in which, up to END, nothing is left of any round trip from a screen back to it. */
Trail *trail_without_loops(const Trail *trail, guint end);

static inline Stride *trail_stride(const Trail *trail, guint index)
{
    return &g_array_index(trail, Stride, index);
}

const char *trail_source(const Trail *trail, guint index);

/* Its steps as lines of a script. The caller frees it. */
char *trail_format(const Trail *trail);
