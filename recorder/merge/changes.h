/* One client's state changes in the order of time, for asking what an input led to. Host only.
 * It points into the timeline, which must outlive it. */
#pragma once
#include "common/timeline.h"

typedef struct Change {
    int tick;
    const char *path; /* without the client's prefix */
    const GArray *history;
    const Value *before, *after;
} Change;

typedef struct Changes {
    GArray *all;      /* Change */
    bool shows_text;  /* it ever draws text or has an input field */
    bool shows_world; /* it ever publishes a number or an entity */
} Changes;

typedef struct ChangeSpan {
    const Change *begin, *end;
} ChangeSpan;

Changes changes_new(const Timeline *timeline, const char *prefix);
void changes_clear(Changes *changes);

/* Those after AFTER_TICK, up to and with UNTIL_TICK. */
ChangeSpan changes_between(const Changes *changes, int after_tick, int until_tick);

#define FOR_EACH_CHANGE(change, changes, after_tick, until_tick)                                         \
    for (ChangeSpan change##_span = changes_between(changes, after_tick, until_tick); change##_span.end; \
         change##_span.end = NULL)                                                                       \
        for (const Change *change = change##_span.begin; change < change##_span.end; change++)

/* What CHANGE's path held at TICK. */
const Value *change_value_at(const Change *change, int tick);

/* The drawn text that CHANGE is about, or NULL. */
const char *change_text(const Change *change);

/* Whether it is about a widget's FIELD, such as ".text". */
bool change_is_widget(const Change *change, const char *field);

/* Whether it is about the game's world: an entity, the camera or a value that is no part of the interface. */
bool change_is_world(const Change *change);

/* Whether a text or widget came into view, or left it. */
bool change_shows(const Change *change);
bool change_hides(const Change *change);

/* Whether VALUE, of a text or of a widget's rect or flag, means that it is there. */
bool value_is_on(const Value *value);
