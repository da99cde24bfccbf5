/* GM commands, ids and server state for a game without the SDK: read from the server's log, and sent through
 * a FIFO that each client reads. */
#include "common/error.h"
#include "common/session/internal.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECRET_PREFIX "{secret:"

static char *fifo_path(const Session *session, int client)
{
    return g_strdup_printf("%s/commands%d.fifo", session->scratch->path, client + 1);
}

static void replace_secret(void *name, void *value, void *text)
{
    g_autofree char *placeholder = g_strconcat(SECRET_PREFIX, name, "}", NULL);
    g_string_replace(text, placeholder, value, 0);
}

char *relay_expand(const Session *session, int client, const char *text)
{
    GString *expanded = g_string_new(text);
    g_autofree char *fifo = fifo_path(session, client), *number = g_strdup_printf("%d", client + 1);
    g_string_replace(expanded, "{fifo}", fifo, 0);
    g_string_replace(expanded, "{client}", number, 0);
    g_string_replace(expanded, PASSWORD_PLACEHOLDER, session->password, 0);
    return g_string_free(expanded, false);
}

static void tell_fact(Session *session, const char *key, const char *value)
{
    g_hash_table_replace(session->facts, g_strdup(key), g_strdup(value));
    session_emit(session, &(Event){EVENT_FACT, PROCESS_SERVER, .fact = {key, value}});
}

static void declare_command(void *name, void *parameters, void *session)
{
    g_autofree char *key = g_strconcat(FACT_GM_DECLARED, name, NULL);
    tell_fact(session, key, parameters ?: "");
}

static bool check_config(const Session *session, GError **error)
{
    const Config *config = session->options.config;
    const char *secret = strstr(config->fifo_login ?: "", SECRET_PREFIX);
    g_autofree char *name =
        secret ? g_strndup(secret + strlen(SECRET_PREFIX), strcspn(secret + strlen(SECRET_PREFIX), "}"))
               : NULL;
    if (name &&
        !(session->options.secrets && g_hash_table_contains(secrets_values(session->options.secrets), name)))
        return FAIL(error, ERROR_USAGE, "%s: gm.fifo.login needs %s to be listed in `secrets`, and set",
                    config->file, name);
    return !config->fifo_line || (config->log_command && strstr(config->fifo_line, "{command}")) ||
           FAIL(error, ERROR_USAGE,
                "%s: gm.fifo.line needs {command} in it, and server.log.command to see that it ran",
                config->file);
}

bool relay_start(Session *session, GError **error)
{
    const Config *config = session->options.config;
    if (!check_config(session, error))
        return false;
    for (int i = 0; (config->fifo_line || config->fifo_login) && i < MAX(session->options.players, 1); i++) {
        g_autofree char *path = fifo_path(session, i);
        if (mkfifo(path, S_IRUSR | S_IWUSR) != 0)
            return FAIL(error, ERROR_MACHINE, "cannot make %s: %s", path, g_strerror(errno));
    }
    if (config->fifo_line)
        tell_fact(session, FACT_GM_HANDLER, "yes");
    g_hash_table_foreach(config->gm_commands, declare_command, session);
    if (!config->log_file)
        return true;
    session->server_log = fopen(config->log_file, "re");
    return (session->server_log && fseek(session->server_log, 0, SEEK_END) == 0) ||
           FAIL(error, ERROR_USAGE, "%s: server.log.file %s: %s", config->file, config->log_file,
                g_strerror(errno));
}

/* Opening it for reading too never blocks, and never raises SIGPIPE. */
static bool send_line(const Session *session, int client, char *text)
{
    g_autofree char *path = fifo_path(session, client),
                    *line = g_strconcat(g_strdelimit(text, "\r\n", ' '), "\n", NULL);
    int fifo = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    bool is_sent = fifo >= 0 && write(fifo, line, strlen(line)) == (ssize_t)strlen(line);
    if (fifo >= 0)
        close(fifo);
    return is_sent;
}

bool relay_send(Session *session, int client, const char *command)
{
    g_autoptr(GString) line = g_string_new(session->options.config->fifo_line);
    g_string_replace(line, "{command}", command, 0);
    return send_line(session, client, line->str);
}

static void log_in(Session *session, int client)
{
    g_autofree char *expanded = relay_expand(session, client, session->options.config->fifo_login);
    g_autoptr(GString) line = g_string_new(expanded);
    if (session->options.secrets)
        g_hash_table_foreach(secrets_values(session->options.secrets), replace_secret, line);
    send_line(session, client, line->str);
}

