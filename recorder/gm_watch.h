/* Warns a tester, while they play, of a GM command that the project restricts. Host only. */
#pragma once
#include "common/config.h"
#include "common/event.h"
#include "recorder/editor.h"

typedef struct GmWatch {
    const Config *config;
    bool is_past_setup;
    Editor line;
    bool in_console;
    bool is_reported; /* the game reports its commands, so that typing need not be read */
} GmWatch;

GmWatch gm_watch_new(const Config *config);
void gm_watch_clear(GmWatch *watch);

/* A sentence for the tester if EVENT completes such a command, else NULL. The caller frees it. */
char *gm_watch_see(GmWatch *watch, const Event *event);
