/* What the service has to tell others, kept in the history until it has been told. Host only.
 * Each channel delivers in order, one message at a time. A message is queued in the transaction that adds
 * its run, so neither is ever there without the other. */
#pragma once
#include "common/config.h"
#include "player/history/database.h"

typedef struct Delivery {
    const Config *config;
    Database *database;
    const json_t *payload;
    const char *key; /* the same on each attempt, and for no other message */
    int64_t queued;  /* seconds since 1970 */
    bool is_retry;   /* an earlier attempt may have arrived */

    /* Set by a channel that fails. */
    double wait_seconds; /* at least, as the other side asked */
    bool is_hopeless;    /* it is held until a person asks for a retry, and the next message goes on */
} Delivery;

typedef struct Channel {
    const char *name;
    bool (*is_configured)(const ServiceConfig *service);
    bool (*deliver)(Delivery *delivery, GError **error);
} Channel;

extern const Channel github_channel, mail_channel, tag_channel, webhook_channel;

/* Queues PAYLOAD, which it takes, if the channel is configured. SUBJECT names it on the dashboard. */
void outbox_add(Database *database, const Config *config, const Channel *channel, const char *subject,
                json_t *payload);

/* A new array of the messages that wait. One that is held has no `due`. */
json_t *outbox_list(Database *database);

/* Makes the held messages due again. */
void outbox_release(Database *database);

/* Called on any thread, with a line for the service's log. */
typedef void OutboxLogger(const char *line);

typedef struct Outbox Outbox;

/* Starts delivering, with a thread for each channel that is configured. CONFIG must outlive it. */
Outbox *outbox_start(const Config *config, OutboxLogger *log);

/* Says that there may be something new to deliver. */
void outbox_wake(Outbox *outbox);
void outbox_stop(Outbox *outbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outbox, outbox_stop)