/* Finds PATTERN in LINE. {player} and {client} stand for a number, and any other {name} for any text. */
static GMatchInfo *find(const char *pattern, const char *line)
{
    if (!pattern)
        return NULL;
    g_auto(GStrv) parts = g_regex_split_simple("\\{([a-z]+)\\}", pattern, 0, 0);
    g_autoptr(GString) expression = g_string_new(NULL);
    for (guint i = 0; parts[i]; i++) {
        g_autofree char *words = g_regex_escape_string(parts[i], -1);
        bool is_number = g_str_equal(parts[i], "player") || g_str_equal(parts[i], "client");
        if (i % 2 == 0 && !strstr(line, parts[i]))
            return NULL;
        g_string_append_printf(expression,
                               i % 2 == 0  ? "%s"
                               : is_number ? "(?<%s>[0-9]{1,18})"
                                           : "(?<%s>.*)",
                               words);
    }
    g_autoptr(GRegex) regex = g_regex_new(expression->str, G_REGEX_DUPNAMES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return regex && g_regex_match(regex, line, 0, &match) ? g_steal_pointer(&match) : NULL;
}

static int64_t number_in(const GMatchInfo *match, const char *name, int64_t otherwise)
{
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return digits ? g_ascii_strtoll(digits, NULL, 10) : otherwise;
}

static void hear_join(Session *session, const GMatchInfo *match)
{
    int64_t client = number_in(match, "client", 1) - 1;
    if (client < 0 || client >= MAX(session->options.players, 1))
        return;
    g_autofree char *path = g_strconcat(process_prefix((int)client), PATH_ME, NULL);
    session_change(session, (int)client, path, (Value){VALUE_INT, .integer = number_in(match, "player", 0)});
    if (session->options.config->fifo_login)
        log_in(session, (int)client);
}

static void hear_command(Session *session, const GMatchInfo *match)
{
    g_autofree char *command = g_match_info_fetch_named(match, "command");
    GmRun run = {number_in(match, "player", 0), .accepted = true, .command = command, .reply = ""};
    if (command)
        session_emit(session, &(Event){EVENT_GM, PROCESS_SERVER, .gm = run});
}

static void hear_value(Session *session, int process, const char *name, const GMatchInfo *match)
{
    g_autofree char *path = g_strconcat(process_prefix(process), process == PROCESS_SERVER ? "" : "log.",
                                        name, NULL),
                    *text = g_match_info_fetch_named(match, "value");
    Value value = {VALUE_INT, .integer = state_get(session->state, path)->integer + 1};
    if (text && !g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &value.integer, NULL))
        value = (Value){VALUE_STRING, .string = g_steal_pointer(&text)};
    session_change(session, process, path, value);
}

void relay_hear_state(Session *session, int process, const char *line)
{
    const Config *config = session->options.config;
    GHashTableIter iterator;
    void *name, *pattern;
    g_hash_table_iter_init(&iterator,
                           process == PROCESS_SERVER ? config->log_state : config->client_log_state);
    while (g_hash_table_iter_next(&iterator, &name, &pattern)) {
        g_autoptr(GMatchInfo) match = find(pattern, line);
        if (match)
            hear_value(session, process, name, match);
    }
}

bool relay_reads_log(const Session *session)
{
    const Config *config = session->options.config;
    return config->log_join || config->log_command || g_hash_table_size(config->log_state) ||
           relay_reads_client_log(session);
}

bool relay_reads_client_log(const Session *session)
{
    return g_hash_table_size(session->options.config->client_log_state);
}

void relay_hear(Session *session, const char *line)
{
    const Config *config = session->options.config;
    g_autoptr(GMatchInfo) join = find(config->log_join, line);
    g_autoptr(GMatchInfo) command = find(config->log_command, line);
    if (join)
        hear_join(session, join);
    if (command)
        hear_command(session, command);
    relay_hear_state(session, PROCESS_SERVER, line);
}

void relay_follow_file(Session *session)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length;
         session->server_log && (length = getline(&line, &capacity, session->server_log)) > 0;) {
        if (line[length - 1] != '\n') {
            fseek(session->server_log, -length, SEEK_CUR);
            break;
        }
        g_autofree char *valid = g_utf8_make_valid(line, length),
                        *text = session_hide_secrets(session, g_strchomp(valid));
        relay_hear(session, text);
    }
    if (session->server_log)
        clearerr(session->server_log);
}
