#include "tools/service/outbox.h"

#include <math.h>

/* With the default back-off, the attempts span a day. */
enum { MAX_ATTEMPTS = 30, LONGEST_WAIT_SECONDS = 3600 };

static const Channel *const channels[] = {&tag_channel, &webhook_channel, &github_channel, &mail_channel};

typedef struct Courier {
    Outbox *outbox;
    const Channel *channel;
    GThread *thread;    /* NULL if the channel is not configured */
    GAsyncQueue *calls; /* the courier itself, to wake it; the outbox, to stop it */
} Courier;

struct Outbox {
    const Config *config;
    OutboxLogger *log;
    Courier couriers[G_N_ELEMENTS(channels)];
};

static double now_seconds(void)
{
    return (double)g_get_real_time() / G_USEC_PER_SEC;
}

void outbox_add(Database *database, const Config *config, const Channel *channel, const char *subject,
                json_t *payload)
{
    g_autofree char *text = json_dumps(payload, JSON_COMPACT);
    json_decref(payload);
    if (channel->is_configured(&config->service))
        database_run(database,
                     "INSERT INTO outbox (channel, subject, payload, queued, due) VALUES (?, ?, ?, ?4, ?4)",
                     "sssf", channel->name, subject, text, now_seconds());
}

json_t *outbox_list(Database *database)
{
    return database_rows(
        database, "SELECT id, channel, subject, queued, due, attempts, problem FROM outbox ORDER BY id", "");
}

void outbox_release(Database *database)
{
    database_run(database, "UPDATE outbox SET due = 0, attempts = 1 WHERE due ISNULL", "");
}

static void report(const Courier *courier, const char *subject, const char *outcome)
{
    g_autofree char *line = g_strdup_printf("%s: %s: %s", courier->channel->name, subject, outcome);
    courier->outbox->log(line);
}

static void postpone(const Delivery *delivery, int64_t id, int attempts, const char *problem)
{
    double back_off = MIN(ldexp(delivery->config->service.retry_seconds, attempts - 1), LONGEST_WAIT_SECONDS);
    database_run(delivery->database, "UPDATE outbox SET due = iif(?, NULL, ?), problem = ? WHERE id = ?",
                 "ifsl", delivery->is_hopeless || attempts >= MAX_ATTEMPTS,
                 now_seconds() + MAX(back_off, delivery->wait_seconds), problem, id);
}

static void attempt(const Courier *courier, Database *database, const json_t *message)
{
    int64_t id = row_integer(message, "id");
    /* Counted first, so that after a kill the next attempt knows that it is not the first. */
    int attempts = (int)database_run(
        database, "UPDATE outbox SET attempts = attempts + 1 WHERE id = ? RETURNING attempts", "l", id);
    if (!database_check(database, NULL))
        return;
    g_autoptr(json_t) payload = json_loads(row_text(message, "payload"), 0, NULL);
    g_autofree char *key =
        g_strdup_printf("%.0f.%" G_GINT64_FORMAT, row_real(message, "queued") * G_USEC_PER_SEC, id);
    Delivery delivery = {
        courier->outbox->config, database, payload, key, (int64_t)row_real(message, "queued"), attempts > 1};
    g_autoptr(GError) problem = NULL;
    if (courier->channel->deliver(&delivery, &problem))
        database_run(database, "DELETE FROM outbox WHERE id = ?", "l", id);
    else
        postpone(&delivery, id, attempts, problem->message);
    report(courier, row_text(message, "subject"), problem ? problem->message : "delivered");
}

/* Tries the first message if it is due. Returns the seconds until it is worth looking again. */
static double take_turn(const Courier *courier)
{
    const Config *config = courier->outbox->config;
    g_autoptr(GError) problem = NULL;
    g_autoptr(Database) database = database_open(config->history_file, &problem);
    g_autoptr(json_t) first =
        database ? database_row(database,
                                "SELECT * FROM outbox WHERE channel = ? AND due NOTNULL ORDER BY id LIMIT 1",
                                "s", courier->channel->name)
                 : NULL;
    double wait = first ? row_real(first, "due") - now_seconds() : LONGEST_WAIT_SECONDS;
    if (wait <= 0)
        attempt(courier, database, first);
    if (database && database_check(database, &problem))
        return CLAMP(wait, 0, LONGEST_WAIT_SECONDS);
    report(courier, "the outbox", problem->message);
    return config->service.retry_seconds;
}

static void *work(void *data)
{
    Courier *courier = data;
    while (g_async_queue_timeout_pop(courier->calls, (guint64)(take_turn(courier) * G_USEC_PER_SEC)) !=
           courier->outbox)
        continue;
    return NULL;
}

Outbox *outbox_start(const Config *config, OutboxLogger *log)
{
    Outbox *outbox = g_new0(Outbox, 1);
    outbox->config = config;
    outbox->log = log;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++) {
        Courier *courier = &outbox->couriers[i];
        *courier = (Courier){outbox, channels[i], .calls = g_async_queue_new()};
        if (channels[i]->is_configured(&config->service))
            courier->thread = g_thread_new(channels[i]->name, work, courier);
    }
    return outbox;
}

void outbox_wake(Outbox *outbox)
{
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        if (outbox->couriers[i].thread)
            g_async_queue_push(outbox->couriers[i].calls, &outbox->couriers[i]);
}

void outbox_stop(Outbox *outbox)
{
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        g_async_queue_push_front(outbox->couriers[i].calls, outbox);
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++) {
        g_clear_pointer(&outbox->couriers[i].thread, g_thread_join);
        g_async_queue_unref(outbox->couriers[i].calls);
    }
    g_free(outbox);
}
