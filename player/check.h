/* One check. Shared by checks.c, which keeps lists of them, and the files for each kind. */
#pragma once
#include "player/player.h"

typedef struct Check {
    Player *player;
    const Term *term;
    int client;
    bool holds;
    bool has_held; /* on some tick since the action */

    /* ["path"] = expected */
    Value before;
    bool has_children;
    uint64_t children_shape; /* Player.shape when that was found out */

    /* looks_like */
    Picture *picture;
    WireRect region;
    char *hash_path;
    int64_t hash;
    Value seen_hash;   /* of the region when its pixels were last fetched */
    double difference; /* of those pixels */

    /* holds */
    GHashTable *reads;
    char *problem;
} Check;

/* What each kind of check does. An explanation fills the discrepancy's actual, sentence and what else it
 * knows.
 */
typedef struct CheckKind {
    bool (*holds)(Check *check, const View *view);
    void (*explain)(Check *check, const View *view, const char *moment, Discrepancy *discrepancy);
} CheckKind;

extern const CheckKind path_check, text_check, picture_check, exit_check, condition_check, defect_check;

void path_check_remember(Check *check, const View *view);

bool picture_check_load(Check *check);

/* Fetches the pixels. Returns whether they are near enough. */
bool picture_check_look(Check *check);
