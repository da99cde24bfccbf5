/* How much a possible check would mean to a tester. Host only. */
#pragma once
#include "codegen/stages.h"

/* In the order in which they are picked. */
typedef enum Topic {
    TOPIC_OWN,   /* the field that was typed in, the list that was scrolled */
    TOPIC_VALUE, /* the game's state */
    TOPIC_TEXT,
    TOPIC_TYPED,       /* a text with the typed words in it */
    TOPIC_THEIR_VALUE, /* on another player's client */
    TOPIC_THEIR_TEXT,
    TOPIC_SERVER,
    TOPIC_WIDGET,
    TOPIC_LAST_RESORT, /* what went away, entities, a text shown once more */
} Topic;

/* Up to this many changed values are all checked, so that all can be guarded. */
enum { MAX_VALUES = 8 };

/* Sets the score of each of CANDIDATES. A topic that is picked earlier always scores higher. */
void score_candidates(const Evidence *evidence, GPtrArray *candidates);
Topic scored_topic(const DraftCheck *check);

/* What the scores rest on, and picking asks too. */
const char *path_leaf(const char *path);
bool check_is_of_absence(const DraftCheck *check);
/* A value that comes back as the test had left it, not as it began: what loading a save must get right. */
bool check_is_restored(const Evidence *evidence, const DraftCheck *check);
/* A text such as "Gold: 40" in place of "Gold: 50". */
bool check_replaces_its_like(const Evidence *evidence, const DraftCheck *check);
/* A label with a number that a later step changes or takes away, and little else with it: the test is about
 * it. */
bool check_is_used_later(const Evidence *evidence, const DraftCheck *check);
