#include "common/nap.h"
#include "common/printable.h"
#include "tools/retake/command.h"
#include "tools/service/channels.h"
#include "tools/service/hook.h"
#include "tools/service/service.h"
#include "tools/service/upload.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>

enum { DEFAULT_PORT = 7357, SHORTEST_TOKEN = 16 };

static struct {
    char *bind;
    int port;
} given = {.port = DEFAULT_PORT};

static const GOptionEntry entries[] = {
    {"bind", 0, 0, G_OPTION_ARG_STRING, &given.bind, "Listen there, such as 0.0.0.0 (default: 127.0.0.1)",
     "ADDRESS"},
    {"port", 'p', 0, G_OPTION_ARG_INT, &given.port, "0 takes a free one (default: 7357)", "N"},
    {NULL},
};

static void log_line(const char *line)
{
    g_autofree char *safe = printable(line);
    puts(g_strdelimit(safe, "\n", ' '));
}

/* Two services would deliver each message twice. The lock lasts as long as the process. */
static bool claim_history(const Config *config, GError **error)
{
    g_autoptr(Database) database = database_open(config->history_file, error);
    if (!database)
        return false;
    g_autofree char *path = g_strconcat(config->history_file, ".lock", NULL);
    int lock = open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    if (lock < 0)
        return FAIL(error, ERROR_MACHINE, "cannot make %s: %s", path, g_strerror(errno));
    return flock(lock, LOCK_EX | LOCK_NB) == 0 ||
           FAIL(error, ERROR_USAGE, "another `retake serve` is serving %s", config->history_file);
}

/* The one in PATH, which is made on first use so that it survives a restart. */
static char *kept_token(const char *path, GError **error)
{
    g_autofree char *token = NULL;
    if (g_file_get_contents(path, &token, NULL, NULL) && strlen(g_strstrip(token)) >= SHORTEST_TOKEN)
        return g_steal_pointer(&token);
    g_autofree char *fresh = http_token_new();
    return g_file_set_contents_full(path, fresh, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error)
               ? g_steal_pointer(&fresh)
               : NULL;
}

static bool serve(const Config *config, const char *token, const char *token_place, GError **error)
{
    g_autofree char *files = g_strconcat(config->history_file, ".files", NULL);
    g_autoptr(Outbox) outbox = outbox_start(config, log_line);
    Service service = {config, files, outbox};
    const HttpOptions options = {
        given.bind,      given.port, token, .public_url = config->service.url, .routes = service_routes,
        .user = &service};
    g_autoptr(HttpServer) server = http_server_start(&options, error);
    if (!server)
        return false;
    printf("Serving at %s/\nThe token is in %s\n", http_server_url(server), token_place);
    nap(INFINITY);
    return true;
}

static int run(char **operands, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    if (!config || !channels_check(config, error) || !claim_history(config, error))
        return ERROR_USAGE;
    const char *chosen = secret_variable(TOKEN_VARIABLE);
    g_autofree char *path = g_strconcat(config->history_file, ".token", NULL);
    g_autofree char *token = chosen ? g_strdup(chosen) : kept_token(path, error);
    return token && serve(config, token, chosen ? "$" TOKEN_VARIABLE : path, error) ? 0 : ERROR_MACHINE;
}

const Command serve_command = {
    .name = "serve",
    .summary = "Serve the history as a dashboard, and take uploads",
    .details =
        "Uploads need the token, and so does reading when it listens beyond loopback. The token is\n"
        "$" TOKEN_VARIABLE ", or else one that it makes and keeps beside the history. Tags, tickets and\n"
        "mail are off until retake.yaml has keys for them under `service`.\n",
    .options = entries,
    .run = run,
};
