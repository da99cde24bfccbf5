/* A replay that keeps what a person needs to follow it: every value at every tick, the log, and pictures
 * before and after its steps. Host only. Read-only once made. */
#pragma once
#include "common/timeline.h"
#include "player/replay.h"

/* Pictures cost time and memory, so a longer test gets them for one stretch at a time. */
enum { WALKTHROUGH_PICTURED_STEPS = 60 };

typedef struct Scene {
    int begin_tick, acting_tick, end_tick;
    int client;   /* who acted, or last did */
    Place target; /* what was pointed at, in logical coordinates; empty if nothing */
    bool has_point;
    float x, y;
    GBytes *before[MAX_CLIENTS], *after[MAX_CLIENTS]; /* PNGs, or NULL */
} Scene;

typedef struct LogLine {
    int tick;
    int process;
    char *text;
} LogLine;

typedef struct Walkthrough {
    Replay *replay;
    Timeline *timeline;
    GArray *scenes; /* Scene, as many as the replay has steps */
    GArray *log;    /* LogLine */
    int players;
    int first_pictured; /* a step's number */
} Walkthrough;

/* Replays SCRIPT with the conditions, case and secrets of OPTIONS, and pictures of the steps around step
 * AROUND. Fails as replay_run() does. */
Walkthrough *walkthrough_make(const Config *config, const Script *script, ReplayOptions options, int around,
                              GError **error);
void walkthrough_free(Walkthrough *walkthrough);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walkthrough, walkthrough_free)
