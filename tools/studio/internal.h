/* What the studio's files share. Handlers run on the threads of connections, and work that starts the game
 * on the thread of a job. */
#pragma once
#include "common/config.h"
#include "common/error.h"
#include "common/secrets.h"
#include "common/timeline.h"
#include "tools/service/http.h"
#include "tools/studio/studio.h"

#define STUDIO_FOLDER ".retake/studio"

enum { STATUS_OK = 200, STATUS_FORBIDDEN = 403, STATUS_NOT_FOUND = 404, STATUS_CONFLICT = 409 };

struct Studio {
    char *root; /* without links */
    char *token, *address;
    HttpServer *server;
    struct Jobs *jobs;
    int was_quit; /* atomic */

    /* Used by jobs, or while there is none. */
    Secrets *secrets; /* typed while recording, or given on the page */
    struct Review *review;

    GMutex lock; /* for the rest, and for saving a script */
    GHashTable *secret_names;
    struct Recording *recording;
    struct Tracing *tracing;
    struct Library *library;
};

#define HOLD_LOCK(mutex) g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(mutex)

#define ROUTE(method, pattern, handler, max_body) HttpHandler handler;
#include "tools/studio/routes.def"
#undef ROUTE

/* project.c */

/* As retake.yaml now stands. The caller frees it. */
Config *project_config(const Studio *studio, GError **error);

/* Fails unless PATH, with its links followed as far as it exists, is inside the project. */
bool project_check_path(const Studio *studio, const char *path, GError **error);

/* The clean name of a test that is, or would be, inside the project. The caller frees it. */
char *project_test_name(const Studio *studio, const char *name, GError **error);

/* Takes in CONFIG's secrets from the environment, and lets the page see which have a value. For jobs. */
void project_refresh_secrets(Studio *studio, const Config *config);

/* Members of a request: "" and 0 if they are missing. */
const char *member_text(const json_t *object, const char *key);
int member_int(const json_t *object, const char *key);

/* Takes TEXT over. */
json_t *json_take_text(char *text);
json_t *json_texts(const GPtrArray *texts);

/* changes.c */

/* What a path is about, the most telling first. */
typedef enum Topic { TOPIC_VALUE, TOPIC_TEXT, TOPIC_SERVER, TOPIC_WIDGET, TOPIC_WORLD, TOPIC_RESTLESS } Topic;

/* What differs between two ticks, as a list of {path, before, after, topic}, most telling first. */
json_t *changes_describe(const Timeline *timeline, int from_tick, int to_tick, guint limit);

/* A Topic, or -1 for a path that is not for people. */
int path_topic(const char *path, const Value *value);

/* PLACE as shares of the client's window at TICK, or null. */
json_t *place_as_shares(const Timeline *timeline, int client, int tick, Place place);

void library_free(struct Library *library);
void tracing_free(struct Tracing *tracing);
void review_free(struct Review *review);

/* library.c: removes the runs that no test's latest result comes from, and names a folder for the next. */
char *library_next_run(Studio *studio);
