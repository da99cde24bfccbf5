/* Work that starts the game. One job runs at a time, on a thread of its own, whether or not a page is open.
 * The page follows it as {id, kind, test, running, error, items, ...what the job sets}. */
#pragma once
#include "tools/studio/internal.h"

typedef struct Job {
    Studio *studio;
    Config *config; /* NULL for a job that makes the project */
    json_t *request;
} Job;

typedef bool JobWork(Job *job, GError **error);

/* Replies with the job's id. Fails while another runs, or if the project that it NEEDS is broken. */
typedef enum JobNeeds { NEEDS_NOTHING, NEEDS_PROJECT } JobNeeds;
bool job_start(Studio *studio, HttpRequest *request, const char *kind, JobNeeds needs, JobWork *work,
               GError **error);

/* Both take their JSON over. */
void job_set(Job *job, const char *key, json_t *value);
void job_add_item(Job *job, json_t *item);

/* Calls ACT while no job runs or can start, or fails. */
bool jobs_while_idle(Studio *studio, void (*act)(Studio *, const json_t *), const json_t *request,
                     GError **error);

typedef struct Jobs Jobs;
Jobs *jobs_new(void);
/* Interrupts the job and waits for it. No other starts, and pages that wait are answered. */
void jobs_close(Jobs *jobs);
void jobs_free(Jobs *jobs);
